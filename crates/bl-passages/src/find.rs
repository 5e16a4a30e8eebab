//! Finds an exact text, whatever its case, spacing or markup.

use std::ops::RangeInclusive;

use bl_document::{Shape, Written};
use unicode_normalization::char::decompose_compatible;

use crate::locate::{self, CharCounter, Cut};
use crate::markup::{Unlinked, shown_chars};
use crate::selection::Selection;
use crate::units::{Units, header_of, most_chars_of_a_unit};

pub struct FoundText {
    pub cut: Cut,
    pub matches: usize,
    /// Of the first match that the budget had no room for.
    pub next_offset: Option<usize>,
}

/// Looks from `from_byte` on.
pub fn find(written: &Written, address: &str, wanted: &str, from_byte: usize, budget: usize) -> FoundText {
    let text = Units::of(written, most_chars_of_a_unit(budget));
    let first = text.first_from(from_byte);
    let folded = FoldedText::of(&text, first);
    let mut places = folded.places_of(&fold(wanted, false));
    if places.is_empty() {
        // It may have been copied from our own Markdown.
        places = folded.places_of(&fold(&Unlinked::of(wanted).text, true));
    }

    let (selection, mut first_left_out) = select(&text, &places, budget);
    let mut cut = locate::cut(&selection, address);
    if let Some(unit) = first_left_out.filter(|_| selection.chosen.is_empty()) {
        // The budget is too small for any one match. Reading on must still get further.
        let words: Vec<_> = [wanted].into_iter().chain(wanted.split_whitespace()).collect();
        cut = locate::bare(&text, unit, address, budget, &words);
        first_left_out = places.iter().map(|units| *units.start()).find(|start| *start > unit);
    }
    let next_offset = first_left_out.map(|unit| CharCounter::new(&written.markdown).up_to(text.source_byte(unit)));
    FoundText { cut, matches: places.len(), next_offset }
}

/// Whole matches, in order, while they fit. With the unit at which the first other one begins.
fn select<'a>(text: &'a Units<'a>, places: &[RangeInclusive<usize>], budget: usize) -> (Selection<'a>, Option<usize>) {
    let mut selection = Selection::new(text);
    let mut left = budget as isize;
    let mut passages = 0;
    for place in places {
        let new: Vec<_> =
            with_what_a_label_names(text, place.clone()).filter(|unit| !selection.chosen.contains(unit)).collect();
        passages += usize::from(!selection.touches(*place.start()));
        for unit in &new {
            left -= selection.cost_of(*unit);
            selection.chosen.insert(*unit);
        }
        if left < 0 || passages > locate::most_passages(budget) {
            for unit in &new {
                selection.chosen.remove(unit);
            }
            return (selection, Some(*place.start()));
        }
    }
    (selection, None)
}

/// A heading or a term that matches comes with its first sentence.
fn with_what_a_label_names(text: &Units<'_>, units: RangeInclusive<usize>) -> RangeInclusive<usize> {
    let last = *units.end();
    let has_more = text.units.get(last + 1).is_some_and(|next| next.label == Some(last) && !next.is_label());
    *units.start()..=last + usize::from(has_more)
}

/// All of a text as it is compared, and where each unit begins in that.
struct FoldedText {
    text: String,
    starts: Vec<usize>,
    first_unit: usize,
}

impl FoldedText {
    fn of(units: &Units<'_>, first_unit: usize) -> Self {
        let mut folded = Self { text: String::new(), starts: Vec::new(), first_unit };
        for unit in first_unit..units.units.len() {
            folded.starts.push(folded.text.len());
            let shape = units.part(unit).shape;
            let is_first = units.is_first_of_its_part(unit);
            let mut text = units.text(unit);
            if shape == Shape::Table && is_first && units.units[unit].bytes.start > 0 {
                add_folded(&mut folded.text, header_of(units.part_text(unit)).lines().next().unwrap_or_default(), true);
            }
            if is_first && !matches!(shape, Shape::Code | Shape::Verbatim) {
                text = text.trim_start_matches(['#', '>', ' ']);
                text = text.strip_prefix("- ").unwrap_or(text);
            }
            add_folded(&mut folded.text, text, !matches!(shape, Shape::Code | Shape::Verbatim | Shape::Formula));
        }
        folded
    }

    /// For each match, the units that hold it.
    fn places_of(&self, wanted: &str) -> Vec<RangeInclusive<usize>> {
        let unit_at = |byte: usize| self.first_unit + self.starts.partition_point(|start| *start <= byte) - 1;
        let matches = self.text.match_indices(wanted).filter(|_| !wanted.is_empty());
        matches.map(|(at, _)| unit_at(at)..=unit_at(at + wanted.len() - 1)).collect()
    }
}

fn fold(text: &str, has_markup: bool) -> String {
    let mut folded = String::new();
    add_folded(&mut folded, text, has_markup);
    folded
}

/// In lower case, with plain quotation marks and dashes, and without white space and the lines between cells. Only two
/// numbers stay apart, so that the cells 4 and 12 are not 412.
fn add_folded(folded: &mut String, text: &str, has_markup: bool) {
    let mut follows_a_space = true;
    let mut starts_a_line = false;
    let mut in_exponent = false;
    let mut add = |_, c: char| {
        let is_raised = matches!(c, '⁰' | '¹' | '²' | '³' | '⁴'..='⁹');
        if is_raised && !in_exponent && folded.ends_with(char::is_numeric) {
            folded.push('^');
        }
        in_exponent = is_raised;
        let is_margin = has_markup && starts_a_line && c == '>';
        if c.is_whitespace() || c == '|' || is_margin {
            follows_a_space = true;
            starts_a_line |= c == '\n';
            return;
        }
        if follows_a_space && c.is_ascii_digit() && folded.ends_with(|last: char| last.is_ascii_digit()) {
            folded.push(' ');
        }
        follows_a_space = false;
        starts_a_line = false;
        match c {
            '‘' | '’' => folded.push('\''),
            '“' | '”' => folded.push('"'),
            '‐' | '‑' | '–' | '—' | '−' => folded.push('-'),
            'ς' => folded.push('σ'),
            // `mc^2` is also found as "mc2", but `10^6` never as "106".
            '^' if folded.ends_with(char::is_alphabetic) => {}
            _ if c.is_ascii() => folded.push(c.to_ascii_lowercase()),
            _ => decompose_compatible(c, |part| folded.extend(part.to_lowercase())),
        }
    };
    if has_markup {
        shown_chars(text, add);
    } else {
        for (at, c) in text.char_indices() {
            add(at, c);
        }
    }
}
