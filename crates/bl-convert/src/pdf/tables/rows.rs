//! Tells which lines of a table start a row, and which only go on with cells that were too long for one line.

use super::cells::{CellWords, RowOfCells, append, filled_in};
use super::phrases::are_figures;
use super::tiers::{self, OVERLAPPING, Tier, figures_clash};
use crate::pdf::geometry::{quantile, share};
use crate::pdf::signs::{is_wide, leaves_phrase_open};
use crate::pdf::words::{Word, area_of};

/// The lines of one cell are no further apart. Steps are in sizes.
const LONGEST_STEP_IN_A_CELL: f32 = 1.65;
/// Where rows are set apart, their steps are this much longer than those in a cell.
const LOOSER: f32 = 1.22;

/// What the whole table shows of how it parts its rows.
struct Habits {
    /// How far the text of each column reaches.
    rights: Vec<f32>,
    rules_part_rows: bool,
    /// Any longer step starts a row, and no shorter one does.
    step_between_rows: Option<f32>,
}

pub fn fold(tiers: Vec<Tier<'_>>) -> Vec<RowOfCells<'_>> {
    let tiers = tiers::with_sure_ones_joined(tiers);
    let habits = Habits::of(&tiers);
    let mut rows: Vec<RowOfCells<'_>> = Vec::new();
    for (at, tier) in tiers.iter().enumerate() {
        match rows.last_mut() {
            Some(row) if habits.goes_on(row, &tiers[at - 1], tier) => append(row, &tier.cells),
            _ => rows.push(tier.cells.clone()),
        }
    }
    rows
}

impl Habits {
    fn of(tiers: &[Tier<'_>]) -> Self {
        let width = tiers.first().map_or(0, |tier| tier.cells.len());
        let right_of = |column: usize| area_of(tiers.iter().flat_map(|tier| tier.cells[column].iter().copied())).right;
        let pairs = || tiers.windows(2).map(|pair| (&pair[0], &pair[1]));
        let clashes = || pairs().filter(|(above, tier)| figures_clash(&above.cells, &tier.cells));

        let rules = tiers.iter().skip(1).filter(|tier| tier.is_under_a_rule).count();
        let rules_part_rows = rules >= 2 && rules * 5 >= tiers.len() && clashes().all(|(_, tier)| tier.is_under_a_rule);

        let steps = || pairs().map(|(above, tier)| tier.step_from(above));
        let tight =
            quantile(steps().filter(|step| *step > OVERLAPPING), 0.0).filter(|step| *step < LONGEST_STEP_IN_A_CELL);
        let step_between_rows = tight.map(|tight| LOOSER * tight).filter(|loose| {
            share(steps(), |step| step > *loose) >= 0.3 && clashes().all(|(above, tier)| tier.step_from(above) > *loose)
        });
        Self { rights: (0..width).map(right_of).collect(), rules_part_rows, step_between_rows }
    }

    /// `above` is the last line of `row`.
    fn goes_on(&self, row: &RowOfCells<'_>, above: &Tier<'_>, tier: &Tier<'_>) -> bool {
        if tier.is_under_a_rule || figures_clash(row, &tier.cells) {
            return false;
        }
        let (label, next_label) = (&row[0], &tier.cells[0]);
        let is_label_so_far = filled_in(row) == 1 && !label.is_empty();
        // A label that stands alone, and does not wrap, heads the rows below it.
        if is_label_so_far && !self.wraps(0, label, next_label) {
            return false;
        }
        let has_two_labels = !label.is_empty() && !next_label.is_empty() && !tier.has_label_only();
        let step = tier.step_from(above);
        if self.rules_part_rows || self.step_between_rows.is_some() {
            // Rules or room may part only groups of rows.
            let is_near = self.rules_part_rows || self.step_between_rows.is_some_and(|least| step < least);
            return is_near && (!has_two_labels || label.len() > 1 && self.wraps(0, label, next_label));
        }
        if step > LONGEST_STEP_IN_A_CELL || is_label_so_far {
            return step <= LONGEST_STEP_IN_A_CELL;
        }
        if tier.has_label_only() {
            // A line that only fills its column may as well be followed by the start of the next label.
            return is_mid_phrase(label, next_label)
                || is_wide(next_label[0].first_letter()) && self.wraps(0, label, next_label);
        }
        let shared: Vec<_> =
            (0..row.len()).filter(|column| !row[*column].is_empty() && !tier.cells[*column].is_empty()).collect();
        if shared.is_empty() || filled_in(&tier.cells) > 1 && tier.cells.iter().any(|cell| are_figures(cell)) {
            return false;
        }
        if has_two_labels {
            let goes_on = |column: &usize| {
                is_mid_phrase(&row[*column], &tier.cells[*column])
                    && self.is_full(*column, &row[*column], tier.cells[*column][0])
            };
            return label.len() > 1 && shared.iter().all(goes_on);
        }
        let is_lone_cell = filled_in(&tier.cells) == 1 && row[shared[0]].len() > 1;
        is_lone_cell || shared.iter().all(|column| self.wraps(*column, &row[*column], &tier.cells[*column]))
    }

    /// Whether `next` reads as the rest of `cell`.
    fn wraps(&self, column: usize, cell: &CellWords<'_>, next: &CellWords<'_>) -> bool {
        /// A label that is shorter and fills its column is only the longest of short ones.
        const LEAST_WORDS: usize = 3;
        let (Some(last), Some(first)) = (cell.last(), next.first()) else { return false };
        let is_same_style = (last.weight - first.weight).abs() <= 0.2 * last.weight;
        let is_long = cell.iter().map(|word| word.length_in_words()).sum::<usize>() >= LEAST_WORDS;
        !last.text.ends_with([':', '：'])
            && is_same_style
            && (is_mid_phrase(cell, next) || is_long && self.is_full(column, cell, first))
    }

    /// The next word would not have fitted on the cell's last line.
    fn is_full(&self, column: usize, cell: &CellWords<'_>, next: &Word) -> bool {
        let width = if is_wide(next.first_letter()) { next.size } else { next.right - next.left };
        cell.last().is_some_and(|last| last.right + width + next.size / 4.0 > self.rights[column])
    }
}

fn is_mid_phrase(cell: &CellWords<'_>, next: &CellWords<'_>) -> bool {
    let (Some(last), Some(first)) = (cell.last(), next.first()) else { return false };
    first.first_letter().is_lowercase() || matches!(first.first_letter(), '(' | '（') || leaves_phrase_open(&last.text)
}
