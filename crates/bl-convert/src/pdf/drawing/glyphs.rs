//! hayro's runs of glyphs to letters with their places.

use hayro_interpret::font::{self, GlyphRun};
use hayro_interpret::hayro_cmap::{BfString, WritingMode};
use hayro_interpret::kurbo::Affine;
use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;

use super::fonts::{Font, Fonts, NO_FONT};
use super::marks::{Glyph, Ink};
use crate::pdf::geometry::Direction;
use crate::pdf::signs::{UNKNOWN, is_right_to_left, is_wide};

/// More than any page that can be read has. What follows is left out, and the page is named.
pub const MAX_GLYPHS: usize = 1_000_000;
/// hayro measures glyphs in thousandths of their size.
const UNITS: f64 = 1000.0;
/// How much of a Chinese character's square is above its baseline.
const ASCENT: f32 = 0.88;

/// Those of one page, in the order in which they are drawn.
#[derive(Default)]
pub struct Glyphs {
    pub list: Vec<Glyph>,
    /// How many letters are only guessed from their codes.
    pub guessed: usize,
}

impl Glyphs {
    pub fn add_run(&mut self, run: &GlyphRun<'_, '_>, to_page: Affine, ink: Ink, step: u32, fonts: &mut Fonts) {
        let Some(first) = run.glyphs().first() else { return };
        let place = match &**first {
            font::Glyph::Outline(outline) => fonts.place_of(outline),
            font::Glyph::Type3(_) => NO_FONT,
        };
        let font = fonts.get_mut(place);
        let first_scale = first.transform().determinant();
        font.is_stretched |=
            run.glyphs().iter().any(|glyph| (glyph.transform().determinant() / first_scale - 1.0).abs() > 0.08);

        let [a, b, c, d, ..] = (to_page * first.transform()).as_coeffs();
        let height = (a * d - b * c).abs() / a.hypot(b);
        let scale = if font.is_stretched && ink != Ink::Clear { height } else { a.hypot(b) };
        let size = (UNITS * height) as f32;
        let is_vertical = run.writing_mode() == WritingMode::Vertical;
        let turn = if is_vertical { Direction::towards(-c, -d) } else { Direction::towards(a, b) };

        for drawn in run.glyphs() {
            let origin = to_page * drawn.transform().translation().to_point();
            let advance = match &**drawn {
                font::Glyph::Outline(outline) => outline.advance_width(),
                font::Glyph::Type3(shape) => shape.advance_width(),
            };
            let advance = advance.unwrap_or_default().abs();
            let (origin, width) = ((origin.x as f32, origin.y as f32), advance * scale as f32);
            let mut glyph =
                Glyph { letter: UNKNOWN, origin, width, size, turn, font: place, step, ink, is_thickened: false };
            if !(origin.0 + origin.1 + width + size).is_finite() {
                continue;
            }
            if is_vertical {
                glyph = set_downwards(glyph, turn);
            }
            match drawn.as_unicode().unwrap_or_else(|| self.guess(drawn, font)) {
                BfString::Char(letter) => {
                    if let font::Glyph::Outline(outline) = &**drawn {
                        font.note(letter, advance, outline);
                    }
                    self.add_letter(letter, glyph, font);
                }
                BfString::String(text) => self.add_text(&text, glyph, font),
            }
        }
    }

    fn guess(&mut self, glyph: &font::Glyph<'_>, font: &mut Font) -> BfString {
        if let font::Glyph::Outline(outline) = glyph {
            return BfString::Char(font.letter_of(outline));
        }
        // Most Type 3 fonts that name no letters are TeX's, whose codes are nearly ASCII.
        self.guessed += 1;
        match glyph.char_code() {
            11 | 27 => BfString::Char('ﬀ'),
            12 | 28 => BfString::Char('ﬁ'),
            13 | 29 => BfString::Char('ﬂ'),
            14 | 30 => BfString::Char('ﬃ'),
            16 => BfString::Char('“'),
            17 => BfString::Char('”'),
            21 => BfString::Char('–'),
            22 => BfString::Char('—'),
            code @ 0x20..0x7f => BfString::Char(char::from(code as u8)),
            _ => BfString::Char(UNKNOWN),
        }
    }

