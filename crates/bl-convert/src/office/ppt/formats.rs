//! The formats of PowerPoint's paragraphs and runs. Each has a mask that says which fields follow, in a fixed order.

use crate::office::binary::Cursor;
use crate::office::builder::Shift;
use crate::office::numerals::Numerals;

#[derive(Clone, Copy, Default)]
pub struct PptParagraph {
    pub level: usize,
    /// `None` leaves it to the master.
    pub has_bullet: Option<bool>,
}

#[derive(Clone, Copy, Default)]
pub struct PptRun {
    pub is_bold: bool,
    pub is_italic: bool,
    pub shift: Shift,
    pub font: Option<u16>,
    pub font_of_signs: Option<u16>,
    /// Which of its text's [`numberings`] it has.
    pub numbering: usize,
}

/// A list that has numbers in place of its bullets.
#[derive(Clone, Copy, PartialEq)]
pub struct Numbering {
    pub numerals: Numerals,
    pub start: u32,
}

/// The formats of a text of `length` units, each with the index at which it ends.
#[derive(Default)]
pub struct Formats {
    pub paragraphs: Vec<(usize, PptParagraph)>,
    pub runs: Vec<(usize, PptRun)>,
}

impl Formats {
    pub fn read(bytes: &[u8], length: usize) -> Self {
        let mut cursor = Cursor(bytes);
        let paragraphs = stretches(&mut cursor, length, |cursor| {
            Some(PptParagraph { level: cursor.u16()?.into(), has_bullet: has_bullet(cursor)? })
        });
        Self { paragraphs, runs: stretches(&mut cursor, length, run_format) }
    }
}

fn stretches<T>(cursor: &mut Cursor<'_>, length: usize, read: fn(&mut Cursor<'_>) -> Option<T>) -> Vec<(usize, T)> {
    let mut all = Vec::new();
    let mut end = 0_usize;
    // They also cover a last mark that is not stored.
    while end <= length
        && let Some(count) = cursor.u32()
        && let Some(format) = read(cursor)
    {
        end = end.saturating_add(count as usize);
        all.push((end, format));
    }
    all
}

/// For each level of one kind of text on a master, whether it has a bullet.
pub fn bullets_of_master(bytes: &[u8], kind_of_text: u16) -> Vec<bool> {
    const FIRST_KIND_THAT_NAMES_ITS_LEVELS: u16 = 5;
    let mut cursor = Cursor(bytes);
    let mut levels = Vec::new();
    for _ in 0..cursor.u16().unwrap_or_default() {
        if kind_of_text >= FIRST_KIND_THAT_NAMES_ITS_LEVELS {
            cursor.u16();
        }
        let Some((own, _)) = has_bullet(&mut cursor).zip(run_format(&mut cursor)) else { break };
        levels.extend(own.or(levels.last().copied()));
    }
    levels
}

/// Reads a field of two bytes if the mask has any of these bits. The outer `None` means that the bytes ran out.
fn field(cursor: &mut Cursor<'_>, mask: u32, bits: u32) -> Option<Option<u16>> {
    if mask & bits == 0 { Some(None) } else { cursor.u16().map(Some) }
}

fn skip_fields(cursor: &mut Cursor<'_>, mask: u32, fields: &[u32]) -> Option<()> {
    cursor.take(2 * fields.iter().filter(|bits| mask & **bits != 0).count()).map(drop)
}

fn has_bullet(cursor: &mut Cursor<'_>) -> Option<Option<bool>> {
    const BULLET_COLOUR: u32 = 0x20;
    const TABS: u32 = 0x10_0000;
    let mask = cursor.u32()?;
    let flags = field(cursor, mask, 0xf)?;
    // The bullet's sign, font, size and colour, which has four bytes; then the alignment, spacing and indents.
    skip_fields(cursor, mask, &[0x80, 0x10, 0x40, BULLET_COLOUR, BULLET_COLOUR])?;
    skip_fields(cursor, mask, &[0x800, 0x1000, 0x2000, 0x4000, 0x100, 0x400, 0x8000])?;
    let tabs = field(cursor, mask, TABS)?.unwrap_or_default();
    cursor.take(4 * usize::from(tabs))?;
    // The alignment of fonts, the wrapping and the direction.
    skip_fields(cursor, mask, &[0x1_0000, 0xe_0000, 0x20_0000])?;
    Some(flags.filter(|_| mask & 1 != 0).map(|flags| flags & 1 != 0))
}

fn run_format(cursor: &mut Cursor<'_>) -> Option<PptRun> {
    const COLOUR: u32 = 0x4_0000;
    let mask = cursor.u32()?;
    let flags = field(cursor, mask, 0xffff)?.unwrap_or_default();
    let font = field(cursor, mask, 0x1_0000)?;
    // Two more fonts.
    skip_fields(cursor, mask, &[0x20_0000, 0x40_0000])?;
    let font_of_signs = field(cursor, mask, 0x80_0000)?;
    // The size, and the colour, which has four bytes.
    skip_fields(cursor, mask, &[0x2_0000, COLOUR, COLOUR])?;
    let shift = match field(cursor, mask, 0x8_0000)?.unwrap_or_default().cast_signed() {
        0 => Shift::None,
        1.. => Shift::Raised,
        _ => Shift::Lowered,
    };
    let is_on = |bit: u32| u32::from(flags) & mask & bit != 0;
    let numbering = usize::from(flags >> 10 & 0xf);
    Some(PptRun { is_bold: is_on(1), is_italic: is_on(2), shift, font, font_of_signs, numbering })
}

/// PowerPoint 2000 added these, in a record of their own.
pub fn numberings(bytes: &[u8]) -> Vec<Option<Numbering>> {
    /// A run picks one with four bits.
    const MOST: usize = 16;
    let mut cursor = Cursor(bytes);
    std::iter::from_fn(|| numbering(&mut cursor)).take(MOST).collect()
}

fn numbering(cursor: &mut Cursor<'_>) -> Option<Option<Numbering>> {
    const SCHEME: u32 = 0x100_0000;
    let mask = cursor.u32()?;
    skip_fields(cursor, mask, &[0x80_0000])?;
    let is_numbered = field(cursor, mask, 0x200_0000)? == Some(1);
    let numerals = match field(cursor, mask, SCHEME)? {
        Some(0 | 8 | 9) => Numerals::LowerLetters,
        Some(1 | 10 | 11) => Numerals::UpperLetters,
        Some(4..=6) => Numerals::LowerRoman,
        Some(7 | 14 | 15) => Numerals::UpperRoman,
        Some(16 | 17 | 21 | 22 | 26 | 27) => Numerals::Chinese,
        Some(18..=20) => Numerals::Circled,
        _ => Numerals::Decimal,
    };
    let start = field(cursor, mask, SCHEME)?.unwrap_or(1).into();
    // Two further masks with their fields, of no use here.
    let mask = cursor.u32()?;
    skip_fields(cursor, mask, &[0x10_0000, 0x10_0000])?;
    let mask = cursor.u32()?;
    skip_fields(cursor, mask, &[0x1, 0x2, 0x4, 0x40, 0x20, 0x20])?;
    Some(is_numbered.then_some(Numbering { numerals, start }))
}
