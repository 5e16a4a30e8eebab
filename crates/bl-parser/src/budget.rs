//! Holds a search's report to `max_chars`.

use bl_request::search::SearchRequest;
use bl_text::passages;
use bl_wire::{Report, WarningCode, warning};

/// What a result's title and link have beyond this many characters is paid for from the budget.
const FREE_CHARS: usize = 300;
/// A link cannot be cut. One that is longer than this, and than the budget can pay for, takes its result with it.
const LONG_LINK_CHARS: usize = 2000;

/// Holds snippets and content to the budget together. It comes last, after the cache and the reading of pages.
pub fn keep_to_budget(request: &SearchRequest, report: &mut Report) {
    let mut was_cut = false;
    if let Some(budget) = request.settings.max_chars {
        let found = report.results.len();
        let budget = pay_for_titles_and_links(report, budget);
        if report.results.len() < found {
            let message = "a result was left out, as its link is over the budget";
            report.warnings.push(warning(WarningCode::Truncated, None, message));
        }
        was_cut = cut_texts(request, report, budget);
    }
    was_cut |= report.results.iter().flat_map(|result| &result.page).any(|page| page.content_truncated);
    if was_cut {
        let message = "some text was cut to the passages that best match the query";
        report.warnings.push(warning(WarningCode::Truncated, None, message));
    }
}

/// Says whether any was cut.
fn cut_texts(request: &SearchRequest, report: &mut Report, budget: usize) -> bool {
    let pages_before: Vec<_> = report.results.iter().map(|result| result.page.clone()).collect();
    let mut texts = Vec::new();
    for result in &mut report.results {
        texts.push(&mut result.snippet);
        if let Some(content) = result.page.as_mut().and_then(|page| page.content.as_mut()) {
            texts.push(content);
        }
    }
    let was_cut = passages::fit(texts.into_iter(), &request.terms, budget);
    for (result, before) in report.results.iter_mut().zip(pages_before) {
        if let (Some(page), Some(before)) = (&mut result.page, before) {
            page.content_truncated |= page.content != before.content;
        }
    }
    was_cut
}

/// Returns what is left of `budget`, which is at least half. One result always stays.
fn pay_for_titles_and_links(report: &mut Report, budget: usize) -> usize {
    let mut spare = budget / 2;
    let mut left_out = Vec::new();
    for result in std::mem::take(&mut report.results) {
        let link_chars = result.url.chars().count();
        let cost = (result.title.chars().count() + link_chars).saturating_sub(FREE_CHARS);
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
