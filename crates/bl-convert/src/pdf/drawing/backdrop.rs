//! Finds the patches at a point, in a time that does not grow with their number.

use super::marks::{Ink, PAPER, Patch, PatchKind};
use crate::pdf::geometry::Bounds;

/// The page is cut into this many tiles each way.
const TILES: usize = 16;
/// Only the topmost patches of a tile are looked at.
const MAX_DEPTH: usize = 256;

pub struct Backdrop<'a> {
    page: Bounds,
    patches: &'a [Patch],
    /// The patches that touch each tile, from the bottom up. Empty if the page has none.
    tiles: Vec<Vec<u32>>,
}

impl<'a> Backdrop<'a> {
    pub fn new(page: Bounds, patches: &'a [Patch]) -> Self {
        let tiles = vec![Vec::new(); if patches.is_empty() { 0 } else { TILES * TILES }];
        let mut backdrop = Self { page, patches, tiles };
        for (number, patch) in (0..).zip(patches) {
            let (left, top) = backdrop.tile_at((patch.area.left, patch.area.top));
            let (right, bottom) = backdrop.tile_at((patch.area.right, patch.area.bottom));
            for row in top..=bottom {
                for tile in &mut backdrop.tiles[row * TILES + left..=row * TILES + right] {
                    if tile.len() == 2 * MAX_DEPTH {
                        tile.drain(..MAX_DEPTH);
                    }
                    tile.push(number);
                }
            }
        }
        backdrop
    }

    fn tile_at(&self, (x, y): (f32, f32)) -> (usize, usize) {
        let tile = |share: f32| ((share * TILES as f32) as usize).min(TILES - 1);
        (tile(x / self.page.width()), tile(y / self.page.height()))
    }

    fn tile(&self, point: (f32, f32)) -> &[u32] {
        let (column, row) = self.tile_at(point);
        self.tiles.get(row * TILES + column).map_or(&[], Vec::as_slice)
    }

    /// From the top down.
    pub fn at(&self, point: (f32, f32)) -> impl Iterator<Item = &'a Patch> {
        let patches = self.tile(point).iter().rev().take(MAX_DEPTH).map(|number| &self.patches[*number as usize]);
        patches.filter(move |patch| patch.area.contains(point))
    }

    /// What lies below all that [`Self::at`] gives.
    pub fn lowest_ink(&self, point: (f32, f32)) -> Ink {
        if self.tile(point).len() > MAX_DEPTH { Ink::Mixed } else { Ink::Plain(PAPER) }
    }

    /// The ink of the topmost box here, beside a line that runs across the page or down it. A line that only crosses that
    /// one is no shade.
    pub fn shade_at(&self, point: (f32, f32), runs_across: bool) -> Ink {
        let is_shade = |patch: &&Patch| match patch.kind {
            PatchKind::Solid | PatchKind::Tint => true,
            PatchKind::Sliver => (patch.area.width() > patch.area.height()) == runs_across,
            PatchKind::Figure | PatchKind::Picture => false,
        };
        self.at(point).find(is_shade).map_or(Ink::Plain(PAPER), |patch| patch.ink)
    }
}
