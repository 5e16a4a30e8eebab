//! A report for a person: a heading and a numbered list.

use bl_passages::{Question, cut_snippet};
use bl_wire::{FetchReport, Page, Report, SearchResult, SourceOutcome, Warning};

use super::escape;

const SNIPPET_CHARS: usize = 400;

pub fn markdown(report: &Report, had_budget: bool) -> String {
    let heading = if report.query.is_empty() { "bl".into() } else { escape::text(&report.query) };
    let mut blocks = vec![format!("# {heading}")];
    let question = Question::of(&report.query);
    for (number, result) in (1..).zip(&report.results) {
        let snippet =
            if had_budget { result.snippet.clone() } else { cut_snippet(&result.snippet, &question, SNIPPET_CHARS) };
        blocks.push(item(number, result, &snippet));
    }
    if let Some(advice) = &report.advice {
        let mut text = escape::text(advice);
        if let Some(error) = &report.error
            && !advice.contains(&error.message)
        {
            text = format!("{}\n\n{text}", escape::text(&error.message));
        }
        blocks.push(format!("**{}**: {text}", report.outcome));
    }
    for remark in remarks(report) {
        blocks.push(quote(&remark));
    }
    blocks.join("\n\n") + "\n"
}

fn item(number: usize, result: &SearchResult, snippet: &str) -> String {
    let marker = format!("{number}. ");
    let title = if result.title.is_empty() { &result.url } else { &result.title };
    let mut facts = vec![format!("score: {:.2}", result.score.max(0.01)), result.sources.join(", ")];
    if let Some(date) = &result.published_at {
        facts.push(date.clone());
    }
    let mut lines = vec![format!("{marker}[{}]({})", escape::text(title), escape::destination(&result.url))];
    if !snippet.is_empty() {
        lines.push(escape::text(snippet));
    }
    lines.push(facts.join(" · "));
    if let Some(page) = &result.page {
        if let Some(content) = &page.content {
            // Quoted, so that its headings and lists cannot pass for ours.
            lines.extend(content.lines().map(|line| format!("> {line}")));
        } else {
            let why = page.content_error.as_deref().unwrap_or_default();
            lines.push(quote(&format!("Not read ({}): {why}", page.content_outcome)));
        }
    }
    lines.join(&format!("\n{}", " ".repeat(marker.len())))
}

fn remarks(report: &Report) -> Vec<String> {
    let mut remarks = Vec::new();
    // The report's error already names the sources that failed.
    if report.error.is_none() {
        for row in &report.source_debug {
            if let SourceOutcome::Ended(outcome) = row.outcome
                && !outcome.is_ok()
            {
                remarks.push(format!(
                    "{} failed ({outcome}): {}",
                    row.source,
                    row.reason.as_deref().unwrap_or_default()
                ));
            }
        }
    }
    remarks.extend(report.warnings.iter().map(warning));
    if let Some(age) = report.cache_age_s {
        remarks.push(format!("From the cache, {age} s old."));
    }
    remarks
}

fn quote(text: &str) -> String {
    format!("> {}", escape::text(text))
}

fn warning(warning: &Warning) -> String {
    match &warning.source {
        Some(source) => format!("{} ({source}): {}", warning.code, warning.message),
        None => format!("{}: {}", warning.code, warning.message),
    }
}

pub fn pages(report: &FetchReport) -> String {
    let mut blocks: Vec<_> = report.pages.iter().map(page).collect();
    if let Some(advice) = &report.advice {
        blocks.push(format!("**{}**: {}", report.outcome, escape::text(advice)));
    }
    for found in &report.warnings {
        blocks.push(quote(&warning(found)));
    }
    blocks.join("\n\n") + "\n"
}

fn page(page: &Page) -> String {
    let title = escape::text(page.title.as_ref().unwrap_or(&page.url));
    let mut blocks = vec![match &page.final_url {
        Some(url) => format!("# [{title}]({})", escape::destination(url)),
        None => format!("# {title}"),
    }];
    if let Some(date) = &page.published_at {
        blocks.push(format!("Published {date}"));
    }
    if let Some(content) = &page.content {
        blocks.push(content.clone());
    }
    if let Some(error) = &page.error {
        let cause = page.cause.map(|cause| format!(", {cause}")).unwrap_or_default();
        blocks.push(format!("> Not read ({}{cause}): {}", page.outcome, escape::text(&error.message)));
    }
    if let Some(excerpt) = &page.excerpt {
        blocks.push(quote(&format!("It says: {excerpt}")));
    }
    if let Some(matches) = page.matches {
        blocks.push(format!("> Matches: {matches}."));
    }
    if !page.passages.is_empty() {
        let offsets: Vec<_> = page.passages.iter().map(|passage| passage.offset.to_string()).collect();
        blocks.push(format!("> The passages begin at the offsets {}.", offsets.join(", ")));
    }
    if let Some(offset) = page.fragment_offset {
        blocks.push(format!("> The address's fragment is at --offset {offset}."));
    }
    if page.truncated {
        blocks.push(match page.next_offset {
            Some(offset) => format!("> The text is cut here; read on with --offset {offset}."),
            None => "> The text is cut to the focus.".into(),
        });
    }
    blocks.join("\n\n")
}
