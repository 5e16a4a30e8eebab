//! Cells of a grid that are several rows tall.

use super::cells::RowOfCells;
use super::grids::{Grid, SAME_WALL};
use super::phrases::are_figures;

/// Moves the text of each into the first of its rows. `places` has, for each row, the place of the rule above its band.
pub fn join_tall_cells(rows: &mut [RowOfCells<'_>], places: &[usize], xs: &[f32], grid: &Grid) {
    for (column, sides) in xs.windows(2).enumerate() {
        let is_open_above = |row: usize| {
            let (above, own) = (places[row - 1], places[row]);
            let (top, bottom) = (grid.ys[above + 1] - SAME_WALL, grid.ys[own] + SAME_WALL);
            let has_side = |x: f32, place: usize| {
                grid.rules.down.part(x - SAME_WALL, x + SAME_WALL, grid.ys[place].midpoint(grid.ys[place + 1]))
            };
            let is_as_wide = sides.iter().all(|x| has_side(*x, above) == has_side(*x, own));
            above != own && is_as_wide && !grid.rules.across.part(top, bottom, sides[0].midpoint(sides[1]))
        };
        let mut start = 0;
        while start < rows.len() {
            let end = (start + 1..rows.len()).find(|row| !is_open_above(*row)).unwrap_or(rows.len());
            if is_one_cell(&rows[start..end], column) {
                for row in start + 1..end {
                    let words = std::mem::take(&mut rows[row][column]);
                    rows[start][column].extend(words);
                }
            }
            start = end;
        }
    }
}

/// Some tables draw no rules in a column, although each row has a cell there.
fn is_one_cell(rows: &[RowOfCells<'_>], column: usize) -> bool {
    let filled: Vec<_> = rows.iter().map(|row| &row[column]).filter(|cell| !cell.is_empty()).collect();
    let figures = filled.iter().filter(|cell| are_figures(cell)).count();
    let fresh_starts = filled.iter().filter(|cell| !cell[0].first_letter().is_lowercase()).count();
    let is_list = fresh_starts >= 3 && 4 * fresh_starts >= 3 * rows.len();
    figures < 2 && !is_list
}
