//! Drops what is hidden from a piece of markup that cannot be parsed whole, as its `<` may be only a sign.

use std::borrow::Cow;
use std::collections::HashMap;

use super::css::StyleSheet;
use super::hidden::{self, has_no_text};
use super::page::HtmlPage;
use crate::css;

/// These hold nothing, so they hide nothing.
const EMPTY_TAGS: [&str; 8] = ["br", "hr", "img", "input", "link", "meta", "source", "wbr"];

/// For HTML in a field of JSON or XML.
pub fn without_hidden(markup: &str) -> Cow<'_, str> {
    shown_parts(markup, false)
}

/// For HTML within Markdown, whose code shows its tags.
pub fn markdown_without_hidden(markdown: &str) -> Cow<'_, str> {
    shown_parts(markdown, true)
}

fn shown_parts(markup: &str, has_code: bool) -> Cow<'_, str> {
    if !markup.contains('<') {
        return markup.into();
    }
    let marks = marks_in(markup);
    let mut last_ends = HashMap::new();
    for mark in marks.iter().filter(|mark| mark.closes) {
        last_ends.insert(mark.name.as_str(), mark.start);
    }
    let styled = last_ends.contains_key("style").then(|| HtmlPage::parse(markup).ok()).flatten();
    let sheet = styled.as_ref().map(StyleSheet::of).unwrap_or_default();
    let mut verdicts = HashMap::new();

    let mut shown = String::new();
    let mut copied = 0;
    let mut backticks = 0;
    for (index, mark) in marks.iter().enumerate() {
        if mark.start < copied || mark.closes || EMPTY_TAGS.contains(&mark.name.as_str()) {
            continue;
        }
        let before = &markup[copied..mark.start];
        shown.push_str(before);
        backticks += before.matches('`').count();
        copied = mark.start;
        if has_code && backticks % 2 == 1 {
            continue;
        }
        let is_closed = last_ends.get(mark.name.as_str()).is_some_and(|end| *end > mark.start);
        // As in "why does <div hidden> show?". A snippet that was cut has its last tag against the text.
        let is_a_word = shown.ends_with(' ') && markup[mark.end..].starts_with([' ', ',', '.', '?']);
        let is_hidden = is_closed && (mark.name == COMMENT || has_no_text(&mark.name) && mark.name != "title")
            || (is_closed || !is_a_word) && *verdicts.entry(mark.attributes).or_insert_with(|| hides(mark, &sheet));
        if is_hidden {
            copied = end_of_element(&marks[index..]).unwrap_or(markup.len());
        }
    }
    (shown + &markup[copied..]).into()
}

fn hides(mark: &TagMark<'_>, sheet: &StyleSheet<'_>) -> bool {
    if mark.attributes.trim().is_empty() {
        return false;
    }
    let Ok(page) = HtmlPage::parse(&format!("<span {}>", mark.attributes)) else { return false };
    page.find(css!("span")).is_some_and(|element| hidden::is_unread(element, sheet))
}

/// The end of the element that the first of `marks` opens.
fn end_of_element(marks: &[TagMark<'_>]) -> Option<usize> {
    let name = &marks.first()?.name;
    let can_nest = !matches!(name.as_str(), "script" | "style" | COMMENT);
    let mut depth = 1;
    for mark in marks[1..].iter().filter(|mark| mark.name == *name) {
        if mark.closes {
            depth -= 1;
        } else if can_nest {
            depth += 1;
        }
        if depth == 0 {
            return Some(mark.end);
        }
    }
    None
}

/// The name under which a comment's two ends count as tags.
const COMMENT: &str = "!";

struct TagMark<'a> {
    name: String,
    attributes: &'a str,
    closes: bool,
    start: usize,
    end: usize,
}

/// By where they start.
fn marks_in(markup: &str) -> Vec<TagMark<'_>> {
    let mut marks: Vec<_> = markup.match_indices('<').filter_map(|(start, _)| tag_at(markup, start)).collect();
    for (sign, closes) in [("<!--", false), ("-->", true)] {
        for (start, _) in markup.match_indices(sign) {
            marks.push(TagMark { name: COMMENT.into(), attributes: "", closes, start, end: start + sign.len() });
        }
    }
    marks.sort_by_key(|mark| mark.start);
    marks
}

fn tag_at(markup: &str, start: usize) -> Option<TagMark<'_>> {
    let closes = markup[start..].starts_with("</");
    let name_start = start + 1 + usize::from(closes);
    let text = &markup[name_start..];
    if !text.starts_with(|c: char| c.is_ascii_alphabetic()) {
        return None;
    }
    // Any `<` outside quotes ends the search, which keeps all searches together linear.
    let mut quote = None;
    let length = text.bytes().position(|byte| {
        match quote {
            None if matches!(byte, b'"' | b'\'') => quote = Some(byte),
            Some(open) if byte == open => quote = None,
            _ => {}
        }
        quote.is_none() && matches!(byte, b'<' | b'>')
    })?;
    let inside = text[..=length].strip_suffix('>')?;
    let (name, attributes) = inside.split_once(|c: char| c.is_ascii_whitespace() || c == '/').unwrap_or((inside, ""));
    Some(TagMark { name: name.to_ascii_lowercase(), attributes, closes, start, end: name_start + length + 1 })
}
