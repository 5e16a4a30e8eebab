//! Where a table with no grid starts and ends. Steps are in sizes.

use std::ops::Range;

use super::gutters::TableColumns;
use super::header;
use super::phrases::{TextRow, is_wordy};
use crate::pdf::geometry::share;
use crate::pdf::rules::Rulings;

/// A table does not go on over a longer step.
const LONGEST_STEP: f32 = 3.5;
/// The same, for a line of headings that is added at its top.
const LONGEST_STEP_IN_A_HEADER: f32 = 2.2;
const LONGEST_STEP_IN_A_CELL: f32 = 1.4;
/// So many lines with only a label may stand between two rows.
const MOST_LABELS: usize = 4;
/// So many lines of notes may have been taken for rows, or of headings have been missed.
const MOST_OUTER_LINES: usize = 4;

/// How many of the rows may be one table, which starts with the first.
pub fn length(rows: &[TextRow<'_>]) -> usize {
    const WIDE: f32 = 0.7;
    const LARGER: f32 = 1.25;
    let (mut last, mut labels) = (0, 0);
    let (mut left, mut right) = (rows[0].left(), rows[0].right());
    for (at, row) in rows.iter().enumerate().skip(1) {
        if row.step_from(&rows[at - 1]) > LONGEST_STEP || row.is_caption() && !row.has_figures() {
            break;
        }
        if row.has_cells() {
            (last, labels) = (at, 0);
            (left, right) = (left.min(row.left()), right.max(row.right()));
        } else if row.left() < rows[last].phrases[0].right {
            labels += 1;
            let is_wide = row.right() - row.left() > WIDE * (right - left) && row.right() > rows[last].phrases[1].left;
            let is_prose = is_wide && row.phrases.iter().any(is_wordy);
            if is_prose || labels > MOST_LABELS || row.size > LARGER * rows[last].size {
                break;
            }
        }
    }
    last + 1
}

/// All the lines of a column of the page, and the columns of a table among them.
pub struct NearbyRows<'s, 'a> {
    pub rows: &'s [TextRow<'a>],
    pub columns: &'s TableColumns,
    pub rules: &'s Rulings,
}

impl NearbyRows<'_, '_> {
    /// Leaves out text that only chanced to have a gap, and adds lines of headings above and of the last row below.
    /// The lines before `taken` are another table's.
    pub fn mend(&self, mut lines: Range<usize>, taken: usize) -> Range<usize> {
        while lines.len() > 1 && self.is_prose(lines.start) {
            lines.start += 1;
        }
        lines.end = self.start_of_notes(&lines).unwrap_or(lines.end);
        while lines.len() > 1 && self.is_prose(lines.end - 1) {
            lines.end -= 1;
        }
        // All that stands under the table's top rule is of its header.
        let mut above = (taken.max(lines.start.saturating_sub(MOST_OUTER_LINES))..=lines.start).rev();
        let top = above.find(|at| self.has_rule_above(*at));
        let is_framed = |at: usize| top.is_some_and(|top| top <= at);
        while lines.start > taken
            && !self.has_rule_above(lines.start)
            && self.is_heading(lines.start - 1, is_framed(lines.start - 1))
        {
            lines.start -= 1;
        }
        while lines.end < self.rows.len() && self.is_rest_of_a_cell(lines.end) {
            lines.end += 1;
        }
        lines
    }

    fn has_rule_above(&self, at: usize) -> bool {
        let row = &self.rows[at];
        let highest = row.baseline - LONGEST_STEP_IN_A_HEADER * row.size;
        let top = at.checked_sub(1).map_or(highest, |above| self.rows[above].baseline.max(highest));
        self.rules
            .across
            .between(top, row.baseline - row.size / 2.0)
            .any(|rule| header::is_under_all(rule, self.columns))
    }

    fn is_prose(&self, at: usize) -> bool {
        let row = &self.rows[at];
        let crosses = row.phrases.iter().any(|phrase| is_wordy(phrase) && self.columns.is_crossed_by(phrase));
        !row.has_cells() || self.columns.place_of(&row.phrases[0]) == 0 && crosses
    }

    /// Below the last rule of a table of figures, lines with none are notes.
    fn start_of_notes(&self, lines: &Range<usize>) -> Option<usize> {
        let last_lines =
            lines.clone().skip(1).rev().take(MOST_OUTER_LINES).take_while(|at| !self.rows[*at].has_figures());
        let start = last_lines.filter(|at| self.has_rule_above(*at)).last()?;
        (start > lines.start + 2 && share(&self.rows[lines.start..start], TextRow::has_figures) > 0.5).then_some(start)
    }

    fn is_within(&self, row: &TextRow<'_>) -> bool {
        let (first, last) = (self.columns.0[0], self.columns.0[self.columns.len() - 1]);
        row.left() > first.left - 2.0 * row.size && row.right() < last.right + 3.0 * row.size && !row.is_caption()
    }

    fn is_heading(&self, at: usize, is_framed: bool) -> bool {
        let (row, below) = (&self.rows[at], &self.rows[at + 1]);
        let is_in_a_caption =
            at > 0 && self.rows[at - 1].is_caption() && row.step_from(&self.rows[at - 1]) < LONGEST_STEP_IN_A_CELL;
        let is_over_figures = row.left() > self.columns.0[0].right && (is_framed || !is_in_a_caption);
        let is_over_labels = is_framed && !self.columns.is_crossed_by(&row.phrases[0]);
        let is_near = below.step_from(row) < LONGEST_STEP_IN_A_HEADER && (row.size - below.size).abs() < row.size / 6.0;
        is_near && self.is_within(row) && (is_over_figures || is_over_labels)
    }

    fn is_rest_of_a_cell(&self, at: usize) -> bool {
        let (row, first) = (&self.rows[at], &self.rows[at].phrases[0]);
        let fits = self.is_within(row) && !row.phrases.iter().any(|phrase| self.columns.is_crossed_by(phrase));
        let goes_on = self.columns.place_of(first) > 0 || first.first().first_letter().is_lowercase();
        fits && goes_on && row.step_from(&self.rows[at - 1]) < LONGEST_STEP_IN_A_CELL && !self.has_rule_above(at)
    }
}
