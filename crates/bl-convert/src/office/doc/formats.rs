//! The formats of runs and paragraphs. Word stores each as a list of changes to what its style says.

use std::ops::Range;

use super::file::{DocTable, WordFile, ranges};
use crate::office::binary::{Cursor, ReadAt};
use crate::office::builder::Shift;

const DELETED: u16 = 0x0800;
const BOLD: u16 = 0x0835;
const ITALIC: u16 = 0x0836;
const STRUCK: u16 = 0x0837;
const HIDDEN: u16 = 0x083c;
const HIGHLIGHT: u16 = 0x2a0c;
const BASIC_COLOUR: u16 = 0x2a42;
const SHIFT: u16 = 0x2a48;
const STRUCK_TWICE: u16 = 0x2a53;
const RUN_STYLE: u16 = 0x4a30;
const SIZE: u16 = 0x4a43;
const FONT: u16 = 0x4a4f;
const COLOUR: u16 = 0x6870;
const SHADINGS: [u16; 4] = [0x442d, 0x4866, 0xc64d, 0xca71];
const DATA_OFFSET: u16 = 0x6a03;
const SIGN: u16 = 0x6a09;

const IN_TABLE: u16 = 0x2416;
const ENDS_ROW: u16 = 0x2417;
const ENDS_INNER_CELL: u16 = 0x244b;
const ENDS_INNER_ROW: u16 = 0x244c;
const LIST_LEVEL: u16 = 0x260a;
const OUTLINE_LEVEL: u16 = 0x2640;
const LIST: u16 = 0x460b;
const CHANGES_IN_DATA: [u16; 3] = [0x6645, 0x6646, 0x646b];
const TABLE_DEPTH: u16 = 0x6649;
const INDENTS: [u16; 2] = [0x840f, 0x845e];
const CELLS: u16 = 0xd608;

const BASIC_WHITE: u8 = 8;
/// Text of at most this many half points cannot be read.
const TINY: u8 = 2;

#[derive(Clone, Copy, Default)]
pub struct DocRun {
    pub is_bold: bool,
    pub is_italic: bool,
    pub is_struck: bool,
    pub is_struck_twice: bool,
    pub is_hidden: bool,
    pub is_deleted: bool,
    pub is_tiny: bool,
    pub is_white: bool,
    pub is_shaded: bool,
    pub shift: Shift,
    pub font: Option<u16>,
    /// A font and a code, which are drawn in place of the run's text.
    pub sign: Option<(u16, u16)>,
    /// Where a form's field has its settings.
    pub data_offset: Option<usize>,
}

#[derive(Clone, Copy, Default)]
pub struct DocParagraph<'a> {
    pub table_depth: usize,
    pub ends_row: bool,
    pub ends_inner_cell: bool,
    /// From 1.
    pub heading_level: Option<u8>,
    /// From 1.
    pub list: u16,
    pub list_level: u8,
    pub indent: i32,
    pub is_shaded: bool,
    cells: &'a [u8],
}

/// Each has a code, and a value whose size is told by the code's top bits.
fn each_change(changes: &[u8]) -> impl Iterator<Item = (u16, &[u8])> {
    let mut cursor = Cursor(changes);
    std::iter::from_fn(move || {
        let code = cursor.u16()?;
        let size = match code >> 13 {
            0 | 1 => 1,
            2 | 4 | 5 => 2,
            7 => 3,
            3 => 4,
            _ if code == CELLS => cursor.u16()?.checked_sub(1)?,
            _ => cursor.u8()?.into(),
        };
        Some((code, cursor.take(size.into())?))
    })
}

pub fn style_of_run(changes: &[u8]) -> Option<u16> {
    each_change(changes).find(|(code, _)| *code == RUN_STYLE)?.1.u16_at(0)
}

impl DocRun {
    pub fn with(self, changes: &[u8]) -> Self {
        let mut format = self;
        for (code, value) in each_change(changes) {
            let switched = |before: bool| match value {
                [0x80] => before,
                [0x81] => !before,
                _ => value != [0],
            };
            match code {
                BOLD => format.is_bold = switched(self.is_bold),
                ITALIC => format.is_italic = switched(self.is_italic),
                STRUCK => format.is_struck = switched(self.is_struck),
                STRUCK_TWICE => format.is_struck_twice = switched(self.is_struck_twice),
                HIDDEN => format.is_hidden = switched(self.is_hidden),
                DELETED => format.is_deleted = switched(self.is_deleted),
                SHIFT if value == [1] => format.shift = Shift::Raised,
                SHIFT if value == [2] => format.shift = Shift::Lowered,
                SHIFT => format.shift = Shift::None,
                SIZE => format.is_tiny = matches!(value, [1..=TINY, 0]),
                BASIC_COLOUR => format.is_white = value == [BASIC_WHITE],
                COLOUR => format.is_white = value == [0xff, 0xff, 0xff, 0],
                HIGHLIGHT => format.is_shaded |= value != [0],
                _ if SHADINGS.contains(&code) => format.is_shaded = true,
                FONT => format.font = value.u16_at(0),
                SIGN => format.sign = value.u16_at(0).zip(value.u16_at(2)),
                DATA_OFFSET => format.data_offset = value.size_at(0),
                _ => {}
            }
        }
        format
    }
}

