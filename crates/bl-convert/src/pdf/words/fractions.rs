//! Fractions, put on one line as "1/2" or "(a+b)/c", so that their two parts are not read as one number.

use crate::pdf::drawing::marks::{FLATTENED, Glyph};
use crate::pdf::rules::{Parallels, Ruling};

/// In each part.
const MAX_GLYPHS: usize = 60;
/// Distances are in sizes. A part's baseline is no further from the bar.
const REACH: f32 = 1.5;
/// The bar is this far above the baseline of the text beside it.
const AXIS: f32 = 0.26;
const SLACK: f32 = 0.3;

pub fn flatten(glyphs: &mut Vec<Glyph>, bars: &Parallels) {
    if bars.0.is_empty() {
        return;
    }
    let mut done: Vec<Glyph> = Vec::with_capacity(glyphs.len());
    let mut at = 0;
    while let Some(glyph) = glyphs.get(at) {
        let above = done.last().filter(|last| glyph.origin.1 - last.origin.1 > glyph.size / 2.0);
        let is_under_both =
            |bar: &&Ruling| bar.passes(middle(glyph)) && above.is_some_and(|above| bar.passes(middle(above)));
        let bar = above.and_then(|above| bars.between(above.origin.1, glyph.origin.1).find(is_under_both));
        at += bar.and_then(|bar| replace(&mut done, &glyphs[at..], bar)).unwrap_or_else(|| {
            done.push(*glyph);
            1
        });
    }
    *glyphs = done;
}

fn middle(glyph: &Glyph) -> f32 {
    glyph.origin.0 + glyph.width / 2.0
}

/// `before` ends with what is over the bar, and `after` starts with what is under it. Gives how many of `after` it took.
fn replace(before: &mut Vec<Glyph>, after: &[Glyph], bar: &Ruling) -> Option<usize> {
    let is_at = |glyph: &&Glyph, way: f32| {
        bar.passes(middle(glyph)) && (0.0..REACH * glyph.size).contains(&(way * (glyph.origin.1 - bar.at)))
    };
    let start = before.len() - before.iter().rev().take(MAX_GLYPHS).take_while(|glyph| is_at(glyph, -1.0)).count();
    let taken = after.iter().take(MAX_GLYPHS).take_while(|glyph| is_at(glyph, 1.0)).count();
    let (over, under) = (&before[start..], &after[..taken]);

    // An underlined word or a table's cell has nothing on the line of its rule.
    let is_beside = |glyph: &&Glyph| {
        let gap = (bar.from - glyph.origin.0 - glyph.width).max(glyph.origin.0 - bar.to);
        (glyph.origin.1 - AXIS * glyph.size - bar.at).abs() < glyph.size / 8.0
            && (-SLACK..1.0).contains(&(gap / glyph.size))
    };
    let line = *before[..start].last().into_iter().chain(after.get(taken)).find(is_beside)?;
    let least_margin = margin(over, bar)?.min(margin(under, bar)?);
    if least_margin > SLACK * line.size {
        return None;
    }
    let sign = |letter: char| Glyph { letter, width: line.size / 4.0, ..line };
    let mut flat = vec![sign(' ')];
    add_part(over, sign, &mut flat);
    flat.push(sign('/'));
    add_part(under, sign, &mut flat);
    flat.push(sign(' '));

    // All is squeezed into the bar's length, less the room that makes its spaces count.
    let room = (line.size / 10.0).min(bar.length() / 4.0);
    let width = (bar.length() - 2.0 * room) / flat.len() as f32;
    before.truncate(start);
    for (place, glyph) in flat.into_iter().enumerate() {
        before.push(Glyph {
            origin: (bar.from + room + width * place as f32, glyph.origin.1),
            width,
            step: FLATTENED,
            ..glyph
        });
    }
    Some(taken)
}

/// The room at each side of a part. `None` unless it is centred on the bar.
fn margin(part: &[Glyph], bar: &Ruling) -> Option<f32> {
    let (first, last) = (part.first()?, part.last()?);
    let (left, right) = (first.origin.0 - bar.from, bar.to - last.origin.0 - last.width);
    ((left - right).abs() < SLACK * first.size).then_some(left)
}

/// `sign` gives a glyph on the line. Exponents keep their height and size, in proportion.
fn add_part(part: &[Glyph], sign: impl Fn(char) -> Glyph, flat: &mut Vec<Glyph>) {
    let base = part.iter().fold(part[0], |base, glyph| if glyph.size > base.size { *glyph } else { base });
    let line = sign(' ');
    let is_one_term = part.len() == 1 || part.iter().all(|glyph| glyph.letter.is_numeric() && glyph.size == base.size);
    flat.extend((!is_one_term).then(|| sign('(')));
    for glyph in part {
        let origin = (0.0, line.origin.1 + glyph.origin.1 - base.origin.1);
        flat.push(Glyph { origin, size: line.size * glyph.size / base.size, ..*glyph });
    }
    flat.extend((!is_one_term).then(|| sign(')')));
}
