//! Makes the blocks of one region: its title, and its table with the right header.

use std::collections::BTreeSet;

use bl_document::{Block, Content, Inline, Style, Table};
use bl_types::Failure;

use super::rows::{SheetRow, could_be_header, is_bold};
use crate::office::workbook::sheet::{Allowance, SheetCell};

/// A header is looked for in this many rows after the title.
const MOST_ROWS_ABOVE_HEADER: usize = 10;
const MOST_HEADER_ROWS: u32 = 4;
const COLONS: [char; 2] = [':', '：'];

/// How many of the first rows are a title, or remarks such as "Date:", and no part of the table.
pub fn rows_above(rows: &[SheetRow]) -> usize {
    let title = rows.iter().take_while(|row| row.len() == 1).count();
    let top = &rows[title..rows.len().min(title + MOST_ROWS_ABOVE_HEADER)];
    let width = top.iter().map(Vec::len).max().unwrap_or_default();
    let left = top.iter().map(|row| row[0].place.column).min().unwrap_or_default();
    if matches!(top, [only] if only.iter().any(|cell| cell.text.text().ends_with(COLONS))) {
        return rows.len();
    }
    let is_remark = |row: &&SheetRow| {
        let has_colon = row.iter().any(|cell| cell.text.text().contains(COLONS));
        // The upper row of a header is narrow too, but is merged or leaves the corner empty.
        let is_upper_header = row[0].place.column > left || row.iter().any(|cell| cell.last != cell.place);
        row.len() == 1 || has_colon && row.len() < width || row.len() * 2 <= width && !is_upper_header
    };
    let remarks = top.iter().take_while(is_remark).count();
    let header_follows = top.get(remarks).is_some_and(|row| could_be_header(row, top.get(remarks + 1)));
    let has_data = title + remarks + 1 < rows.len();
    if header_follows && has_data { title + remarks } else { title }
}

pub fn line(row: SheetRow) -> Block {
    let mut text = Inline::default();
    for cell in row {
        append(&mut text, &cell.text);
    }
    Content::Paragraph(text).into()
}

fn append(text: &mut Inline, more: &Inline) {
    if !text.is_empty() {
        text.push(" ", &Style::PLAIN);
    }
    text.append(more);
}

/// Columns with no text are left out. A merged cell has its text in its first place.
pub fn table(rows: Vec<SheetRow>, allowance: &mut Allowance) -> Result<Block, Failure> {
    let columns: BTreeSet<u32> = rows.iter().flatten().map(|cell| cell.place.column).collect();
    let columns = Vec::from_iter(columns);
    allowance.take_cells((rows.len() * columns.len()).saturating_sub(rows.iter().map(Vec::len).sum()))?;
    let index_of = |column: u32| columns.partition_point(|other| *other < column);
    let header_rows = header_rows(&rows);
    let mut header = vec![Inline::default(); columns.len()];
    for (level, row) in rows[..header_rows].iter().enumerate() {
        for cell in row {
            // An upper cell is a part of the name of each column under it.
            let last = if level + 1 < header_rows { cell.last.column } else { cell.place.column };
            for name in &mut header[index_of(cell.place.column)..index_of(last + 1)] {
                allowance.take_text(cell.text.text().len())?;
                append(name, &cell.text);
            }
        }
    }
    let mut grid = vec![header];
    for row in rows.into_iter().skip(header_rows) {
        let mut cells = vec![Inline::default(); columns.len()];
        for cell in row {
            cells[index_of(cell.place.column)] = cell.text;
        }
        grid.push(cells);
    }
    Ok(Content::Table(Table::of(&grid)).into())
}

/// None if the first row is data like the others.
fn header_rows(rows: &[SheetRow]) -> usize {
    let [first, second, ..] = rows else { return rows.iter().filter(|row| could_be_header(row, None)).count() };
    let has_empty_corner = first[0].place.column > second[0].place.column;
    if !(could_be_header(first, Some(second)) || has_empty_corner || is_bold(first) && !is_bold(second)) {
        return 0;
    }
    let spans_columns_below = |cell: &SheetCell| {
        let from = second.partition_point(|below| below.place.column <= cell.place.column);
        second.get(from).is_some_and(|below| below.place.column <= cell.last.column)
    };
    if !first.iter().any(spans_columns_below) {
        return 1;
    }
    let top = first[0].place.row;
    let bottom = first.iter().map(|cell| cell.last.row).fold(top, u32::max);
    if bottom > top && bottom - top < MOST_HEADER_ROWS {
        rows.iter().take_while(|row| row[0].place.row <= bottom).count()
    } else {
        1 + usize::from(rows.len() > 2 && could_be_header(second, rows.get(2)) && !could_be_header(&rows[2], None))
    }
}
