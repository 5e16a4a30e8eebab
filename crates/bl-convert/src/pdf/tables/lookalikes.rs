//! Tells tables from what also has gaps or a grid: charts, lists, contents, formulas and code.

use super::cells::{CellWords, FoundTable, RowOfCells, filled_in};
use super::charts;
use super::grids::Grid;
use super::phrases::{MANY_WORDS, are_amounts, are_figures};
use crate::pdf::body::Body;
use crate::pdf::geometry::share;
use crate::pdf::lines::is_marker;
use crate::pdf::sheets::WordSheet;
use crate::pdf::signs::roman;

/// A table that is this full is no chart, whatever is drawn in it.
const FULL: f32 = 0.8;
const LEAST_FULLNESS_IN_A_GRID: f32 = 0.3;
const LEAST_FULLNESS: f32 = 0.45;
/// Of its phrases, no more may cross a gutter.
const MOST_CROSSING: f32 = 0.2;
const LEAST_ALIGNMENT: f32 = 0.45;
/// With this share of figures, it needs no other sign.
const MANY_FIGURES: f32 = 0.3;

/// What stands in and around a table that has no grid.
pub struct Signs {
    /// Two rules run under all its columns.
    pub is_framed: bool,
    pub has_caption: bool,
    pub has_leaders: bool,
    /// The share of its phrases that cross a gutter.
    pub crossing: f32,
    /// The share that are aligned with the one above.
    pub alignment: f32,
}

pub fn is_ruled_table(table: &FoundTable<'_>, grid: &Grid, sheet: &WordSheet) -> bool {
    if table.width() < 2
        || table.rows.len() < 2
        || table.rows_of_several_cells() == 0
        || charts::is_struck_by_rules(table, sheet)
    {
        return false;
    }
    let (columns, bands) = (grid.xs.len() - 1, grid.ys.len() - 1);
    let is_drawn_in = charts::has_curves(grid.area(), sheet);
    if is_drawn_in && bands == 1 || charts::has_axis(table) {
        return false;
    }
    // A form or a matrix of ticks is mostly empty, but has all its headings.
    let has_headings = filled_in(&table.rows[0]) + 1 >= table.width().max(3)
        && share(table.column(0), |cell| !cell.is_empty()) >= FULL
        && 2 * table.width() >= columns;
    if has_headings {
        return !is_drawn_in || 2 * table.rows.len() > bands;
    }
    let is_sparse =
        table.fullness() < LEAST_FULLNESS_IN_A_GRID || 4 * table.rows.len() * table.width() < columns * bands;
    !is_sparse && table.rows_of_several_cells() >= 2 && (table.fullness() >= FULL || !is_drawn_in)
}

pub fn is_unruled_table(table: &FoundTable<'_>, signs: &Signs, sheet: &WordSheet, body: &Body) -> bool {
    let has_amounts = table.filled_cells().any(|cell| are_amounts(cell));
    let least_rows = if table.width() > 2 && (signs.has_caption || signs.is_framed && has_amounts) { 2 } else { 3 };
    let least_fullness = if signs.is_framed { LEAST_FULLNESS_IN_A_GRID } else { LEAST_FULLNESS };
    let has_shape =
        table.width() >= 2 && table.rows_of_several_cells() >= least_rows && table.fullness() >= least_fullness;
    if !has_shape || signs.crossing > MOST_CROSSING || is_columns_of_text(table) {
        return false;
    }
    if signs.has_caption {
        return true;
    }
    let figures = share(table.filled_cells(), |cell| {
        are_figures(cell) && cell.iter().any(|word| word.text.contains(char::is_numeric))
    });
    let is_full_of_figures = table.fullness() >= FULL && figures >= MANY_FIGURES;
    let is_chart = !is_full_of_figures && charts::has_curves(table.area(), sheet)
        || charts::is_struck_by_rules(table, sheet)
        || charts::has_axis(table);
    let is_ragged = signs.alignment < LEAST_ALIGNMENT && table.rows.len() > 2;
    if is_chart || is_ragged || is_code(table, body) || is_contents(table, signs) || is_numbered_text(table) {
        return false;
    }
    let is_plain_grid = table.width() >= 3 && table.fullness() >= FULL && is_drawn_by_row(table);
    signs.is_framed || (figures >= MANY_FIGURES || is_plain_grid) && !is_formula(table)
}

