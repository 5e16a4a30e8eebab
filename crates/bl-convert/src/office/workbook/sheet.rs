//! One sheet, as a reader fills it.

use std::ops::RangeInclusive;

use bl_document::{Block, Inline, Piece};
use bl_types::Failure;

use super::grid::{CellPlace, CellRange};
use crate::office::builder::{Builder, Losses};
use crate::office::package::too_large;
use crate::office::pictures::object_mark;

/// These two are for a whole workbook. The empty cells within a table count too.
const MAX_CELLS: usize = 4_000_000;
const MAX_TEXT_BYTES: usize = 24 << 20;

#[derive(Default)]
pub struct Sheet {
    pub cells: Vec<SheetCell>,
    pub merged: Vec<CellRange>,
    pub links: Vec<(CellRange, String)>,
    /// Without those that are collapsed in an outline, as a click shows them.
    pub hidden_rows: Vec<RangeInclusive<u32>>,
    pub hidden_columns: Vec<RangeInclusive<u32>>,
    /// A filter is switched on. Then its hidden rows are taken to be the filter's, and are kept.
    pub has_filter: bool,
    pub formulas_without_values: Vec<CellPlace>,
    pub broken_cells: Vec<CellPlace>,
    pub notes: Vec<Note>,
    /// The text boxes and charts that lie over the cells.
    pub drawings: Vec<Block>,
    pub gaps: Losses,
}

#[derive(Clone)]
pub struct SheetCell {
    pub place: CellPlace,
    /// The far corner of a merged cell. For any other, its own place.
    pub last: CellPlace,
    /// As the sheet shows it.
    pub text: Inline,
    pub is_bold: bool,
}

pub struct Note {
    pub place: CellPlace,
    pub author: String,
    pub text: Inline,
}

/// Counts a workbook's cells and text, as a small file can repeat one long text in millions of cells.
#[derive(Default)]
pub struct Allowance {
    cells: usize,
    bytes: usize,
}

impl Allowance {
    pub fn take_cells(&mut self, count: usize) -> Result<(), Failure> {
        self.cells = self.cells.saturating_add(count);
        if self.cells > MAX_CELLS { Err(too_large(&format!("it has over {MAX_CELLS} cells"))) } else { Ok(()) }
    }

    pub fn take_text(&mut self, bytes: usize) -> Result<(), Failure> {
        self.bytes = self.bytes.saturating_add(bytes);
        if self.bytes > MAX_TEXT_BYTES {
            return Err(too_large(&format!("it has over {} MiB of text", MAX_TEXT_BYTES >> 20)));
        }
        Ok(())
    }
}

impl SheetCell {
    pub fn new(place: CellPlace, text: Inline) -> Self {
        Self { place, last: place, text, is_bold: false }
    }

    pub fn check_box(place: CellPlace, is_ticked: bool, caption: &str) -> Self {
        let text = format!("{} {}", if is_ticked { '☒' } else { '☐' }, caption.trim());
        Self::new(place, text.trim_end().into())
    }
}

impl Sheet {
    pub fn is_empty(&self) -> bool {
        self.cells.is_empty() && self.drawings.is_empty()
    }

    /// An empty cell is left out. A second one in the same place adds to the first.
    pub fn add(&mut self, cell: SheetCell, allowance: &mut Allowance) -> Result<(), Failure> {
        if cell.text.is_empty() {
            return Ok(());
        }
        allowance.take_cells(1)?;
        if !cell.place.is_on_a_sheet() {
            self.broken_cells.push(cell.place);
            return Ok(());
        }
        for span in cell.text.spans() {
            allowance.take_text(span.text.len() + span.style.link.as_ref().map_or(0, String::len))?;
        }
        self.cells.push(cell);
        Ok(())
    }

    /// For another program's object, which is not read.
    pub fn add_object(&mut self) {
        let mut builder = Builder::default();
        let mark = object_mark("", &mut builder);
        builder.push(Block::paragraph(&mark));
        self.take_drawings(builder);
    }

    /// Takes the builder's blocks and its gaps.
    pub fn take_drawings(&mut self, builder: Builder) {
        let draft = builder.finish("");
        draft.gaps.into_iter().for_each(|gap| self.gaps.add(gap));
        for piece in draft.pieces {
            if let Piece::Block(block) = piece {
                self.drawings.push(block);
            }
        }
    }
}
