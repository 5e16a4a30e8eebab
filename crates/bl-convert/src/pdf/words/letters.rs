//! Letters that are drawn apart from their words: under a separate accent, or as a chapter's large initial.

use unicode_normalization::char::compose;

use crate::pdf::drawing::marks::Glyph;

/// TeX draws "é" as an accent and a letter, in either order.
pub fn join_accents(glyphs: &mut Vec<Glyph>) {
    glyphs.dedup_by(|next, kept| {
        let Some(joined) = accented(kept, next).or_else(|| accented(next, kept)) else { return false };
        *kept = joined;
        true
    });
}

fn accented(letter: &Glyph, accent: &Glyph) -> Option<Glyph> {
    let mark = match accent.letter {
        '`' | 'ˋ' => '\u{300}',
        '´' | 'ˊ' => '\u{301}',
        'ˆ' | '^' => '\u{302}',
        '˜' | '~' => '\u{303}',
        '¯' | 'ˉ' => '\u{304}',
        '˘' => '\u{306}',
        '˙' => '\u{307}',
        '¨' => '\u{308}',
        '˚' => '\u{30a}',
        '˝' => '\u{30b}',
        'ˇ' => '\u{30c}',
        '¸' => '\u{327}',
        '˛' => '\u{328}',
        // The stroke through "≠".
        '\u{338}' if letter.letter == '=' => return Some(Glyph { letter: '≠', ..*letter }),
        _ => return None,
    };
    let (x, y) = accent.origin;
    let is_over = (0.0..letter.width).contains(&(x + accent.width / 2.0 - letter.origin.0));
    if !is_over || (y - letter.origin.1).abs() > letter.size / 2.0 {
        return None;
    }
    let base = if letter.letter == 'ı' { 'i' } else { letter.letter };
    Some(Glyph { letter: compose(base, mark)?, ..*letter })
}

/// An initial that is several lines tall belongs to the first of them.
pub fn shrink_initials(glyphs: &mut [Glyph]) {
    const LEAST_TIMES_LARGER: f32 = 1.9;
    for at in 1..glyphs.len() {
        let (initial, next) = (glyphs[at - 1], glyphs[at]);
        if initial.size < LEAST_TIMES_LARGER * next.size
            || !initial.letter.is_uppercase()
            || !next.letter.is_alphabetic()
        {
            continue;
        }
        let is_alone = at == 1 || glyphs[at - 2].size != initial.size;
        let is_beside = (next.origin.0 - initial.origin.0 - initial.width).abs() < next.size;
        let is_at_its_top = (next.size / 2.0..initial.size).contains(&(initial.origin.1 - next.origin.1));
        if is_alone && is_beside && is_at_its_top {
            let width = next.origin.0 - initial.origin.0;
            glyphs[at - 1] = Glyph { letter: initial.letter, origin: (initial.origin.0, next.origin.1), width, ..next };
        }
    }
}