fn is_columns_of_text(table: &FoundTable<'_>) -> bool {
    let is_wordy = |cell: &CellWords<'_>| cell.iter().map(|word| word.length_in_words()).sum::<usize>() >= MANY_WORDS;
    (0..table.width()).filter(|place| share(table.column(*place), is_wordy) >= 0.5).count() >= 2
        && !is_drawn_by_row(table)
}

/// Its lines may be numbered, in smaller type.
fn is_code(table: &FoundTable<'_>, body: &Body) -> bool {
    let is_line_of_code = |row: &RowOfCells<'_>| {
        let cells: Vec<_> = row.iter().filter(|cell| !cell.is_empty()).collect();
        let is_numbered = cells.len() > 1 && are_figures(cells[0]) && cells[0][0].size < cells[1][0].size;
        cells[usize::from(is_numbered)..].iter().all(|cell| cell[0].is_monospaced)
    };
    !body.is_monospaced && share(&table.rows, is_line_of_code) >= 0.5
}

/// Titles, each with the number of its page, or the entries of an index.
fn is_contents(table: &FoundTable<'_>, signs: &Signs) -> bool {
    const LEAST_WITHOUT_LEADERS: usize = 8;
    let page_of = |row: &RowOfCells<'_>| {
        let mut cells = row.iter().rev().filter(|cell| !cell.is_empty());
        let (page, title) = (&cells.next()?.last()?.text, cells.next()?);
        page.parse().ok().or_else(|| roman(page)).filter(|_| !are_figures(title))
    };
    let pages: Vec<i64> = table.rows.iter().filter_map(page_of).collect();
    let are_pages = pages.len() * 10 >= table.rows_of_several_cells() * 9;
    let are_in_order = share(pages.windows(2), |pair| pair[0] <= pair[1]) >= 0.85;
    let is_index = signs.has_leaders && table.width() == 2;
    are_pages
        && (is_index
            || are_in_order && (signs.has_leaders || pages.len() >= LEAST_WITHOUT_LEADERS && table.width() <= 3))
}

/// Items, notes or lines with their numbers before them, or formulas with theirs after.
fn is_numbered_text(table: &FoundTable<'_>) -> bool {
    let is_number = |cell: &CellWords<'_>| {
        cell.len() == 1 && (is_marker(cell[0]) || cell[0].text.len() <= 3 && cell[0].text.parse::<u16>().is_ok())
    };
    let filled = |place: usize| table.column(place).filter(|cell| !cell.is_empty());
    let has_header = filled_in(&table.rows[0]) == 2 && !is_number(&table.rows[0][0]);
    let has_numbers_before =
        !has_header && share(filled(0), is_number) >= 0.7 && share(filled(1), |cell| are_figures(cell)) < 0.5;
    let has_numbers_after = filled(table.width() - 1).all(|cell| is_number(cell) && cell[0].text.starts_with('('));
    table.width() == 2 && has_numbers_before || has_numbers_after
}

fn is_formula(table: &FoundTable<'_>) -> bool {
    let is_operator = |c: char| matches!(c, '=' | '∑' | '∏' | '∫' | '∂' | '∈' | '≡' | '→' | '⇒' | '\u{239b}'..='\u{23b3}' | '\u{1d400}'..='\u{1d7ff}');
    share(&table.rows, |row| row.iter().flatten().any(|word| word.text.contains(is_operator))) >= 0.4
}

/// Blocks of text that only stand side by side, such as authors' addresses, are drawn one after the other.
fn is_drawn_by_row(table: &FoundTable<'_>) -> bool {
    let orders = |row: &RowOfCells<'_>| Vec::from_iter(row.iter().flatten().map(|word| word.order));
    share(table.rows.windows(2), |pair| orders(&pair[0]).iter().max() < orders(&pair[1]).iter().min()) >= FULL
}
