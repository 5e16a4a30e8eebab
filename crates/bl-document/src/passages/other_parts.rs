//! When and in what order the parts that a view leaves out are searched.

use std::ops::RangeInclusive;

use bl_text::terms::TermSet;

use super::question::Question;
use super::units::Units;
use crate::markdown::Written;

/// A view matches a question if it lacks less than this share of it.
const MOST_LACKING: f32 = 0.3;

/// Whether the view lacks much of the question, and a block outside it matches at least as well as its own best one.
pub fn is_answered_outside(written: &Written, question: &Question) -> bool {
    if written.left_out().next().is_none() {
        return false;
    }
    let mut lacking = question.all_terms();
    let mut best_inside = 0.0_f32;
    for block in written.blocks() {
        let found = question.found_in(block.text()).0;
        lacking &= !found;
        if question.share_of(lacking) < MOST_LACKING {
            return false;
        }
        best_inside = best_inside.max(question.share_of(found));
    }
    // A word that the view lacks is a rare one, so it counts twice.
    let worth = |found: TermSet| question.share_of(found) + question.share_of(found & lacking);
    let mut outside = written.left_out().map(|block| question.found_in(block.text()).0);
    outside.any(|found| found & lacking != 0 && worth(found) >= best_inside)
}

/// The matches that are still to come at this `offset`. Those of the caller's view come first, so that a menu cannot
/// use up the budget. The offsets past its end go on through the other parts.
pub fn matches_from(
    text: &Units<'_>,
    matches: Vec<RangeInclusive<usize>>,
    offset: usize,
) -> Vec<RangeInclusive<usize>> {
    let first_inside = text.first_from(offset);
    let first_outside = text.first_in(text.written, offset.saturating_sub(text.asked.total_chars()));
    let (mut outside, mut inside): (Vec<_>, Vec<_>) =
        matches.into_iter().partition(|units| text.is_outside(*units.start()));
    inside.retain(|units| *units.start() >= first_inside);
    outside.retain(|units| *units.start() >= first_outside);
    inside.append(&mut outside);
    inside
}

/// The offset at which [`matches_from`] begins with this unit.
pub fn offset_of_match(text: &Units<'_>, unit: usize) -> usize {
    let before = if text.is_outside(unit) { text.asked.total_chars() } else { 0 };
    before + text.offsets(&[unit])[0]
}
