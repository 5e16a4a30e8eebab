//! The head of a `.doc` file, which says where each of its tables is, and the pieces of which its text is made.

use std::ops::Range;

use bl_types::{Failure, PageCause};
use encoding_rs::WINDOWS_1252;

use crate::office::binary::{Compound, Cursor, ReadAt, damaged};
use crate::office::package::encrypted;

const WORD_97: u16 = 0xa5ec;
const FIRST_VERSION_OF_WORD_97: u16 = 0xc0;
const IS_ENCRYPTED: u16 = 0x0100;
const HAS_SECOND_TABLE_STREAM: u16 = 0x0200;

/// Each has the place, in the file's head, of its offset and its length.
#[derive(Clone, Copy)]
pub enum DocTable {
    Styles = 0xa2,
    FootnoteMarks = 0xaa,
    FootnoteTexts = 0xb2,
    CommentMarks = 0xba,
    CommentTexts = 0xc2,
    RunFormats = 0xfa,
    ParagraphFormats = 0x102,
    Fonts = 0x112,
    Pieces = 0x1a2,
    CommentAuthors = 0x1ba,
    ShapeMarks = 0x1da,
    MarginShapeMarks = 0x1e2,
    EndnoteMarks = 0x20a,
    EndnoteTexts = 0x212,
    Drawings = 0x22a,
    BoxTexts = 0x25a,
    Lists = 0x2e2,
    ListUses = 0x2ea,
}

/// The file has one text, in which these follow one another. The fourth is not used.
#[derive(Clone, Copy)]
pub enum DocStory {
    Main = 0,
    Footnotes = 1,
    Margins = 2,
    Comments = 4,
    Endnotes = 5,
    Boxes = 6,
    MarginBoxes = 7,
}

pub struct WordFile {
    pub main: Vec<u8>,
    pub tables: Vec<u8>,
    /// What is too large for the other two streams.
    pub data: Vec<u8>,
}

/// Some of the text, as it is stored in one place.
pub struct TextPiece<'a> {
    pub units: Range<usize>,
    pub offset: usize,
    /// The bytes of each unit, 1 or 2.
    pub width: usize,
    /// What a quick save has changed in its format.
    pub changes: &'a [u8],
}

impl WordFile {
    pub fn open(main: Vec<u8>, compound: &Compound<'_>) -> Result<Self, Failure> {
        let flags = main.u16_at(0x0a).ok_or_else(|| damaged("it is cut short"))?;
        if flags & IS_ENCRYPTED != 0 {
            return Err(encrypted());
        }
        if main.u16_at(0) != Some(WORD_97) || main.u16_at(2) < Some(FIRST_VERSION_OF_WORD_97) {
            return Err(Failure::of_page(PageCause::UnsupportedType, "it is a document from before Word 97"));
        }
        let tables = compound.stream(if flags & HAS_SECOND_TABLE_STREAM == 0 { "0Table" } else { "1Table" })?;
        let data = if compound.has("Data") { compound.stream("Data")? } else { Vec::new() };
        Ok(Self { main, tables, data })
    }

    /// Empty if the file has none.
    pub fn table(&self, table: DocTable) -> &[u8] {
        let length = self.main.size_at(table as usize + 4).unwrap_or_default();
        self.all_from(table).get(..length).unwrap_or_default()
    }

    /// A table, and all that follows it.
    pub fn all_from(&self, table: DocTable) -> &[u8] {
        self.main.size_at(table as usize).and_then(|offset| self.tables.get(offset..)).unwrap_or_default()
    }

    /// Its units in the text.
    pub fn story(&self, story: DocStory) -> Range<usize> {
        const LENGTHS: usize = 0x4c;
        let sum =
            |count| (0..count).filter_map(|at| self.main.size_at(LENGTHS + 4 * at)).fold(0, usize::saturating_add);
        sum(story as usize)..sum(story as usize + 1)
    }

    /// The whole text as UTF-16, and its pieces.
    pub fn text(&self) -> Result<(Vec<u16>, Vec<TextPiece<'_>>), Failure> {
        self.pieces().filter(|(_, pieces)| !pieces.is_empty()).ok_or_else(|| damaged("its text cannot be found"))
    }

    fn pieces(&self) -> Option<(Vec<u16>, Vec<TextPiece<'_>>)> {
        const IS_NARROW: usize = 1 << 30;
        let mut cursor = Cursor(self.table(DocTable::Pieces));
        let mut all_changes = Vec::new();
        while cursor.u8()? == 1 {
            let length = cursor.u16()?;
            all_changes.push(cursor.take(length.into())?);
        }
        let length = cursor.u32()?;
        let (mut text, mut pieces) = (Vec::new(), Vec::new());
        for (units, entry) in ranges(cursor.take(length as usize)?, 8) {
            let (place, change) = (entry.size_at(2)?, usize::from(entry.u16_at(6)?));
            let (offset, width) = if place & IS_NARROW == 0 { (place, 2) } else { ((place & !IS_NARROW) / 2, 1) };
            // Pieces that overlap could make a huge text of a small file.
            if units.start != text.len() || units.end > self.main.len() {
                return None;
            }
            let bytes = self.main.part(offset, units.len() * width)?;
            if width == 1 {
                text.extend(WINDOWS_1252.decode_without_bom_handling(bytes).0.encode_utf16());
            } else {
                text.extend(bytes.chunks(2).filter_map(|unit| unit.u16_at(0)));
            }
            let changes = if change & 1 == 1 { all_changes.get(change >> 1).copied() } else { short_change(change) };
            pieces.push(TextPiece { units, offset, width, changes: changes.unwrap_or_default() });
        }
        Some((text, pieces))
    }
}

/// One flag that is switched on can be stored in the piece itself. This spells out those that change a text's meaning.
fn short_change(change: usize) -> Option<&'static [u8]> {
    match (change >> 1 & 0x7f, change >> 8 & 1) {
        (0x18, 1) => Some(b"\x16\x24\x01"), // In a table.
        (0x19, 1) => Some(b"\x17\x24\x01"), // The end of a row.
        (0x41, 1) => Some(b"\x00\x08\x01"), // Deleted.
        (0x57, 1) => Some(b"\x37\x08\x01"), // Struck out.
        (0x5c, 1) => Some(b"\x3c\x08\x01"), // Hidden.
        (0x68, 1) => Some(b"\x48\x2a\x01"), // Raised.
        _ => None,
    }
}

/// Word's usual table: a list of bounds, then an entry of fixed size for each range between two of them.
pub fn ranges(table: &[u8], entry_bytes: usize) -> impl Iterator<Item = (Range<usize>, &[u8])> {
    let count = table.len().saturating_sub(4) / (4 + entry_bytes);
    (0..count).filter_map(move |index| {
        let range = table.size_at(4 * index)?..table.size_at(4 * index + 4)?;
        Some((range, table.part(4 * (count + 1) + index * entry_bytes, entry_bytes)?))
    })
}

/// UTF-16 after a count of two bytes.
pub fn counted_text(cursor: &mut Cursor<'_>) -> Option<String> {
    let units = cursor.u16()?;
    cursor.take(2 * usize::from(units)).map(crate::office::binary::utf16)
}
