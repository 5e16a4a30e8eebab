//! A report on a terminal: wrapped to its width, with colour and links, and with no Markdown escapes.

use bl_text::plain::one_line;
use bl_types::{ErrorInfo, FetchReport, Outcome, Page, Report, SearchResult};

use super::remarks;
use super::table::wrapped;
use crate::screen::Screen;

pub const BOLD: &str = "1";
pub const DIM: &str = "2";
pub const RED: &str = "31";
pub const GREEN: &str = "32";
pub const YELLOW: &str = "33";
const BOLD_BLUE: &str = "1;34";
pub const PLAIN: &str = "";

pub fn search(screen: Screen, report: &Report, had_budget: bool) -> String {
    let mut blocks = Vec::new();
    if !report.results.is_empty() {
        blocks.push(paragraph(screen, BOLD, "", &format!("# {}", report.query)));
    }
    let snippets = remarks::snippets(report, had_budget);
    for (index, result) in report.results.iter().enumerate() {
        blocks.push(item(screen, index + 1, result, &snippets[index]));
    }
    let is_on_stderr = report.exit_code != 0;
    blocks.extend(ending(screen, report.outcome, report.error.as_ref(), report.advice.as_deref(), is_on_stderr));
    for remark in remarks::of_search(report) {
        blocks.push(paragraph(screen, YELLOW, "", &remark));
    }
    blocks.join("\n")
}

pub fn pages(screen: Screen, report: &FetchReport) -> String {
    let mut blocks = Vec::new();
    for page in &report.pages {
        // The report's own error says why a lone page failed.
        if report.pages.len() > 1 || report.error.is_none() {
            blocks.extend(page_blocks(screen, page));
        }
        for remark in remarks::of_page(page) {
            blocks.push(paragraph(screen, YELLOW, "", &remark));
        }
    }
    blocks.extend(ending(screen, report.outcome, report.error.as_ref(), report.advice.as_deref(), true));
    for warning in &report.warnings {
        blocks.push(paragraph(screen, YELLOW, "", &remarks::warning(warning)));
    }
    blocks.join("\n")
}

fn item(screen: Screen, number: usize, result: &SearchResult, snippet: &str) -> String {
    let marker = format!("{number}. ");
    let indent = " ".repeat(marker.len());
    let title = if result.title.is_empty() { &result.url } else { &result.title };
    let mut text = titled_link(screen, &marker, title, &result.url);
    if !snippet.is_empty() {
        text += &paragraph(screen, PLAIN, &indent, snippet);
    }
    text += &paragraph(screen, DIM, &indent, &remarks::facts(result));
    if let Some(page) = &result.page {
        match &page.content {
            Some(content) => text.extend(content.lines().map(|line| format!("{indent}> {line}\n"))),
            None => text += &paragraph(screen, YELLOW, &indent, &remarks::why_unread(page)),
        }
    }
    text
}

fn page_blocks(screen: Screen, page: &Page) -> Vec<String> {
    let title = page.title.as_ref().unwrap_or(&page.url);
    let mut blocks = vec![match &page.final_url {
        Some(url) => titled_link(screen, "# ", title, url),
        None => paragraph(screen, BOLD, "", &format!("# {title}")),
    }];
    if let Some(date) = &page.published_at {
        blocks.push(paragraph(screen, DIM, "", &format!("Published {date}")));
    }
    if let Some(content) = &page.content {
        blocks.push(format!("{content}\n"));
    }
    if let Some(failure) = remarks::page_failure(page) {
        blocks.push(paragraph(screen, RED, "", &failure));
    }
    blocks
}

/// The cause and the advice, less what standard error has already put on this screen.
pub fn ending(
    screen: Screen,
    outcome: Outcome,
    error: Option<&ErrorInfo>,
    advice: Option<&str>,
    is_on_stderr: bool,
) -> Vec<String> {
    let Some(cause) = error.map(|error| error.message.as_str()).or(advice) else { return Vec::new() };
    let mut blocks = Vec::new();
    if !(is_on_stderr && screen.shows_errors) {
        blocks.push(paragraph(screen, RED, "", &format!("{outcome}: {cause}")));
    }
    if let Some(advice) = advice.filter(|advice| !advice.contains(cause)) {
        blocks.push(paragraph(screen, PLAIN, "", advice));
    }
    blocks
}

/// The address is never wrapped, so that it can be copied.
fn titled_link(screen: Screen, marker: &str, title: &str, url: &str) -> String {
    if !screen.has_colour {
        return format!("{marker}[{}]({})\n", one_line(title), one_line(url));
    }
    let indent = " ".repeat(marker.len());
    let url = one_line(url);
    let mut text = String::new();
    let mut start = marker;
    for line in wrapped(&one_line(title), screen.width - indent.len()) {
        text += &format!("{start}\x1b]8;;{url}\x1b\\{}\x1b]8;;\x1b\\\n", painted(screen, BOLD_BLUE, &line));
        start = &indent;
    }
    text + &format!("{indent}{}\n", painted(screen, GREEN, &url))
}

/// `one_line` drops control characters, so no text can steer the terminal.
pub fn paragraph(screen: Screen, colour: &str, indent: &str, text: &str) -> String {
    let mut shown = String::new();
    for line in wrapped(&one_line(text), screen.width - indent.len()) {
        shown += &format!("{indent}{}\n", painted(screen, colour, &line));
    }
    shown
}

pub fn painted(screen: Screen, colour: &str, text: &str) -> String {
    if screen.has_colour && colour != PLAIN { format!("\x1b[{colour}m{text}\x1b[0m") } else { text.to_owned() }
}
