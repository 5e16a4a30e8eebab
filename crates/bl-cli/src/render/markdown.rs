//! A report for a person: a heading and a numbered list.

use bl_text::passages;
use bl_text::terms::Terms;
use bl_wire::{FetchReport, Page, Report, SearchResult, SourceOutcome, Warning};

use super::escape;

const SNIPPET_CHARS: usize = 400;

pub fn markdown(report: &Report, had_budget: bool) -> String {
    let heading = if report.query.is_empty() { "bl".into() } else { escape::text(&report.query) };
    let mut blocks = vec![format!("# {heading}")];
    let terms = Terms::of(&report.query);
    for (number, result) in (1..).zip(&report.results) {
        let snippet =
            if had_budget { result.snippet.clone() } else { passages::cut(&result.snippet, &terms, SNIPPET_CHARS) };
        blocks.push(item(number, result, &snippet));
    }
    if let Some(advice) = &report.advice {
        let cause = report.error.as_ref().map(|error| error.message.as_str()).filter(|cause| !advice.contains(cause));
        let sentences = cause.into_iter().chain([advice.as_str()]).map(escape::text);
        blocks.push(format!("**{}**: {}", report.outcome, sentences.collect::<Vec<_>>().join("\n\n")));
    }
    blocks.extend(remarks(report).iter().map(|remark| format!("> {}", escape::text(remark))));
    blocks.join("\n\n") + "\n"
}

fn item(number: usize, result: &SearchResult, snippet: &str) -> String {
    let marker = format!("{number}. ");
    let title = if result.title.is_empty() { &result.url } else { &result.title };
    let mut facts = vec![format!("score: {:.2}", result.score.max(0.01)), result.sources.join(", ")];
    facts.extend(result.published_at.clone());
    let mut lines = vec![format!("{marker}[{}]({})", escape::text(title), escape::destination(&result.url))];
    lines.extend((!snippet.is_empty()).then(|| escape::text(snippet)));
    lines.push(facts.join(" · "));
    if let Some(page) = &result.page {
        let unread =
            format!("Not read ({}): {}", page.content_outcome, page.content_error.as_deref().unwrap_or_default());
        // Quoted, so that its headings and lists cannot pass for ours.
        lines.extend(
            page.content.clone().unwrap_or_else(|| escape::text(&unread)).lines().map(|line| format!("> {line}")),
        );
    }
    lines.join(&format!("\n{}", " ".repeat(marker.len())))
}

fn remarks(report: &Report) -> Vec<String> {
    let is_failure = |outcome| matches!(outcome, SourceOutcome::Ended(outcome) if !outcome.is_ok());
    let failed = report.source_debug.iter().filter(|row| report.error.is_none() && is_failure(row.outcome));
    let failed = failed.map(|row| {
        format!("{} failed ({}): {}", row.source, row.outcome.name(), row.reason.as_deref().unwrap_or_default())
    });
    let warnings = report.warnings.iter().map(warning);
    let age = report.cache_age_s.map(|age| format!("From the cache, {age} s old."));
    failed.chain(warnings).chain(age).collect()
}

fn warning(warning: &Warning) -> String {
    let source = warning.source.as_ref().map(|source| format!(" ({source})")).unwrap_or_default();
    format!("{}{source}: {}", warning.code, warning.message)
}

pub fn pages(report: &FetchReport) -> String {
    let mut blocks: Vec<_> = report.pages.iter().map(page).collect();
    blocks.extend(report.advice.iter().map(|advice| format!("**{}**: {}", report.outcome, escape::text(advice))));
    blocks.extend(report.warnings.iter().map(|found| format!("> {}", escape::text(&warning(found)))));
    blocks.join("\n\n") + "\n"
}

fn page(page: &Page) -> String {
    let title = escape::text(page.title.as_ref().unwrap_or(&page.url));
    let mut blocks = vec![match &page.final_url {
        Some(url) => format!("# [{title}]({})", escape::destination(url)),
        None => format!("# {title}"),
    }];
    blocks.extend(page.published_at.iter().map(|date| format!("Published {date}")));
    blocks.extend(page.content.clone());
    blocks.extend(
        page.error.iter().map(|error| format!("> Not read ({}): {}", page.outcome, escape::text(&error.message))),
    );
    let rest = page.next_offset.map_or("to the focus".into(), |offset| format!("here; read on with --offset {offset}"));
    blocks.extend(page.truncated.then(|| format!("> The text is cut {rest}.")));
    blocks.join("\n\n")
}
