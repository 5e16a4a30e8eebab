//! How a page's areas lie in each other, and how much text any run of its blocks has.

use std::ops::Range;

use bl_document::Content;

use crate::html::names::{Name, Names};
use crate::html::outline::{Entry, Outline};

/// A block with this many letters outside its links is prose.
const PROSE_LETTERS: usize = 60;

pub struct Tree<'a> {
    pub outline: &'a Outline,
    /// For each area. An outermost one is its own parent.
    pub parents: Vec<usize>,
    /// For each area, the nearest one around it that has more blocks.
    pub wider: Vec<usize>,
    /// For each area, how many such ones are around it.
    pub depths: Vec<usize>,
    /// For each block, the innermost area that holds it.
    pub owners: Vec<usize>,
    pub letters: Sums,
    pub in_links: Sums,
    pub prose: Sums,
}

impl<'a> Tree<'a> {
    /// The outline's last area must hold all its blocks.
    pub fn of(outline: &'a Outline) -> Self {
        let areas = &outline.areas;
        let root = areas.len() - 1;
        let mut tree = Self {
            outline,
            parents: vec![root; areas.len()],
            wider: vec![root; areas.len()],
            depths: vec![0; areas.len()],
            owners: vec![root; outline.entries.len()],
            letters: Sums::of(outline.entries.iter().map(|entry| entry.size.letters as f32)),
            in_links: Sums::of(outline.entries.iter().map(|entry| entry.size.in_links as f32)),
            prose: Sums::of(outline.entries.iter().map(prose_letters)),
        };
        // This goes through the page from its end, so an area is met just after the one around it or behind it.
        let mut open = vec![root];
        let mut unmet = root;
        for block in (0..outline.entries.len()).rev() {
            while open.pop_if(|area| areas[*area].entries.start > block).is_some() {}
            while unmet > 0 && areas[unmet - 1].entries.end > block {
                unmet -= 1;
                tree.place(unmet, open.last().copied().unwrap_or(root));
                open.push(unmet);
            }
            tree.owners[block] = open.last().copied().unwrap_or(root);
        }
        tree
    }

    fn place(&mut self, area: usize, parent: usize) {
        let is_narrower = self.blocks_of(area).len() < self.blocks_of(parent).len();
        self.parents[area] = parent;
        self.wider[area] = if is_narrower { parent } else { self.wider[parent] };
        self.depths[area] = self.depths[parent] + usize::from(is_narrower);
    }

    pub fn block_count(&self) -> usize {
        self.owners.len()
    }

    pub fn area_count(&self) -> usize {
        self.parents.len()
    }

    pub fn entry(&self, block: usize) -> &Entry {
        &self.outline.entries[block]
    }

    pub fn is_code(&self, block: usize) -> bool {
        matches!(self.entry(block).block.content, Content::Code { .. } | Content::Formula(_))
    }

    pub fn is_a_label(&self, block: usize) -> bool {
        matches!(self.entry(block).block.content, Content::Heading { .. } | Content::Term(_))
    }

    /// For each block, whether it lies in an element with one of these names.
    pub fn within(&self, names: Names) -> Vec<bool> {
        let areas = self.handed_down(false, |area, outer| *outer || self.outline.areas[area].names.meets(names));
        self.owners.iter().map(|owner| areas[*owner]).collect()
    }

    /// The share of the page that the largest element with this name has.
    pub fn share_of_largest(&self, name: Name) -> f32 {
        let named = self.outline.areas.iter().filter(|area| area.names.has(name));
        named.map(|area| self.share_of_page(area.entries.clone())).fold(0.0, f32::max)
    }

    pub fn blocks_of(&self, area: usize) -> Range<usize> {
        self.outline.areas[area].entries.clone()
    }

    /// The nearest area that holds another block too, or with `steps` the one that many wider.
    pub fn container(&self, block: usize, steps: usize) -> usize {
        let owner = self.owners[block];
        let first = if self.blocks_of(owner).len() > 1 { owner } else { self.wider[owner] };
        (0..steps).fold(first, |area, _| self.wider[area])
    }

    /// For each area, what `inherit` makes of it and of its parent's value.
    pub fn handed_down<T: Clone>(&self, outermost: T, mut inherit: impl FnMut(usize, &T) -> T) -> Vec<T> {
        let mut values = vec![outermost; self.area_count()];
        for area in (0..self.area_count()).rev() {
            values[area] = inherit(area, &values[self.parents[area]]);
        }
        values
    }

    /// From 0 to 1. Prose counts most, but a listing may have none.
    pub fn share_of_page(&self, blocks: Range<usize>) -> f32 {
        let weight = |blocks: Range<usize>| self.prose.over(blocks.clone()) + 0.2 * self.letters.over(blocks);
        weight(blocks) / (weight(0..self.block_count()) + 1.0)
    }

    pub fn link_share(&self, blocks: Range<usize>) -> f32 {
        self.in_links.over(blocks.clone()) / (self.letters.over(blocks) + 1.0)
    }
}

pub fn prose_letters(entry: &Entry) -> f32 {
    let own = entry.size.letters - entry.size.in_links;
    if own >= PROSE_LETTERS && own > entry.size.in_links { own as f32 } else { 0.0 }
}

/// Adds up a figure over any run of blocks at once.
pub struct Sums(Vec<f64>);

impl Sums {
    pub fn of(figures: impl Iterator<Item = f32>) -> Self {
        let mut sums = vec![0.0];
        for figure in figures {
            sums.push(sums[sums.len() - 1] + f64::from(figure));
        }
        Self(sums)
    }

    pub fn over(&self, blocks: Range<usize>) -> f32 {
        (self.0[blocks.end] - self.0[blocks.start]) as f32
    }

    pub fn at(&self, block: usize) -> f32 {
        self.over(block..block + 1)
    }

    pub fn total(&self) -> f32 {
        self.0[self.0.len() - 1] as f32
    }

    /// From 0 to 1.
    pub fn share(&self, blocks: Range<usize>) -> f32 {
        self.over(blocks) / (self.total() + 1.0)
    }
}
