//! A page's words, parted by the way in which they run. Each part is laid out as if the page were held to read it.

use std::collections::BTreeMap;

use super::drawing::Drawing;
use super::drawing::fonts::Fonts;
use super::drawing::marks::Glyph;
use super::file::annotations::LinkArea;
use super::geometry::{Bounds, Direction};
use super::rules::{self, Parallels, Rulings};
use super::words::{self, LinkFinder, Word, area_of};

/// A chart is known by far fewer.
const MAX_CURVES: usize = 256;
/// In points. A smaller curve is a tick, a bullet or a rounded corner.
const LEAST_CURVE: f32 = 14.0;

pub struct WordSheet {
    pub turn: Direction,
    pub page: Bounds,
    pub words: Vec<Word>,
    pub rules: Rulings,
    /// The bounds of the larger paths that bend or slant.
    pub curves: Vec<Bounds>,
    /// Words with a baseline outside these are running headers and footers.
    pub body_top: f32,
    pub body_bottom: f32,
}

/// The one with the most text is first.
pub fn of(drawing: Drawing, links: &[LinkArea], fonts: &Fonts) -> Vec<WordSheet> {
    let mut by_turn: BTreeMap<Direction, Vec<Glyph>> = BTreeMap::new();
    for glyphs in drawing.glyphs.chunk_by(|a, b| a.turn == b.turn) {
        let upright = glyphs.iter().map(|glyph| Glyph { origin: glyph.turn.point(glyph.origin), ..*glyph });
        by_turn.entry(glyphs[0].turn).or_default().extend(upright);
    }
    let mut by_turn = Vec::from_iter(by_turn);
    by_turn.sort_by_key(|(_, glyphs)| usize::MAX - glyphs.len());

    let lines = rules::visible_lines(drawing.page, &drawing.shapes);
    let (bars, no_bars) = (Parallels::short_ones_across(&lines), Parallels::default());
    let curves = large_curves(&drawing.shapes.curves);
    let mut sheets: Vec<WordSheet> = Vec::new();
    for (turn, glyphs) in by_turn {
        let mut sheet = WordSheet {
            turn,
            page: turn.area(drawing.page),
            words: words::of(
                glyphs,
                fonts,
                &LinkFinder::new(links, turn),
                if turn == Direction::UPRIGHT { &bars } else { &no_bars },
            ),
            rules: Rulings::default(),
            curves: Vec::new(),
            body_top: f32::MIN,
            body_bottom: f32::MAX,
        };
        if turn.is_square() {
            sheet.curves = curves.iter().map(|curve| turn.area(*curve)).collect();
            sheet.rules = Rulings::of(&lines, turn);
            sheet.mark_struck_words();
            if let Some(main) = sheets.first_mut() {
                main.take_turned_cells(&mut sheet);
            }
        }
        if !sheet.words.is_empty() {
            sheet.words.shrink_to_fit();
            sheets.push(sheet);
        }
    }
    sheets
}

/// A line may be drawn in many small pieces, each touching the last.
fn large_curves(pieces: &[Bounds]) -> Vec<Bounds> {
    let mut curves: Vec<Bounds> = Vec::new();
    for (at, piece) in pieces.iter().enumerate() {
        match curves.last_mut() {
            Some(curve) if pieces[at - 1].within(*piece).exists() => *curve = curve.with(*piece),
            _ => curves.push(*piece),
        }
    }
    curves.into_iter().filter(|curve| curve.width().max(curve.height()) > LEAST_CURVE).take(MAX_CURVES).collect()
}

impl WordSheet {
    /// A rule strikes words out if it runs through their middle, and starts and ends where they do.
    fn mark_struck_words(&mut self) {
        /// Above the baseline, as shares of the size.
        const HEIGHTS: (f32, f32) = (0.18, 0.45);
        const OVERSHOOT: f32 = 0.4;
        for run in self.words.chunk_by_mut(|a, b| a.run == b.run) {
            let (baseline, size) = (run[0].baseline, run[0].size);
            for rule in self.rules.across.between(baseline - HEIGHTS.1 * size, baseline - HEIGHTS.0 * size) {
                let start = run.partition_point(|word| word.area().middle().0 < rule.from);
                let end = run.partition_point(|word| word.area().middle().0 < rule.to).max(start);
                let struck = area_of(&run[start..end]);
                if (struck.left - rule.from).abs().max((struck.right - rule.to).abs()) < OVERSHOOT * size {
                    run[start..end].iter_mut().for_each(|word| word.is_struck = !word.is_in_a_fraction);
                }
            }
        }
    }

    /// A narrow column's heading may stand on its side. Its words become this sheet's, where its middle is.
    fn take_turned_cells(&mut self, turned: &mut Self) {
        /// From the text to its cell's sides, in sizes.
        const REACH: f32 = 4.0;
        let mut left = Vec::new();
        for run in turned.words.chunk_by(|a, b| a.run == b.run) {
            let area = self.turn.area(turned.turn.back().area(area_of(run)));
            let ((x, y), size) = (area.middle(), run[0].size);
            let reach = REACH * size;
            let Rulings { across, down } = &self.rules;
            let has_sides = down.part(x - reach, x, y) && down.part(x, x + reach, y);
            let floor = across.between(y, area.bottom + 2.0 * reach).find(|rule| rule.passes(x));
            let is_cell = has_sides && floor.is_some_and(|floor| floor.at > area.bottom - size);
            let Some(floor) = floor.filter(|_| is_cell) else {
                push_run(run.iter().cloned(), &mut left);
                continue;
            };
            let place = |word: &Word| Word { left: x, right: x, baseline: floor.at - size / 2.0, ..word.clone() };
            push_run(run.iter().map(place), &mut self.words);
        }
        turned.words = left;
    }
}

fn push_run(run: impl Iterator<Item = Word>, words: &mut Vec<Word>) {
    let start = words.len() as u32;
    words.extend((start..).zip(run).map(|(order, word)| Word { order, run: start, ..word }));
}
