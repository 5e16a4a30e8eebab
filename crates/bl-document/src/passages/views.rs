//! A page's headings or its links, as a list that can be read on like a text.

use bl_text::plain::excerpt;
use bl_types::{Heading, PageLink, heading};

use super::paging::Stretch;
use super::text_budget::TextBudget;
use crate::markdown::Written;

const MAX_TITLE_CHARS: usize = 200;

/// `offset` counts the characters of the list.
pub fn outline(written: &Written, offset: usize, budget: impl Into<TextBudget>) -> (Vec<Heading>, Stretch) {
    let mut headings = Vec::new();
    for (at, block) in written.blocks().enumerate() {
        if let Some(level) = block.heading_level() {
            headings.push(heading(level, excerpt(block.text(), MAX_TITLE_CHARS), written.offset_of(at)));
        }
    }
    let top = headings.iter().map(|heading| heading.level).min().unwrap_or(1);
    let line = |heading: &Heading| {
        format!(
            "{}- {} (offset {})",
            "  ".repeat(usize::from(heading.level - top)),
            escaped(&heading.title),
            heading.offset
        )
    };
    within(headings, line, offset, budget.into())
}

/// `offset` counts the characters of the list.
pub fn links(links: Vec<PageLink>, offset: usize, budget: impl Into<TextBudget>) -> (Vec<PageLink>, Stretch) {
    let line =
        |link: &PageLink| format!("- [{}]({})", escaped(&link.text), link.url.replace('(', "%28").replace(')', "%29"));
    within(links, line, offset, budget.into())
}

fn escaped(text: &str) -> String {
    let mut escaped = String::new();
    for c in text.chars() {
        if "\\[]<`*".contains(c) {
            escaped.push('\\');
        }
        escaped.push(c);
    }
    escaped
}

fn within<T>(entries: Vec<T>, line_of: impl Fn(&T) -> String, offset: usize, budget: TextBudget) -> (Vec<T>, Stretch) {
    let mut shown = Vec::new();
    let mut lines = Vec::new();
    let mut next_offset = None;
    let mut end = 0;
    let mut spent = 0;
    for entry in entries {
        let line = line_of(&entry);
        let start = end;
        end += line.chars().count() + 1;
        if start < offset {
            continue;
        }
        spent += budget.cost_of(&line);
        if spent > budget.chars && !shown.is_empty() {
            next_offset = Some(start);
            break;
        }
        // The first is always given, so that reading on gets further.
        lines.push(if spent > budget.chars { excerpt(&line, budget.chars) } else { line });
        spent += budget.cost_of("\n");
        shown.push(entry);
    }
    (shown, Stretch { content: lines.join("\n"), next_offset, is_cut: next_offset.is_some() })
}
