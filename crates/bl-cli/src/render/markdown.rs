//! A report as Markdown: a heading and a numbered list.

use bl_types::{FetchReport, Page, Report, SearchResult};

use super::{escape, remarks};

pub fn search(report: &Report, had_budget: bool) -> String {
    let heading = if report.query.is_empty() { "bl".into() } else { escape::text(&report.query) };
    let mut blocks = vec![format!("# {heading}")];
    let snippets = remarks::snippets(report, had_budget);
    for (index, result) in report.results.iter().enumerate() {
        blocks.push(item(index + 1, result, &snippets[index]));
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
    for remark in remarks::of_search(report) {
        blocks.push(quote(&remark));
    }
    blocks.join("\n\n") + "\n"
}

fn link(title: &str, url: &str) -> String {
    format!("[{}]({})", escape::text(title), escape::destination(url))
}

fn item(number: usize, result: &SearchResult, snippet: &str) -> String {
    let marker = format!("{number}. ");
    let title = if result.title.is_empty() { &result.url } else { &result.title };
    let mut lines = vec![format!("{marker}{}", link(title, &result.url))];
    if !snippet.is_empty() {
        lines.push(escape::text(snippet));
    }
    lines.push(remarks::facts(result));
    if let Some(page) = &result.page {
        match &page.content {
            // Quoted, so that its headings and lists cannot pass for ours.
            Some(content) => lines.extend(page.fences.around(content).lines().map(|line| format!("> {line}"))),
            None => lines.push(quote(&remarks::why_unread(page))),
        }
    }
    lines.join(&format!("\n{}", " ".repeat(marker.len())))
}

fn quote(text: &str) -> String {
    format!("> {}", escape::text(text))
}

pub fn pages(report: &FetchReport) -> String {
    let mut blocks: Vec<_> = report.pages.iter().map(page).collect();
    if let Some(advice) = &report.advice {
        blocks.push(format!("**{}**: {}", report.outcome, escape::text(advice)));
    }
    for warning in &report.warnings {
        blocks.push(quote(&remarks::warning(warning)));
    }
    blocks.join("\n\n") + "\n"
}

fn page(page: &Page) -> String {
    let title = page.title.as_ref().unwrap_or(&page.url);
    let mut blocks = vec![match &page.final_url {
        Some(url) => format!("# {}", link(title, url)),
        None => format!("# {}", escape::text(title)),
    }];
    if let Some(date) = &page.published_at {
        blocks.push(format!("Published {date}"));
    }
    if let Some(content) = &page.content {
        blocks.push(page.fences.around(content));
    }
    for remark in remarks::page_failure(page).into_iter().chain(remarks::of_page(page)) {
        blocks.push(quote(&remark));
    }
    blocks.join("\n\n")
}
