//! The order in which a page's parts are read.
//!
//! The order of drawing is nearly always right, and knows what no geometry can. So it stands, except where it plainly is
//! not: a part is read after those above it, and after a column of text beside it.

use super::geometry::Bounds;

/// Each is compared with each. A page with more is a map or a chart, and keeps the order of drawing.
const MAX_PARTS: usize = 300;
/// In points. Parts may overlap by this, and still be one above the other.
const SLACK: f32 = 2.0;

pub struct Extent {
    pub area: Bounds,
    pub words: usize,
    /// It is several full lines of text.
    pub is_column: bool,
    pub runs_leftwards: bool,
}

/// The places of `parts`, which are in the order of drawing.
pub fn reading_order(parts: &[Extent]) -> Vec<usize> {
    if parts.len() > MAX_PARTS {
        return (0..parts.len()).collect();
    }
    let mut reading = ReadingOrder { parts, is_begun: vec![false; parts.len()], order: Vec::new() };
    for (at, part) in parts.iter().enumerate() {
        // A footer that is drawn first waits for the body, while a title that is drawn last is fetched.
        let drawn_later = reading.unread_before(at).filter(|other| *other > at);
        if drawn_later.map(|other| parts[other].words).sum::<usize>() <= part.words {
            reading.read(at);
        }
    }
    for at in 0..parts.len() {
        reading.read(at);
    }
    reading.order
}

struct ReadingOrder<'p> {
    parts: &'p [Extent],
    is_begun: Vec<bool>,
    order: Vec<usize>,
}

impl ReadingOrder<'_> {
    fn unread_before(&self, at: usize) -> impl Iterator<Item = usize> {
        (0..self.parts.len()).filter(move |other| {
            !self.is_begun[*other] && *other != at && comes_before(&self.parts[*other], &self.parts[at])
        })
    }

    fn read(&mut self, at: usize) {
        if std::mem::replace(&mut self.is_begun[at], true) {
            return;
        }
        for earlier in Vec::from_iter(self.unread_before(at)) {
            self.read(earlier);
        }
        self.order.push(at);
    }
}

fn comes_before(first: &Extent, second: &Extent) -> bool {
    let shared = first.area.within(second.area);
    if shared.width() > SLACK {
        return first.area.bottom < second.area.top + SLACK;
    }
    let are_side_by_side = shared.height() > first.area.height().min(second.area.height()) / 2.0;
    let are_alike = first.area.width().min(second.area.width()) > 0.7 * first.area.width().max(second.area.width());
    let is_left = first.area.left < second.area.left;
    first.is_column
        && second.is_column
        && are_side_by_side
        && are_alike
        && is_left != (first.runs_leftwards && second.runs_leftwards)
}
