//! Whether a space stands between two letters. Many files draw none, and only leave room. Gaps are shares of the size.

use crate::pdf::drawing::marks::Glyph;
use crate::pdf::geometry::quantile;
use crate::pdf::signs::is_wide;

/// Kerning is narrower, and the tightest justified space is wider.
pub const LEAST_SPACE: f32 = 0.14;
/// Words that overlap by more are two texts, one over the other.
pub const OVERLAP: f32 = 0.5;
/// Justifying a Chinese line parts its characters by less.
const LEAST_CHINESE_SPACE: f32 = 0.7;

#[derive(Clone, Copy, Default)]
pub struct SpaceEvidence {
    pub is_drawn: bool,
    /// The page draws its spaces, so mere room is less likely to be one.
    pub others_are_drawn: bool,
    /// The room between all letters here.
    pub tracking: f32,
}

pub fn stands_between(before: char, after: char, gap: f32, evidence: SpaceEvidence) -> bool {
    if !is_wide(before) && !is_wide(after) {
        return evidence.is_drawn || gap > LEAST_SPACE + evidence.tracking;
    }
    let is_chinese = |c: char| is_wide(c) || "“”‘’…—·".contains(c);
    let is_wide_sign = |c: char| is_wide(c) && !c.is_alphanumeric();
    if is_chinese(before) && is_chinese(after) || is_wide_sign(before) || is_wide_sign(after) {
        return gap > LEAST_CHINESE_SPACE || evidence.is_drawn && gap > 1.5 * LEAST_SPACE;
    }
    // Word processors leave a little room around Latin letters, where the writer typed none.
    evidence.is_drawn || gap > if evidence.others_are_drawn { LEAST_CHINESE_SPACE } else { LEAST_SPACE }
}

/// A space that takes no room is only a fault of the program that wrote the file.
pub fn takes_room(before: &Glyph, space: &Glyph, after: &Glyph) -> bool {
    const LEAST_ROOM: f32 = 0.04;
    let follows_the_letter = space.origin.0 > before.origin.0 + before.width / 2.0;
    gap(before, after) > LEAST_ROOM || follows_the_letter && after.origin.0 - space.origin.0 > LEAST_SPACE * space.size
}

pub fn gap(before: &Glyph, after: &Glyph) -> f32 {
    let (smaller, larger) = (before.size.min(after.size), before.size.max(after.size));
    // The space beside much larger text may be of the smaller size.
    (after.origin.0 - before.origin.0 - before.width) / larger.min(1.6 * smaller).max(f32::EPSILON)
}

/// The room between the letters of a heading that is s p a c e d, and 0 for other text.
pub fn tracking(glyphs: &[Glyph], spaces_are_drawn: bool) -> f32 {
    const SAMPLE: usize = 12;
    const LEAST_PAIRS: usize = 3;
    const LEAST: f32 = 0.06;
    // Where spaces are not drawn, wider gaps are those of "a b c".
    let most = if spaces_are_drawn { 0.5 } else { 0.21 };
    let is_letter = |glyph: &Glyph| glyph.letter.is_alphabetic() && !is_wide(glyph.letter);
    let pairs = glyphs.windows(2).filter(|pair| pair.iter().all(is_letter));
    let gaps = pairs.map(|pair| gap(&pair[0], &pair[1])).take(SAMPLE);
    if gaps.clone().filter(|gap| *gap > LEAST).count() < LEAST_PAIRS {
        return 0.0;
    }
    quantile(gaps, 0.25).filter(|gap| (LEAST..most).contains(gap)).unwrap_or_default()
}
