//! Says where a passage is.

use bl_text::plain::excerpt;
use bl_types::{Passage, passage};
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};

use super::joints::{GAP, closing, opening};
use super::marks::{defused, longest_mark, mark};
use super::pieces::Form;
use super::selection::Selection;
use super::sentences::byte_of;
use super::text_budget::TextBudget;
use super::units::Units;

const MAX_TITLE_CHARS: usize = 100;
const NOT_IN_A_FRAGMENT: &AsciiSet = &CONTROLS.add(b' ').add(b'"').add(b'<').add(b'>').add(b'`').add(b'%');

/// Each passage must be located too, which would otherwise take more characters than the budget itself.
pub fn most_passages(budget: usize) -> usize {
    budget / 100 + 2
}

/// What is given of one text.
#[derive(Debug, Default)]
pub struct Cut {
    pub content: String,
    pub passages: Vec<Passage>,
}

/// `address` is the page's, and may have a fragment of its own.
pub fn cut(selection: &Selection<'_>, address: &str) -> Cut {
    Cut { content: selection.content(), passages: passages(selection.text, &selection.starts(), address) }
}

/// One for each of `starts`, which are units in order.
pub fn passages(text: &Units<'_>, starts: &[usize], address: &str) -> Vec<Passage> {
    let address = address.split('#').next().unwrap_or_default();
    let mut passages = Vec::new();
    for (unit, offset) in starts.iter().zip(text.offsets(starts)) {
        let url = match text.anchor(*unit) {
            Some(anchor) => format!("{address}#{}", utf8_percent_encode(&anchor, NOT_IN_A_FRAGMENT)),
            None => address.to_owned(),
        };
        let block = text.block(*unit);
        passages.push(passage(offset, section_of(text, *unit), url, block.page, block.part));
    }
    passages
}

/// The headings above it, and itself if it is one. Outermost first.
fn section_of(text: &Units<'_>, unit: usize) -> Vec<String> {
    let mut section = Vec::new();
    for label in [unit].into_iter().chain(text.labels_above(unit)) {
        if text.units[label].form == Form::Heading {
            section.insert(0, excerpt(text.text(label), MAX_TITLE_CHARS));
        }
    }
    section
}

/// One unit without its labels, for a budget that has room for no more. If need be it is cut, around the first of
/// `words` that it has. It keeps its mark, and its fence or header, if each leaves it half of the budget.
pub fn bare(text: &Units<'_>, unit: usize, address: &str, budget: TextBudget, words: &[&str]) -> Cut {
    let mark_chars = budget.cost_of(&format!("{}\n", longest_mark(text, unit)));
    let has_mark = budget.has_marks && 2 * mark_chars <= budget.chars;
    let left = if has_mark { budget.chars - mark_chars } else { budget.chars };
    let mut before = opening(text, unit);
    let mut after = closing(text, unit).trim_end().to_owned();
    if 2 * (budget.cost_of(&before) + budget.cost_of(&after)) > left {
        before.clear();
        after.clear();
    }
    let room = left - budget.cost_of(&before) - budget.cost_of(&after);
    let whole = text.text(unit);
    let start = start_for_match(whole, words, room);
    let block = text.units[unit].block;
    let from = text.units[unit].bytes.start;
    let first_gap = if start > 0 { GAP } else { "" };

    // Marks and escapes take room too, so how much text fits shows only once it is written.
    let mut chars = room;
    let shown = loop {
        let end = start + byte_of(&whole[start..], chars).unwrap_or(whole.len() - start);
        let shown = format!("{first_gap}{}{GAP}", text.written.passage(block, from + start..from + end));
        let excess = budget.cost_of(&shown).saturating_sub(room);
        if excess == 0 {
            break shown;
        } else if chars == 0 {
            break GAP.chars().take(room).collect();
        }
        chars = chars.saturating_sub(excess.div_ceil(2));
    };
    let mut passages = passages(text, &[unit], address);
    if start > 0 {
        let (view, block_in_view) = text.place_of(unit);
        passages[0].offset = view.offsets_in(block_in_view, &[from + start])[0];
    }
    let mut content = before + &shown + &after;
    if budget.has_marks {
        content = defused(&content);
    }
    if has_mark {
        content = format!("{}\n{content}", mark(text, unit, passages[0].offset));
    }
    Cut { content, passages }
}

/// The byte from which `room` characters show the first of `words`, about a third of the way in.
fn start_for_match(text: &str, words: &[&str], room: usize) -> usize {
    let lower = text.to_ascii_lowercase();
    let match_byte = words.iter().find_map(|word| lower.find(&word.to_ascii_lowercase())).unwrap_or(0);
    let match_char = text[..match_byte].chars().count();
    if 2 * match_char < room {
        return 0;
    }
    let start = byte_of(text, match_char - room / 3).unwrap_or(match_byte);
    text[start..match_byte].find(' ').map_or(start, |space| start + space + 1)
}
