//! Text that is drawn twice or more, for bold, an outline or a shadow.

use rustc_hash::FxHashMap;

use super::marks::Glyph;

/// A glyph is a copy of one that starts within this share of their size.
const OFFSET: f32 = 0.12;
/// The side of the squares by which glyphs are looked up, in points.
const SQUARE: f32 = 3.0;

/// Leaves out each run whose letters are all drawn already.
pub fn remove(glyphs: &mut Vec<Glyph>) {
    let runs = || glyphs.chunk_by(|a, b| a.step == b.step);
    // Few pages have any, and the first glyphs of the runs show which.
    let mut starts = DrawnGlyphs::default();
    let starts_again = |run: &[Glyph]| {
        let is_copy = starts.original_of(&run[0]).is_some();
        starts.add(&run[0], 0);
        is_copy
    };
    if !runs().any(starts_again) {
        return;
    }
    let mut drawn = DrawnGlyphs::default();
    let mut kept: Vec<Glyph> = Vec::new();
    for run in runs() {
        let letters = run.iter().filter(|glyph| glyph.letter != ' ' || run.len() == 1);
        match letters.map(|glyph| drawn.original_of(glyph)).collect::<Option<Vec<_>>>() {
            Some(originals) if !originals.is_empty() => {
                originals.into_iter().for_each(|original| kept[original].is_thickened = true)
            }
            _ => {
                for glyph in run {
                    drawn.add(glyph, kept.len());
                    kept.push(*glyph);
                }
            }
        }
    }
    *glyphs = kept;
}

/// Glyphs by their letter and the square in which they start.
#[derive(Default)]
struct DrawnGlyphs(FxHashMap<(char, i32, i32), Original>);

struct Original {
    origin: (f32, f32),
    number: usize,
}

impl DrawnGlyphs {
    fn add(&mut self, glyph: &Glyph, number: usize) {
        let (x, y) = glyph.origin;
        self.0.insert((glyph.letter, square(x), square(y)), Original { origin: (x, y), number });
    }

    fn original_of(&self, glyph: &Glyph) -> Option<usize> {
        let (x, y) = glyph.origin;
        let reach = (OFFSET * glyph.size).min(glyph.width / 2.0).min(SQUARE);
        let squares = |at: f32| square(at - reach)..=square(at + reach);
        let mut near =
            squares(x).flat_map(|column| squares(y).filter_map(move |row| self.0.get(&(glyph.letter, column, row))));
        let original = near.find(|other| (other.origin.0 - x).abs().max((other.origin.1 - y).abs()) <= reach)?;
        Some(original.number)
    }
}

fn square(at: f32) -> i32 {
    (at / SQUARE).floor() as i32
}