impl<'a> DocParagraph<'a> {
    /// A long list of changes is kept in the stream `data`.
    pub fn with(mut self, changes: &'a [u8], data: &'a [u8]) -> Self {
        for (code, value) in each_change(changes) {
            let first = value.u8_at(0).unwrap_or_default();
            match code {
                IN_TABLE if first == 0 => self.table_depth = 0,
                IN_TABLE => self.table_depth = self.table_depth.max(1),
                TABLE_DEPTH => self.table_depth = first.into(),
                ENDS_ROW | ENDS_INNER_ROW => self.ends_row = first != 0,
                ENDS_INNER_CELL => self.ends_inner_cell = first != 0,
                OUTLINE_LEVEL => self.heading_level = (first < 9).then(|| first + 1),
                LIST => self.list = value.u16_at(0).unwrap_or_default(),
                LIST_LEVEL => self.list_level = first,
                _ if INDENTS.contains(&code) => self.indent = value.u16_at(0).unwrap_or_default().cast_signed().into(),
                _ if SHADINGS.contains(&code) => self.is_shaded = true,
                CELLS => self.cells = value,
                _ if CHANGES_IN_DATA.contains(&code) => {
                    let stored = value.size_at(0).and_then(|at| data.part(at + 2, data.u16_at(at)?.into()));
                    self = self.with(stored.unwrap_or_default(), &[]);
                }
                _ => {}
            }
        }
        self
    }

    /// Those of the cells of the row that this paragraph ends.
    pub fn edges(&self) -> Vec<i32> {
        let Some((count, edges)) = self.cells.split_first() else { return Vec::new() };
        let edges = edges.chunks(2).take(usize::from(*count) + 1);
        edges.filter_map(|edge| Some(edge.u16_at(0)?.cast_signed().into())).collect()
    }
}

/// The changes for each range of bytes in the main stream. Those of a paragraph begin with the index of its style.
pub struct Stretches<'a>(Vec<(Range<usize>, &'a [u8])>);

impl<'a> Stretches<'a> {
    pub fn read(file: &'a WordFile, table: DocTable) -> Self {
        const PAGE_BYTES: usize = 512;
        let of_paragraphs = matches!(table, DocTable::ParagraphFormats);
        let entry_bytes = if of_paragraphs { 13 } else { 1 };
        let mut pages: Vec<_> = ranges(file.table(table), 4).filter_map(|(_, entry)| entry.size_at(0)).collect();
        pages.sort_unstable();
        pages.dedup();
        let mut all = Vec::new();
        for page in pages.iter().filter_map(|number| file.main.part((number & 0x3f_ffff) * PAGE_BYTES, PAGE_BYTES)) {
            let count = usize::from(page[PAGE_BYTES - 1]);
            for (bytes, entry) in ranges(page.get(..4 + count * (4 + entry_bytes)).unwrap_or_default(), entry_bytes) {
                let changes = match (entry[0], &page[2 * usize::from(entry[0])..]) {
                    (0, _) | (_, []) => None,
                    (_, [0, words, rest @ ..]) if of_paragraphs => rest.get(..2 * usize::from(*words)),
                    (_, [words, rest @ ..]) if of_paragraphs => rest.get(..(2 * usize::from(*words)).saturating_sub(1)),
                    (_, [length, rest @ ..]) => rest.get(..usize::from(*length)),
                };
                all.push((bytes, changes.unwrap_or_default()));
            }
        }
        all.sort_by_key(|(bytes, _)| bytes.end);
        Self(all)
    }

    /// The changes for the byte at this offset, and the offset at which they end.
    pub fn at(&self, offset: usize) -> (&'a [u8], usize) {
        match self.0.get(self.0.partition_point(|(bytes, _)| bytes.end <= offset)) {
            Some((bytes, changes)) if bytes.start <= offset => (changes, bytes.end),
            Some((bytes, _)) => (&[], bytes.start),
            None => (&[], usize::MAX),
        }
    }
}
