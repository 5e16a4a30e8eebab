//! A table, kept as one text, so that a sheet of a million cells takes little more memory than its words.

use serde::{Deserialize, Serialize};

use crate::inline::{Inline, Style};

pub(crate) const ROW_END: char = '\n';
pub(crate) const CELL_END: char = '\t';

/// A row a line, with a tab between two cells. The first row is the header, and has a cell for every column.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Table(pub(crate) Inline);

impl Table {
    /// A spanned cell must be filled out with empty ones. A blank row is left out, unless it is the header.
    pub fn of(rows: &[Vec<Inline>]) -> Self {
        let mut all = Inline::default();
        let Some((header, body)) = rows.split_first() else { return Self(all) };
        let columns = rows.iter().map(Vec::len).max().unwrap_or_default();
        add_cells(header, columns, &mut all);
        for row in body.iter().filter(|row| row.iter().any(|cell| !cell.text().trim().is_empty())) {
            all.push("\n", &Style::PLAIN);
            add_cells(row, row.len(), &mut all);
        }
        Self(all)
    }

    pub fn cells(&self) -> impl Iterator<Item = &str> {
        self.0.text().split([ROW_END, CELL_END])
    }

    pub(crate) fn header(&self) -> &str {
        self.0.text().split(ROW_END).next().unwrap_or_default()
    }
}

fn add_cells(row: &[Inline], columns: usize, all: &mut Inline) {
    for column in 0..columns {
        if column > 0 {
            all.push("\t", &Style::PLAIN);
        }
        for span in row.get(column).iter().flat_map(|cell| cell.spans()) {
            all.push(&span.text.replace([ROW_END, CELL_END, '\r'], " "), span.style);
        }
    }
}
