//! Finds an exact text, whatever its case, spacing or markup.

use std::ops::RangeInclusive;

use super::folded::{FoldedText, fold, without_markup};
use super::locate::{self, Cut};
use super::other_parts::{matches_from, offset_of_match};
use super::selection::Selection;
use super::units::{Units, most_chars_of_a_unit};
use crate::block::{Block, Content};
use crate::markdown::Written;

pub struct FoundText {
    pub cut: Cut,
    pub matches: usize,
    /// Of the first match that the budget had no room for.
    pub next_offset: Option<usize>,
}

/// Looks in all three parts, from `offset` on.
pub fn find(written: &Written, address: &str, wanted: &str, offset: usize, budget: usize) -> FoundText {
    let text = Units::of_all_parts(written, most_chars_of_a_unit(budget));
    let folded = FoldedText::of(&text, 0);
    let mut places = folded.places_of(&fold(wanted));
    if places.is_empty() {
        // It may have been copied from our own Markdown.
        places = folded.places_of(&fold(&without_markup(wanted)));
    }
    if places.is_empty() && wanted.contains('$') {
        // It may begin or end inside a formula, and so have only one of its marks. A price must not pass for that.
        places = folded.places_of(&fold(&wanted.replace('$', "")));
        places.retain(|units| units.clone().any(|unit| has_formula(text.block(unit))));
    }
    let places = matches_from(&text, places, offset);

    let (selection, mut first_left_out) = select(&text, &places, budget);
    let mut cut = locate::cut(&selection, address);
    if let Some(unit) = first_left_out.filter(|_| selection.chosen.is_empty()) {
        // The budget is too small for any one match. Reading on must still get further.
        let words: Vec<_> = [wanted].into_iter().chain(wanted.split_whitespace()).collect();
        cut = locate::bare(&text, unit, address, budget, &words);
        first_left_out = places.iter().map(|units| *units.start()).find(|start| *start != unit);
    }
    let next_offset = first_left_out.map(|unit| offset_of_match(&text, unit));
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

fn has_formula(block: &Block) -> bool {
    match block.inline() {
        Some(text) => text.spans().any(|span| span.style.formula),
        None => matches!(block.content, Content::Formula(_)),
    }
}
