//! Which letter a glyph is, and how its font looks. hayro names few fonts, so they are judged by their glyphs.

use hayro_interpret::font::{GlyphId, OutlineGlyph};
use hayro_interpret::kurbo::Shape;
use rustc_hash::FxHashMap;
use skrifa::{FontRef, MetadataProvider};

use crate::office::symbols::SymbolFont;
use crate::pdf::signs::{UNKNOWN, is_wide};

/// For glyphs that have no outline: a Type 3 font's, or a form's values.
pub const NO_FONT: u32 = 0;
/// A font's weight is the mean of this many letters. No other outline is built.
const WEIGHED_LETTERS: usize = 12;

/// Those of one file.
pub struct Fonts {
    places: FxHashMap<u128, u32>,
    fonts: Vec<Font>,
}

#[derive(Default)]
pub struct Font {
    /// A bit for each ASCII character that has been seen.
    seen: u128,
    /// The least and the greatest width among those, in thousandths of the size.
    widths: Option<(f32, f32)>,
    has_wide_letters: bool,
    /// The mean thickness of some letters' strokes, in the same unit.
    thicknesses: Vec<f32>,
    symbols: Option<SymbolFont>,
    /// Filled from the font's own table when the file first fails to name a letter.
    letters: Option<FxHashMap<u32, char>>,
    /// It stands in for a font that the file lacks, and hayro stretches each glyph to fit.
    pub is_stretched: bool,
}

impl Default for Fonts {
    fn default() -> Self {
        Self { places: FxHashMap::default(), fonts: vec![Font::default()] }
    }
}

impl Fonts {
    pub fn place_of(&mut self, glyph: &OutlineGlyph) -> u32 {
        *self.places.entry(glyph.identifier().font_key()).or_insert_with(|| {
            let name = glyph.font_data().and_then(|font| font.postscript_name).unwrap_or_default();
            self.fonts.push(Font { symbols: symbol_font(&name), ..Font::default() });
            self.fonts.len() as u32 - 1
        })
    }

    pub fn get(&self, place: u32) -> &Font {
        &self.fonts[place as usize]
    }

    pub fn get_mut(&mut self, place: u32) -> &mut Font {
        &mut self.fonts[place as usize]
    }
}

/// A PostScript name has no spaces, and may have a style or its maker's initials at its end.
fn symbol_font(name: &str) -> Option<SymbolFont> {
    let family = name.split(['-', ',']).next()?.trim_end_matches("MT");
    SymbolFont::named(&family.replace(' ', "").replace('2', " 2").replace('3', " 3"))
}

impl Font {
    /// Learns from a glyph that is drawn.
    pub fn note(&mut self, letter: char, width: f32, glyph: &OutlineGlyph) {
        if letter.is_ascii_graphic() {
            if self.seen & bit(letter) != 0 {
                return;
            }
            self.seen |= bit(letter);
            let (least, greatest) = self.widths.unwrap_or((width, width));
            self.widths = Some((least.min(width), greatest.max(width)));
        }
        self.has_wide_letters |= is_wide(letter);
        if self.thicknesses.len() < WEIGHED_LETTERS && letter.is_alphabetic() && glyph.glyph_id() != GlyphId::NOTDEF {
            let outline = glyph.outline();
            let thickness = 2.0 * outline.area().abs() / outline.perimeter(5.0).max(1.0);
            self.thicknesses.push(thickness as f32);
        }
    }

    /// Its letters are all as wide, even one that is narrow or broad in other fonts. A Chinese font's Latin letters
    /// are so too, but they are no sign of code.
    pub fn is_monospaced(&self) -> bool {
        const TELLING: u128 = bits(b"fijlrtmwIMW.,:;()[]/-");
        let is_even =
            self.widths.is_some_and(|(least, greatest)| least > 420.0 && greatest < 1.02 * least && greatest < 700.0);
        is_even && self.seen & TELLING != 0 && self.seen.count_ones() > 2 && !self.has_wide_letters
    }

    /// The thickness of its strokes, or 0 if that is unknown. Bold is about half as thick again.
    pub fn weight(&self) -> f32 {
        self.thicknesses.iter().sum::<f32>() / self.thicknesses.len().max(1) as f32
    }

    /// For a glyph whose letter the file does not give.
    pub fn letter_of(&mut self, glyph: &OutlineGlyph) -> char {
        let letters = self.letters.get_or_insert_with(|| letters_by_glyph(glyph).unwrap_or_default());
        *letters.entry(glyph.glyph_id().to_u32()).or_insert_with(|| {
            let is_narrow = glyph.advance_width().is_some_and(|width| width < 450.0);
            if is_narrow && glyph.outline().is_empty() { ' ' } else { UNKNOWN }
        })
    }

    /// What a reader sees where the file says `letter`. `None` for the lesser parts of a tall bracket.
    pub fn shown_for(&self, letter: char) -> Option<char> {
        let code = u32::from(letter);
        Some(match (code, self.symbols) {
            (0xf020..=0xf0ff, Some(symbols)) => symbols.draws(letter),
            (0x21..=0xff, Some(symbols)) if symbols != SymbolFont::Symbol => symbols.draws(letter),
            (0xf0a1..=0xf0ff, None) => SymbolFont::Symbol.draws(letter),
            // Adobe's codes for small capitals, old-style digits, and the tops of tall brackets.
            (0xf721..=0xf77a, _) => char::from(code as u8),
            (0xf8eb, _) => '(',
            (0xf8ee, _) => '[',
            (0xf8f1, _) => '{',
            (0xf8f6, _) => ')',
            (0xf8f9, _) => ']',
            (0xf8fc, _) => '}',
            (0xf8e5..=0xf8fe, _) => return None,
            // A soft hyphen that is drawn.
            (0xad, _) => '-',
            _ if letter.is_whitespace() => ' ',
            (0..=0x1f | 0x7f..=0x9f | 0xe000..=0xf8ff | 0xfffe | 0xffff, _) => UNKNOWN,
            _ => letter,
        })
    }
}

fn letters_by_glyph(glyph: &OutlineGlyph) -> Option<FxHashMap<u32, char>> {
    let data = glyph.font_data()?.data;
    let font = FontRef::new((*data).as_ref()).ok()?;
    let mut letters = FxHashMap::default();
    for (code, id) in font.charmap().mappings().take(char::MAX as usize) {
        if let Some(letter) = char::from_u32(code).filter(|letter| !letter.is_control() && id.to_u32() != 0) {
            letters.entry(id.to_u32()).or_insert(letter);
        }
    }
    Some(letters)
}

fn bit(letter: char) -> u128 {
    1 << u32::from(letter)
}

const fn bits(letters: &[u8]) -> u128 {
    match letters {
        [] => 0,
        [first, rest @ ..] => 1 << *first | bits(rest),
    }
}
