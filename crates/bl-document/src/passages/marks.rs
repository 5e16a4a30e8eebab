//! The line `[@OFFSET #ANCHOR]`, which says in `brief` where a passage is. No text of a page may look like one.

use bl_types::Part;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

use super::units::Units;

/// These would end the mark, or the address that a model makes of it.
const NOT_IN_A_MARK: &str = "[]\"<>`%\\";

/// Of the passage that begins with this unit, at this offset.
pub fn mark(text: &Units<'_>, unit: usize, offset: usize) -> String {
    let mut mark = format!("[@{offset}");
    if text.block(unit).part != Part::Main || text.asked.is_full() {
        mark.push_str(" full");
    }
    if let Some(anchor) = text.anchor(unit) {
        mark.push_str(" #");
        for c in anchor.chars() {
            // Letters of any script stay, as their codes would take nine times the room.
            if c.is_alphanumeric() || c.is_ascii_graphic() && !NOT_IN_A_MARK.contains(c) {
                mark.push(c);
            } else {
                mark.extend(utf8_percent_encode(&c.to_string(), NON_ALPHANUMERIC));
            }
        }
    }
    mark + "]"
}

/// It is no shorter than the unit's own, whose offset takes long to work out.
pub fn longest_mark(text: &Units<'_>, unit: usize) -> String {
    let (view, block) = text.place_of(unit);
    mark(text, unit, view.end_of(block))
}

/// With a backslash before whatever begins a line as a mark does, in code too.
pub fn defused(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    let mut begins_line = true;
    for (at, c) in text.char_indices() {
        let after_opening = text[at..].strip_prefix("[@").filter(|_| begins_line);
        if after_opening.is_some_and(|rest| rest.starts_with(char::is_numeric)) {
            safe.push('\\');
        }
        let ends_line = matches!(c, '\n'..='\r' | '\u{85}' | '\u{2028}' | '\u{2029}');
        begins_line = ends_line || begins_line && c.is_whitespace();
        safe.push(c);
    }
    safe
}
