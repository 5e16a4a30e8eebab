//! Finds a table's separator, its heading and its column of queries.

use std::cmp::Reverse;

use bl_types::Error;

use super::cells::{CellRow, OPENING_ROWS, SEPARATORS, rows};
use super::shape;
use crate::console;

const QUERY_HEADINGS: [&str; 4] = ["query", "keyword", "关键词", "查询"];
const ID_HEADINGS: [&str; 2] = ["id", "编号"];
/// So many rows may stand right above a lone heading.
const ADJOINING_TITLE_ROWS: usize = 3;

pub struct TableQuery {
    pub line: u64,
    pub id: Option<String>,
    pub query: Result<String, Error>,
}

struct TableHeading<'a> {
    separator: u8,
    row: CellRow<'a>,
    column: usize,
    title_rows: usize,
}

/// `None` for a plain list. `column` is the value of `--column`.
pub fn queries(text: &str, column: Option<&str>) -> Result<Option<Vec<TableQuery>>, String> {
    let headings = SEPARATORS.into_iter().filter_map(|separator| heading(text, separator, column));
    let widest = headings.min_by_key(|heading| Reverse(heading.row.cells.len()));
    let Some(heading) = widest.filter(|heading| column.is_some() || !is_only_a_title(heading, text)) else {
        return match (column, shape::columns_of_file(text).as_deref().map(shape::shown)) {
            (Some(name), Some(names)) => Err(format!("no column is headed {name:?}; its columns are {names}")),
            (Some(name), None) => Err(format!("no column is headed {name:?}")),
            (None, Some(names)) => {
                Err(format!("add a heading named query, or give --column one of its columns: {names}"))
            }
            (None, None) => Ok(None),
        };
    };
    let name = heading.row.cell(heading.column);
    if heading.row.cells.iter().filter(|cell| is_named(cell, name)).count() > 1 {
        return Err(format!("two columns are headed {name:?}"));
    }
    let id_column = column_of(&heading.row, &ID_HEADINGS);
    let mut queries = Vec::new();
    for row in rows(text, heading.separator).skip(heading.title_rows + 1) {
        if row.has_stray_quote && row.raw.contains('\n') {
            return Err(format!("the quote that opens on line {} is not closed where its cell ends", row.line));
        }
        // Tables that were joined repeat their heading.
        if row.cells.len() > 1 && row.cells == heading.row.cells {
            continue;
        }
        let id = id_column.map(|column| row.cell(column).to_owned()).filter(|id| !id.is_empty());
        queries.push(TableQuery { line: row.line, id, query: query_of(&row, &heading) });
    }
    if heading.title_rows > 0 {
        console::note(&format!(
            "bl: the heading is on line {}; what is above it is not searched for",
            heading.row.line
        ));
    }
    Ok(Some(queries))
}

fn query_of(row: &CellRow<'_>, heading: &TableHeading<'_>) -> Result<String, Error> {
    let columns = heading.row.cells.len();
    let fault = if row.has_stray_quote {
        "has a quote inside a cell; write it twice, and put the cell in quotes"
    } else if row.width() > columns {
        "has more cells than the heading; put a cell that holds the separator in quotes"
    } else {
        return Ok(row.cell(heading.column).to_owned());
    };
    // With one column, the whole line can only be the query.
    if columns == 1 { Ok(row.raw.to_owned()) } else { Err(Error::request(format!("line {} {fault}", row.line))) }
}

fn heading<'a>(text: &'a str, separator: u8, column: Option<&str>) -> Option<TableHeading<'a>> {
    let names = match &column {
        Some(name) => std::slice::from_ref(name),
        None => &QUERY_HEADINGS,
    };
    let mut opening: Vec<_> = rows(text, separator).take(OPENING_ROWS).collect();
    for index in 0..opening.len() {
        let Some(found) = column_of(&opening[index], names) else { continue };
        let next = opening.get(index + 1);
        let is_title =
            next.is_some_and(|next| column_of(next, names).is_some() && next.filled() > opening[index].filled());
        if !is_title && (column.is_some() || can_be_heading(&opening, index)) {
            return Some(TableHeading { separator, row: opening.swap_remove(index), column: found, title_rows: index });
        }
    }
    None
}

/// Under a lone heading each whole line is a query, so a wide table must not pass for that.
fn is_only_a_title(heading: &TableHeading<'_>, text: &str) -> bool {
    heading.row.cells.len() == 1 && shape::columns_of_list(text).is_some_and(|columns| columns.len() > 2)
}

/// Refuses a list that begins with these lines, if it is a table.
pub fn check_list(opening: &str) -> Result<(), String> {
    let mut headings = SEPARATORS.into_iter().filter_map(|separator| heading(opening, separator, None));
    // A query may hold the word too, but hardly as its first cell or beside `id`.
    let known = headings.find(|TableHeading { row, column, .. }| {
        row.filled() > 1 && (*column == 0 || column_of(row, &ID_HEADINGS).is_some())
    });
    let Some(columns) = known.map(|heading| heading.row.cells).or_else(|| shape::columns_of_list(opening)) else {
        return Ok(());
    };
    let for_a_list = "if each whole line is a query, put the line query above them and give --column query";
    Err(format!("it is a table, so give --column one of its columns: {}; {for_a_list}", shape::shown(&columns)))
}

/// In a plain list, the word `query` on a later line must not cost the lines before it.
fn can_be_heading(rows: &[CellRow<'_>], index: usize) -> bool {
    let Some(before) = rows[..index].last() else { return true };
    let row = &rows[index];
    let after = &rows[index + 1..];
    if row.cells.len() == 1 {
        let is_set_apart = before.line + 1 < row.line || before.raw.starts_with('#');
        return !after.is_empty() && (is_set_apart || index <= ADJOINING_TITLE_ROWS);
    }
    let as_wide = after.iter().filter(|later| later.cells.len() > 1).count();
    column_of(row, &ID_HEADINGS).is_some() || as_wide > 0 && 2 * as_wide >= after.len()
}

/// The first of `names` that the row has.
fn column_of(row: &CellRow<'_>, names: &[&str]) -> Option<usize> {
    names.iter().find_map(|name| row.cells.iter().position(|cell| is_named(cell, name)))
}

fn is_named(cell: &str, name: &str) -> bool {
    cell.trim_matches('"').to_lowercase() == name.trim().to_lowercase()
}
