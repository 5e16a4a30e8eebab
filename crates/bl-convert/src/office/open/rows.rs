//! A table's row, whose cells may span several columns, or stand for many alike.

use bl_document::Block;
use bl_types::Failure;

use crate::office::builder::Cell;
use crate::office::package::{Element, too_large};

/// The copies of cells and rows may take about this many bytes in all.
const MAX_COPIED_BYTES: usize = 64 << 20;
const BYTES_A_CELL: usize = 256;
/// Programs fill a row out to its end with a great many empty cells.
const MAX_EMPTY_CELLS: usize = 200;

#[derive(Default)]
pub struct OpenRow {
    pub cells: Vec<Cell>,
    /// Each further column of a span has a covered cell of its own. So many of those are still to come.
    covered: usize,
}

impl OpenRow {
    pub fn add(&mut self, element: &Element, blocks: Vec<Block>, copies: &mut CellCopies) -> Result<(), Failure> {
        let cell = Cell { blocks, columns: element.number("number-columns-spanned").unwrap_or(1).max(1) };
        let mut count = copies.count(std::slice::from_ref(&cell), element.number("number-columns-repeated"))?;
        if element.name() == "table-cell" {
            self.covered = cell.columns - 1;
        } else {
            let within_span = count.min(self.covered);
            self.covered -= within_span;
            count -= within_span;
        }
        self.cells.extend(std::iter::repeat_n(cell, count));
        Ok(())
    }
}

#[derive(Default)]
pub struct CellCopies {
    bytes: usize,
}

impl CellCopies {
    /// How many times to give these cells.
    pub fn count(&mut self, cells: &[Cell], asked_for: Option<usize>) -> Result<usize, Failure> {
        let Some(asked_for @ 2..) = asked_for else { return Ok(1) };
        let blocks = || cells.iter().flat_map(|cell| &cell.blocks);
        let count = if blocks().next().is_none() { asked_for.min(MAX_EMPTY_CELLS) } else { asked_for };
        let text_bytes: usize = blocks().map(|block| BYTES_A_CELL + block.text().len()).sum();
        let bytes = BYTES_A_CELL * cells.len() + text_bytes;
        self.bytes = self.bytes.saturating_add(bytes.saturating_mul(count));
        if self.bytes > MAX_COPIED_BYTES {
            return Err(too_large(&format!("its tables repeat over {} MiB of cells", MAX_COPIED_BYTES >> 20)));
        }
        Ok(count)
    }
}
