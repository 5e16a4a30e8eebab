//! Finds the passages that hold a wording.

use std::ops::RangeInclusive;

use bl_types::Nearest;

use super::locate::{self, Cut};
use super::nearest::NearestFinder;
use super::other_parts::{matches_from, offset_of_match};
use super::selection::Selection;
use super::text_budget::TextBudget;
use super::units::{Units, most_chars_of_a_unit};
use crate::markdown::Written;
use crate::wording::SearchedText;

pub struct FoundText {
    pub cut: Cut,
    pub matches: usize,
    /// Of the first match that the budget had no room for.
    pub next_offset: Option<usize>,
    /// The closest wording, if there is no match.
    pub nearest: Option<Nearest>,
}

/// Looks in all three parts, from `offset` on.
pub fn find(written: &Written, address: &str, wanted: &str, offset: usize, budget: impl Into<TextBudget>) -> FoundText {
    let budget = budget.into();
    let text = Units::of_all_parts(written, most_chars_of_a_unit(budget.chars));
    let searched = SearchedText::of(&written.document().blocks);
    let places = searched.find(wanted).iter().filter_map(|spot| text.holding(spot)).collect();
    let places = matches_from(&text, places, offset);
    if places.is_empty() {
        let nearest = searched.closest(wanted).and_then(|spot| NearestFinder::new(written, address).at(&spot));
        return FoundText { cut: Cut::default(), matches: 0, next_offset: None, nearest };
    }

    let (selection, mut first_left_out) = select(&text, &places, budget);
    let mut cut = locate::cut(&selection, address);
    if let Some(unit) = first_left_out.filter(|_| selection.chosen.is_empty()) {
        // The budget is too small for any one match. Reading on must still get further.
        let words: Vec<_> = [wanted].into_iter().chain(wanted.split_whitespace()).collect();
        cut = locate::bare(&text, unit, address, budget, &words);
        first_left_out = places.iter().map(|units| *units.start()).find(|start| *start != unit);
    }
    let next_offset = first_left_out.map(|unit| offset_of_match(&text, unit));
    FoundText { cut, matches: places.len(), next_offset, nearest: None }
}

/// Whole matches, in order, while they fit. With the unit at which the first other one begins.
fn select<'a>(
    text: &'a Units<'a>,
    places: &[RangeInclusive<usize>],
    budget: TextBudget,
) -> (Selection<'a>, Option<usize>) {
    let mut selection = Selection::new(text, budget);
    let mut left = budget.chars as isize;
    let mut passages = 0;
    for place in places {
        let new: Vec<_> =
            with_what_a_label_names(text, place.clone()).filter(|unit| !selection.chosen.contains(unit)).collect();
        passages += usize::from(!selection.touches(*place.start()));
        for unit in &new {
            left -= selection.cost_of(*unit);
            selection.chosen.insert(*unit);
        }
        if left < 0 || passages > locate::most_passages(budget.chars) {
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
