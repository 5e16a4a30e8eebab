//! A row's snippet and date.

use std::ops::Range;

use bl_text::dates::{self, Published};
use jiff::Timestamp;

use super::flat::FlatPage;
use super::lines::{is_address, weight};
use super::titles::Title;

/// The first text of this weight is the snippet, whatever follows it.
const SURE_SNIPPET_WEIGHT: usize = 70;
/// What stands between a date and the text beside it.
const SEPARATORS: [char; 8] = [' ', '-', '–', '—', '·', '•', '|', '.'];

#[derive(Default)]
pub struct RowDetails {
    pub snippet: String,
    pub snippet_part: Option<usize>,
    pub date: String,
}

pub fn read(page: &FlatPage<'_>, title: &Title, row: Range<usize>, now: Timestamp) -> RowDetails {
    let mut fields = RowDetails { date: only_date(page, title, row.clone(), now), ..RowDetails::default() };
    for (text, part) in paragraphs(page, title, row.end) {
        if weight(&text) > weight(&fields.snippet) {
            fields.snippet = text;
            fields.snippet_part = Some(part);
        }
        if weight(&fields.snippet) >= SURE_SNIPPET_WEIGHT {
            break;
        }
    }
    if let Some((date, rest)) = dates::split_leading(&fields.snippet, now) {
        fields.date = date.to_owned();
        fields.snippet = rest.to_owned();
    } else if let Some(rest) = fields.snippet.strip_prefix(&fields.date).filter(|_| !fields.date.is_empty()) {
        fields.snippet = rest.trim_start_matches(SEPARATORS).to_owned();
    }
    fields
}

/// The texts after the title, each with the element in which it begins. Addresses and lists of links are left out.
fn paragraphs(page: &FlatPage<'_>, title: &Title, row_end: usize) -> Vec<(String, usize)> {
    let own_href = title.link.map(|link| page.attribute(link, "href"));
    let mut paragraphs: Vec<(String, usize)> = Vec::new();
    let mut can_continue = false;
    for line in page.lines_in(title.text.end..row_end) {
        let range = line.text.start.max(title.text.end)..line.text.end.min(row_end);
        let text = page.text[range.clone()].trim_ascii().trim_start_matches(['-', '–', '—', ':', ' ']);
        let pieces = page.pieces_in(range.clone());
        let mut foreign_bytes = 0;
        for piece in pieces {
            let part = &page.parts[piece.part];
            let is_other_link = part.link.is_some_and(|link| Some(page.attribute(link, "href")) != own_href);
            // An engine may give the snippet a link of its own.
            if is_other_link && part.link.is_some_and(|link| page.text_of(link).len() < SURE_SNIPPET_WEIGHT)
                || part.heading.is_some()
                || page.tag(piece.part) == "button"
            {
                foreign_bytes += piece.text.len();
            }
        }
        let is_prose = !is_address(text) && 2 * foreign_bytes < range.len();
        match (pieces.first().filter(|_| is_prose), paragraphs.last_mut()) {
            (Some(_), Some((last, _))) if line.continues && can_continue => *last += &format!(" {text}"),
            (Some(first), _) => paragraphs.push((text.to_owned(), first.part)),
            (None, _) => {}
        }
        can_continue = is_prose;
    }
    paragraphs
}

/// Of several dates in a row, nothing tells which is the page's.
fn only_date(page: &FlatPage<'_>, title: &Title, row: Range<usize>, now: Timestamp) -> String {
    let mut found: Option<&str> = None;
    for piece in page.pieces_in(row) {
        if piece.text.start < title.text.end && title.text.start < piece.text.end {
            continue;
        }
        let shown = page.text[piece.text.clone()].trim_matches(SEPARATORS);
        // A bare number would pass as a Unix time.
        let is_date =
            |text: &&str| !text.bytes().all(|byte| byte.is_ascii_digit()) && Published::parse(text, now).is_some();
        // The query's own words are marked within a sentence.
        let is_marked = matches!(page.tag(piece.part), "b" | "em" | "strong" | "mark");
        let stated = page.attribute(piece.part, "datetime");
        let Some(date) = [stated, shown].into_iter().find(is_date).filter(|_| !is_marked) else { continue };
        if found.is_some_and(|other| other != date) {
            return String::new();
        }
        found = Some(date);
    }
    found.unwrap_or_default().to_owned()
}
