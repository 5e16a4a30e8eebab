//! Shows what a page has in place of a wording or a claim that it lacks.

use bl_text::plain::excerpt;
use bl_types::{Nearest, nearest};

use super::locate;
use super::question::Question;
use super::ranking;
use super::units::Units;
use crate::markdown::Written;
use crate::wording::Spot;

const MAX_NEAREST_CHARS: usize = 500;
/// What is kept ahead of the wording in a long row.
const MAX_LEAD_BYTES: usize = 300;
/// The factor for a unit of the wrong kind, or outside the main part, as a menu has the words of everything.
const LESS_LIKELY: f32 = 0.5;

/// It cuts the page up once, for any number of questions.
pub struct NearestFinder<'a> {
    text: Units<'a>,
    address: &'a str,
}

impl<'a> NearestFinder<'a> {
    pub fn new(written: &'a Written, address: &'a str) -> Self {
        Self { text: Units::of_all_parts(written, MAX_NEAREST_CHARS), address }
    }

    /// The sentences or the row that hold this spot.
    pub fn at(&self, spot: &Spot) -> Option<Nearest> {
        let units = self.text.holding(spot)?;
        let (first, last) = (&self.text.units[*units.start()], &self.text.units[*units.end()]);
        let block = self.text.block(*units.start()).text();
        // A table's header lies ahead of its first unit.
        let mut start = first.bytes.start.min(*spot.bytes.start());
        if spot.bytes.start() - start > MAX_LEAD_BYTES {
            start = *spot.bytes.start();
        }
        self.shown(*units.start(), &block[start..last.bytes.end.max(start)])
    }

    /// The one unit that best matches the question, and if it can, is of the kind that `is_wanted`.
    pub fn best_for(&self, question: &Question, is_wanted: fn(&str) -> bool) -> Option<Nearest> {
        let mut scores = ranking::rank(&[(&self.text, 0)], question, &|| false)?.scores.pop()?;
        for (unit, score) in scores.iter_mut().enumerate() {
            if self.text.is_outside(unit) || !is_wanted(self.text.text(unit)) {
                *score *= LESS_LIKELY;
            }
        }
        let best = (0..scores.len()).rev().max_by(|a, b| scores[*a].total_cmp(&scores[*b]))?;
        self.shown(best, self.text.text(best))
    }

    fn shown(&self, unit: usize, words: &str) -> Option<Nearest> {
        let place = locate::passages(&self.text, &[unit], self.address).pop()?;
        Some(nearest(excerpt(&words.replace('\t', " | "), MAX_NEAREST_CHARS), place))
    }
}
