//! Finds the link at a point, in a time that does not grow with the number of links.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use url::Url;

use crate::pdf::file::annotations::LinkArea;
use crate::pdf::geometry::{Bounds, Direction};

/// The page is cut into bands of this height, in points.
const BAND: f32 = 8.0;
const MAX_IN_A_BAND: usize = 64;
/// A taller link covers a picture or a whole page, and is not its words'.
const MAX_HEIGHT: f32 = 160.0;

pub struct LinkFinder {
    bands: FxHashMap<i32, Vec<(Bounds, Rc<Url>)>>,
}

impl LinkFinder {
    pub fn new(links: &[LinkArea], turn: Direction) -> Self {
        let mut bands: FxHashMap<i32, Vec<_>> = FxHashMap::default();
        for link in links.iter().filter(|_| turn.is_square()) {
            let area = turn.area(link.area);
            for number in (band(area.top)..=band(area.bottom)).take_while(|_| area.height() <= MAX_HEIGHT) {
                let links = bands.entry(number).or_default();
                if links.len() < MAX_IN_A_BAND {
                    links.push((area, Rc::clone(&link.target)));
                }
            }
        }
        Self { bands }
    }

    pub fn at(&self, point: (f32, f32)) -> Option<&Rc<Url>> {
        let (_, target) = self.bands.get(&band(point.1))?.iter().find(|(area, _)| area.contains(point))?;
        Some(target)
    }
}

fn band(y: f32) -> i32 {
    (y / BAND) as i32
}
