//! The links, buttons and pictures above the rows that stand where a notice could.

use std::ops::Range;

use super::lead_in::{self, LeadLine, Voice};
use crate::infer::flat::FlatPage;

/// Only so many elements are looked at, the nearest to the rows.
const MAX_PARTS: usize = 100;
const MAX_TEXT_BYTES: usize = 200;

/// What those among `parts` say. The rows begin where `parts` ends.
pub fn texts<'a>(page: &'a FlatPage<'a>, lines: &[LeadLine<'a>], parts: Range<usize>) -> Vec<&'a str> {
    let start = parts.end;
    let near = parts.start.max(start.saturating_sub(MAX_PARTS))..start;
    let mut found = Vec::new();
    for line in lines.iter().filter(|line| line.voice == Voice::Controls && near.contains(&line.part)) {
        let link = page.parts[line.part].link;
        // Several links on a line are a menu, and a link with a number is a tab.
        let is_alone = line.pieces.iter().all(|piece| page.parts[piece.part].link == link);
        if is_alone && !line.text.contains(|c: char| c.is_ascii_digit()) {
            found.push((line.part, line.text));
        }
    }
    for part in near {
        match page.tag(part) {
            "img" => found.push((part, page.attribute(part, "alt"))),
            "input" if matches!(page.attribute(part, "type"), "submit" | "button") => {
                found.push((part, page.attribute(part, "value")));
            }
            _ => {}
        }
    }
    let is_listed = |part: usize| lead_in::around(page, part, start).any(|outer| page.tag(outer) == "li");
    found.retain(|(part, text)| {
        text.len() <= MAX_TEXT_BYTES && !is_listed(*part) && !lead_in::is_in_margin(page, *part, start)
    });
    found.into_iter().map(|(_, text)| text).collect()
}