    fn add_letter(&mut self, letter: char, glyph: Glyph, font: &Font) {
        if self.list.len() >= MAX_GLYPHS {
            return;
        }
        if is_a_form_of_others(letter) {
            self.add_text(letter.encode_utf8(&mut [0; 4]), glyph, font);
        } else if letter == '\u{ad}' && glyph.width == 0.0 {
            // A soft hyphen that is not drawn.
        } else if let Some(letter) = font.shown_for(letter) {
            self.list.push(Glyph { letter, ..glyph });
        }
    }

    /// The letters share the glyph's width.
    pub fn add_text(&mut self, text: &str, glyph: Glyph, font: &Font) {
        if self.list.len() >= MAX_GLYPHS {
            return;
        }
        let mut letters = Vec::new();
        for letter in text.chars() {
            if is_a_form_of_others(letter) {
                letters.extend(letter.nfkc());
            } else {
                letters.extend(font.shown_for(letter));
            }
        }
        // A line is put in reading order later, as a whole.
        if letters.iter().copied().any(is_right_to_left) {
            letters.reverse();
        }
        let width = glyph.width / letters.len() as f32;
        for (before, letter) in letters.into_iter().enumerate() {
            let (right, down) = glyph.turn.back().point((width * before as f32, 0.0));
            self.list.push(Glyph { letter, origin: (glyph.origin.0 + right, glyph.origin.1 + down), width, ..glyph });
        }
    }

    /// The file says that the glyphs from `start` on spell `text`, as for a ligature or an emoji. It is believed only for
    /// a few glyphs, as no reader sees it.
    pub fn respell(&mut self, start: usize, text: &str, fonts: &Fonts) {
        const MAX_RESPELLED: usize = 8;
        let drawn = self.list.get(start..).unwrap_or_default();
        let (Some(&first), Some(last)) = (drawn.first(), drawn.last()) else { return };
        let (from, to) = (first.turn.point(first.origin), first.turn.point(last.origin));
        let width = to.0 + last.width - from.0;
        let is_cluster = drawn.len() <= MAX_RESPELLED && width >= 0.0 && (to.1 - from.1).abs() < first.size / 2.0;
        if is_cluster && (1..=drawn.len() + 3).contains(&text.chars().count()) {
            self.list.truncate(start);
            self.add_text(text, Glyph { width, ..first }, fonts.get(first.font));
        }
    }

    /// A Type 3 font may have any scale, so its size is taken from its letters' widths where the two disagree.
    pub fn size_unsized_fonts(&mut self) {
        const USUAL_WIDTH: f32 = 0.5;
        let mut sums: FxHashMap<u32, (f32, f32)> = FxHashMap::default();
        for glyph in self.list.iter().filter(|glyph| glyph.font == NO_FONT) {
            let (widths, count) = sums.entry(glyph.size.to_bits()).or_default();
            *widths += glyph.width;
            *count += 1.0;
        }
        for glyph in self.list.iter_mut().filter(|glyph| glyph.font == NO_FONT) {
            let (widths, count) = sums[&glyph.size.to_bits()];
            if widths > 0.0 && !(0.2..1.5).contains(&(widths / count / glyph.size)) {
                glyph.size = widths / count / USUAL_WIDTH;
            }
        }
    }

    /// Chinese and Japanese may run down the page in an ordinary font, each character placed by itself.
    pub fn turn_stacked_characters(&mut self) {
        let is_next_below = |a: &Glyph, b: &Glyph| {
            let is_below = (a.origin.0 - b.origin.0).abs() < 0.1 * a.size
                && (0.9..1.2).contains(&((b.origin.1 - a.origin.1) / a.size));
            is_wide(a.letter) && is_wide(b.letter) && a.turn == Direction::UPRIGHT && is_below
        };
        for stack in self.list.chunk_by_mut(is_next_below).filter(|stack| stack.len() >= 5) {
            for glyph in stack {
                *glyph = set_downwards(*glyph, Direction::DOWNWARDS);
            }
        }
    }
}

/// A ligature, a shape of an Arabic letter, or a radical that stands for the character that looks the same.
fn is_a_form_of_others(letter: char) -> bool {
    matches!(letter, '\u{2f00}'..='\u{2fd5}' | '\u{fb00}'..='\u{fdf9}' | '\u{fe70}'..='\u{fefc}')
}

/// The same square, as part of a line that runs down the page.
fn set_downwards(glyph: Glyph, turn: Direction) -> Glyph {
    let (right, down) = turn.back().point((-ASCENT * glyph.size, (ASCENT - 1.0) * glyph.size));
    Glyph { origin: (glyph.origin.0 + right, glyph.origin.1 + down), width: glyph.size, turn, ..glyph }
}
