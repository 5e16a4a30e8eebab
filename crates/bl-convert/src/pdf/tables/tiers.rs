//! A table's lines of text, dealt out to its columns.

use super::cells::{RowOfCells, append, filled_in};
use super::phrases::{TextRow, are_figures};

/// In sizes. Lines that are closer overlap, as when a short cell is centred beside a tall one.
pub const OVERLAPPING: f32 = 0.85;

/// One line, or several that are surely of one row.
#[derive(Clone)]
pub struct Tier<'a> {
    pub cells: RowOfCells<'a>,
    pub is_under_a_rule: bool,
    first_baseline: f32,
    last_baseline: f32,
    size: f32,
}

impl<'a> Tier<'a> {
    pub fn new(cells: RowOfCells<'a>, row: &TextRow<'_>, is_under_a_rule: bool) -> Self {
        Self { cells, is_under_a_rule, first_baseline: row.baseline, last_baseline: row.baseline, size: row.size }
    }

    pub fn step_from(&self, above: &Self) -> f32 {
        (self.first_baseline - above.last_baseline) / self.size.max(above.size)
    }

    pub fn has_label_only(&self) -> bool {
        filled_in(&self.cells) == 1 && !self.cells[0].is_empty()
    }

    /// Gives whether it could.
    fn take_in(&mut self, below: &Self) -> bool {
        let can = !below.is_under_a_rule && !figures_clash(&self.cells, &below.cells);
        if can {
            append(&mut self.cells, &below.cells);
            self.last_baseline = below.last_baseline;
        }
        can
    }

    fn orders(&self) -> impl Iterator<Item = u32> {
        self.cells.iter().flatten().map(|word| word.order)
    }
}

/// Two figures, one above the other, are never one cell.
pub fn figures_clash(above: &RowOfCells<'_>, below: &RowOfCells<'_>) -> bool {
    above.iter().zip(below).any(|(above, below)| are_figures(below) && are_figures(above))
}

/// Joins lines that the file drew as one row, and lines that overlap.
pub fn with_sure_ones_joined(tiers: Vec<Tier<'_>>) -> Vec<Tier<'_>> {
    let mut joined: Vec<Tier<'_>> = Vec::new();
    for tier in as_drawn(&tiers) {
        let is_taken =
            joined.last_mut().is_some_and(|above| tier.step_from(above) < OVERLAPPING && above.take_in(&tier));
        if !is_taken {
            joined.push(tier);
        }
    }
    joined
}

/// Most programs draw all lines of a cell, and then the next cell of its row.
fn as_drawn<'a>(tiers: &[Tier<'a>]) -> Vec<Tier<'a>> {
    let mut earliest_below = vec![u32::MAX; tiers.len() + 1];
    for (at, tier) in tiers.iter().enumerate().rev() {
        earliest_below[at] = tier.orders().fold(earliest_below[at + 1], u32::min);
    }
    let mut rows = Vec::new();
    let (mut start, mut latest) = (0, 0);
    for (at, tier) in tiers.iter().enumerate() {
        latest = tier.orders().fold(latest, u32::max);
        if latest > earliest_below[at + 1] {
            continue;
        }
        let mut row = tiers[start].clone();
        // A table that is drawn a column at a time would look like one row.
        let is_part = 3 * (at + 1 - start) <= 2 * tiers.len();
        if is_part && tiers[start + 1..=at].iter().all(|below| row.take_in(below)) && row.orders().is_sorted() {
            rows.push(row);
        } else {
            rows.extend_from_slice(&tiers[start..=at]);
        }
        start = at + 1;
    }
    rows
}
