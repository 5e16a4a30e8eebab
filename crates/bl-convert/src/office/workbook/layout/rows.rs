//! What a row of a sheet looks like: a line of text, a header or data.

use crate::office::workbook::sheet::SheetCell;

/// Its cells are in order, and none is empty.
pub type SheetRow = Vec<SheetCell>;

/// Cells must come in order.
pub fn add(cell: SheetCell, rows: &mut Vec<SheetRow>) {
    match rows.last_mut() {
        Some(row) if row[0].place.row == cell.place.row => row.push(cell),
        _ => rows.push(vec![cell]),
    }
}

/// A number, an amount or a date, also one that was typed as text.
pub fn is_figure(cell: &SheetCell) -> bool {
    /// Enough for a currency or a unit after it.
    const MOST_LETTERS: usize = 3;
    let text = cell.text.text().trim_start_matches(|c: char| !c.is_alphanumeric());
    text.starts_with(|c: char| c.is_ascii_digit()) && text.chars().filter(|c| c.is_alphabetic()).count() <= MOST_LETTERS
}

pub fn is_label(cell: &SheetCell) -> bool {
    !is_figure(cell) && cell.text.text().contains(char::is_alphabetic)
}

/// A year, a month, a quarter or a day, which can head a column as a word does.
pub fn is_period(cell: &SheetCell) -> bool {
    let text = cell.text.text();
    let digits = text.bytes().take_while(u8::is_ascii_digit).count();
    let is_year = digits == 4 && (text.starts_with("19") || text.starts_with("20")) && !text[4..].starts_with('.');
    is_year || text[digits..].starts_with(['月', '季'])
}

pub fn is_bold(row: &[SheetCell]) -> bool {
    row.iter().all(|cell| cell.is_bold)
}

/// Whether the row could name the columns of the `next` one.
pub fn could_be_header(row: &[SheetCell], next: Option<&SheetRow>) -> bool {
    let figures = || row.iter().filter(|cell| is_figure(cell));
    let has_only_periods = figures().count() > 1 && figures().all(is_period);
    let next_has_as_many = |next: &SheetRow| next.iter().filter(|cell| is_period(cell)).count() >= figures().count();
    figures().count() == 0 || has_only_periods && !next.is_some_and(next_has_as_many)
}
