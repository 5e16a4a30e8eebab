//! Holds a search's report to `max_chars`.

use std::collections::{HashMap, HashSet};

use bl_request::search::SearchRequest;
use bl_types::{Report, WarningCode, warning};

use crate::document::Document;
use crate::markdown::Written;
use crate::passages::{self, Candidate, Question, TextBudget, is_answered_outside};
use crate::present::WEAK_MATCH;
use crate::whole_page::WARNING_FIELDS_CHARS;

/// The whole texts of the pages that were read, by their results' addresses.
pub type PageTexts = HashMap<String, Written>;

/// What a result's title and link have beyond this many characters is paid for from the budget.
const FREE_CHARS: usize = 300;
/// In `brief`, the results share the cost of its warnings, and this of its status and the warning of a cut.
const ENVELOPE_CHARS: usize = 170;
/// A link cannot be cut. One that is longer than this, and than the budget can pay for, takes its result with it.
const LONG_LINK_CHARS: usize = 2000;

/// Holds snippets and content to the budget together. It comes last, after the cache and the reading of pages.
pub fn keep_to_budget(request: &SearchRequest, report: &mut Report, texts: &PageTexts) {
    let mut was_cut = false;
    if let Some(budget) = request.settings.max_chars {
        let found = report.results.len();
        let mut budget = TextBudget::of(budget, &request.settings);
        budget.chars = pay_for_titles_and_links(report, budget);
        if report.results.len() < found {
            let message = "a result was left out, as its link is over the budget";
            report.warnings.push(warning(WarningCode::Truncated, None, message));
        }
        was_cut = cut_texts(request, report, texts, budget);
    }
    was_cut |= report.results.iter().flat_map(|result| &result.page).any(|page| page.content_truncated);
    if was_cut {
        let message = "some text was cut to the passages that best match the query";
        report.warnings.push(warning(WarningCode::Truncated, None, message));
    }
}

/// Says whether any was cut. One budget goes to the best passages of all the snippets and pages.
fn cut_texts(request: &SearchRequest, report: &mut Report, texts: &PageTexts, mut budget: TextBudget) -> bool {
    let contents = report.results.iter().filter_map(|result| result.page.as_ref()?.content.as_ref());
    budget.chars = budget.chars.saturating_sub(contents.map(|content| budget.cost_of(content)).sum());
    let mut wanted = 0;
    for result in &report.results {
        wanted +=
            budget.cost_of(&result.snippet) + budget.cost_of(texts.get(&result.url).map_or("", Written::markdown));
    }
    let question = Question::of(&request.all_queries());
    let answered_outside: HashSet<_> =
        texts.iter().filter(|(_, text)| is_answered_outside(text, &question)).map(|(url, _)| url.clone()).collect();
    if budget.takes_whole(wanted) && answered_outside.is_empty() {
        for result in &mut report.results {
            if let (Some(page), Some(text)) = (&mut result.page, texts.get(&result.url)) {
                page.content = Some(passages::stretch(text.markdown(), 0..usize::MAX, budget).content);
            }
        }
        return false;
    }

    let snippets: Vec<_> = report.results.iter().map(|result| Written::of(Document::plain(&result.snippet))).collect();
    let mut candidates = Vec::new();
    for (rank, (result, snippet)) in report.results.iter().zip(&snippets).enumerate() {
        candidates.push(Candidate { is_snippet: true, ..Candidate::page(snippet, "", rank) });
        if let Some(text) = texts.get(&result.url) {
            let has_all_parts = answered_outside.contains(&result.url);
            candidates.push(Candidate { has_all_parts, ..Candidate::page(text, &result.url, rank) });
        }
    }
    // The texts that wait for this are short enough to need no deadline.
    let mut chosen = passages::choose(&candidates, &question, budget, &|| false).into_iter().flatten();
    let mut was_cut = false;
    let mut are_all_weak = !texts.is_empty();
    for result in &mut report.results {
        if let Some(snippet) = chosen.next() {
            result.snippet = snippet.cut.content;
            was_cut |= !snippet.is_whole;
        }
        if texts.contains_key(&result.url)
            && let (Some(chosen), Some(page)) = (chosen.next(), &mut result.page)
        {
            page.content = Some(chosen.cut.content);
            page.passages = chosen.cut.passages;
            page.content_truncated = !chosen.is_whole;
            are_all_weak &= chosen.is_weak;
        }
    }
    if are_all_weak {
        report.warnings.push(warning(
            WarningCode::WeakMatch,
            None,
            format!("in the pages that were read, {WEAK_MATCH}"),
        ));
    }
    was_cut
}

/// Returns what is left of `budget`, which is at least half. One result always stays.
fn pay_for_titles_and_links(report: &mut Report, budget: TextBudget) -> usize {
    let mut free = FREE_CHARS;
    if budget.has_marks {
        let warnings = report.warnings.iter().map(|warning| WARNING_FIELDS_CHARS + warning.message.chars().count());
        let shared = ENVELOPE_CHARS + warnings.sum::<usize>();
        free = free.saturating_sub(shared.div_ceil(report.results.len().max(1)));
    }
    let budget = budget.chars;
    let mut spare = budget / 2;
    let mut left_out = Vec::new();
    for result in std::mem::take(&mut report.results) {
        let link_chars = result.url.chars().count();
        let cost = (result.title.chars().count() + link_chars).saturating_sub(free);
        if link_chars > LONG_LINK_CHARS && cost > spare {
            left_out.push(result);
        } else {
            spare = spare.saturating_sub(cost);
            report.results.push(result);
        }
    }
    if report.results.is_empty()
        && let Some(first) = left_out.into_iter().next()
    {
        report.results.push(first);
    }
    budget - budget / 2 + spare
}
