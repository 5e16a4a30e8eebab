//! The document's one text, and the formats at each place in it.

use bl_types::Failure;

use super::file::{DocTable, TextPiece, WordFile};
use super::formats::{DocParagraph, DocRun, Stretches, style_of_run};
use super::styles::{self, DocStyle, DocStyles};
use crate::office::binary::ReadAt;
use crate::office::symbols::SymbolFont;

pub struct DocText<'a> {
    pub units: Vec<u16>,
    pub file: &'a WordFile,
    pieces: Vec<TextPiece<'a>>,
    runs: Stretches<'a>,
    paragraphs: Stretches<'a>,
    styles: DocStyles<'a>,
    fonts: Vec<Option<SymbolFont>>,
}

impl<'a> DocText<'a> {
    pub fn read(file: &'a WordFile) -> Result<Self, Failure> {
        let (units, pieces) = file.text()?;
        let (runs, paragraphs) =
            (Stretches::read(file, DocTable::RunFormats), Stretches::read(file, DocTable::ParagraphFormats));
        Ok(Self { units, file, pieces, runs, paragraphs, styles: DocStyles::read(file), fonts: styles::fonts(file) })
    }

    /// That of the paragraph whose end mark is at this place, with what the paragraph changes in it.
    pub fn style_at(&self, place: usize) -> DocStyle<'a> {
        let Some((piece, offset)) = self.stored_at(place) else { return DocStyle::default() };
        let (changes, _) = self.paragraphs.at(offset);
        let style = self.styles.of_paragraph(changes.u16_at(0).unwrap_or_default());
        let with = |format: DocParagraph<'a>, changes| format.with(changes, &self.file.data);
        let paragraph = with(with(style.paragraph, changes.get(2..).unwrap_or_default()), piece.changes);
        DocStyle { paragraph, ..style }
    }

    /// The format at this place, and the later one at which it ends. `base` is that of its paragraph's style.
    pub fn run_at(&self, place: usize, base: DocRun) -> (DocRun, usize) {
        let Some((piece, offset)) = self.stored_at(place) else { return (base, usize::MAX) };
        let (changes, end) = self.runs.at(offset);
        let styled = style_of_run(changes).map_or(base, |index| self.styles.over(base, index));
        let end = place.saturating_add((end - offset).div_ceil(piece.width)).min(piece.units.end);
        (styled.with(changes).with(piece.changes), end)
    }

    pub fn symbol_font(&self, index: Option<u16>) -> Option<SymbolFont> {
        *self.fonts.get(usize::from(index?))?
    }

    /// The piece that has this place, and its offset in the main stream.
    fn stored_at(&self, place: usize) -> Option<(&TextPiece<'a>, usize)> {
        let piece = self.pieces.get(self.pieces.partition_point(|piece| piece.units.end <= place))?;
        Some((piece, piece.offset + place.checked_sub(piece.units.start)? * piece.width))
    }
}
