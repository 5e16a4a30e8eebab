//! A table that has been found.

use crate::pdf::geometry::{Bounds, share};
use crate::pdf::words::{Word, area_of};

pub type CellWords<'a> = Vec<&'a Word>;
/// It has a cell for every column.
pub type RowOfCells<'a> = Vec<CellWords<'a>>;

pub struct FoundTable<'a> {
    pub rows: Vec<RowOfCells<'a>>,
    /// All that it takes from the page, with dot leaders, which are in no cell.
    pub words: Vec<&'a Word>,
}

impl<'a> FoundTable<'a> {
    /// Rows and columns with no text at all are only room between the others, and are left out.
    pub fn new(mut rows: Vec<RowOfCells<'a>>, words: Vec<&'a Word>) -> Self {
        rows.retain(|row| filled_in(row) > 0);
        let width = rows.first().map_or(0, Vec::len);
        let is_used: Vec<_> = (0..width).map(|column| rows.iter().any(|row| !row[column].is_empty())).collect();
        for row in &mut rows {
            let mut is_used = is_used.iter();
            row.retain(|_| is_used.next() == Some(&true));
        }
        Self { rows, words }
    }

    pub fn width(&self) -> usize {
        self.rows.first().map_or(0, Vec::len)
    }

    pub fn area(&self) -> Bounds {
        area_of(self.words.iter().copied())
    }

    pub fn column(&self, place: usize) -> impl Iterator<Item = &CellWords<'a>> {
        self.rows.iter().map(move |row| &row[place])
    }

    pub fn filled_cells(&self) -> impl Iterator<Item = &CellWords<'a>> {
        self.rows.iter().flatten().filter(|cell| !cell.is_empty())
    }

    /// The share of its cells that have text.
    pub fn fullness(&self) -> f32 {
        share(self.rows.iter().flatten(), |cell| !cell.is_empty())
    }

    pub fn rows_of_several_cells(&self) -> usize {
        self.rows.iter().filter(|row| filled_in(row) > 1).count()
    }
}

pub fn filled_in(row: &RowOfCells<'_>) -> usize {
    row.iter().filter(|cell| !cell.is_empty()).count()
}

pub fn append<'a>(row: &mut RowOfCells<'a>, more: &RowOfCells<'a>) {
    for (cell, words) in row.iter_mut().zip(more) {
        cell.extend(words);
    }
}
