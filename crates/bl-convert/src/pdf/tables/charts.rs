//! Signs that words which line up are the labels of a chart.

use super::cells::{CellWords, FoundTable, RowOfCells};
use super::phrases::are_figures;
use crate::pdf::geometry::{Bounds, share};
use crate::pdf::sheets::WordSheet;
use crate::pdf::words::Word;

/// Lines bend or slant in the area. A slash that parts the headings in a table's corner does not count.
pub fn has_curves(area: Bounds, sheet: &WordSheet) -> bool {
    /// In points.
    const TOUCH: f32 = 3.0;
    let is_in_corner = |curve: &Bounds| {
        (curve.left - area.left).abs().max((curve.top - area.top).abs()) < TOUCH && curve.height() < area.height() / 2.0
    };
    let overlaps = |curve: &Bounds| area.contains(curve.middle()) || curve.contains(area.middle());
    sheet.curves.iter().any(|curve| overlaps(curve) && !is_in_corner(curve))
}

/// A table's rules pass between its words, and a chart's behind them.
pub fn is_struck_by_rules(table: &FoundTable<'_>, sheet: &WordSheet) -> bool {
    const MOST: f32 = 0.25;
    let is_struck = |cell: &CellWords<'_>| {
        let area = cell[0].area().grown(-cell[0].size / 4.0);
        sheet.rules.down.part(area.left, area.right, area.middle().1)
    };
    share(table.filled_cells(), is_struck) > MOST
}

/// Figures go by even steps along a row or down a column, and are nearly all that it has, or stand at its foot.
pub fn has_axis(table: &FoundTable<'_>) -> bool {
    const LEAST_ALONG: usize = 4;
    const LEAST_DOWN: usize = 3;
    // Values rise to the right, and upwards.
    let along = table.rows.iter().map(|row| ticks(row.iter().flatten().copied(), LEAST_ALONG));
    let down = (0..table.width())
        .map(|place| ticks(table.rows.iter().rev().filter_map(|row| row[place].first().copied()), LEAST_DOWN));
    let is_scale = |row: &RowOfCells<'_>| {
        let words = || row.iter().flatten().copied();
        ticks(words(), LEAST_ALONG + 1) > 0 && words().find_map(value) == Some(0.0)
    };
    let has_scale_at_foot = table.rows.iter().skip(2).rev().take(2).any(is_scale);
    // A questionnaire has a scale in every row.
    let all_ticks = along.max().unwrap_or(0) + down.sum::<usize>();
    let figures = table.filled_cells().filter(|cell| are_figures(cell)).count();
    has_scale_at_foot || 3 * all_ticks >= 2 * figures && 2 * all_ticks > table.filled_cells().count()
}

/// How many of the words have a value, if those rise by even steps.
fn ticks<'w>(words: impl Iterator<Item = &'w Word>, least: usize) -> usize {
    let values: Vec<f32> = words.filter_map(value).collect();
    let is_even = |three: &[f32]| (three[0] + three[2] - 2.0 * three[1]).abs() < (three[1] - three[0]) / 100.0;
    let is_year = |value: &f32| (1900.0..2100.0).contains(value);
    let is_axis = values.len() >= least && share(values.windows(3), is_even) >= 0.6 && !values.iter().all(is_year);
    if is_axis { values.len() } else { 0 }
}

fn value(word: &Word) -> Option<f32> {
    word.text.replace([',', '%', '$'], "").replace('−', "-").parse().ok()
}
