//! Where a block lies from the places at which a page's text is likely to be.

use std::ops::Range;

use super::columns::FeatureColumns;
use super::named::Named;
use super::text::TextFigures;
use crate::html::choice::tree::{Sums, Tree};

pub struct Landmarks {
    all: [Landmark; 3],
    /// Of the blocks that the page's description is taken from.
    described: Sums,
    headline_score: f32,
}

struct Landmark {
    name: &'static str,
    blocks: Range<usize>,
    area: usize,
    /// For each area, the innermost one that holds both it and the landmark.
    meeting: Vec<usize>,
}

impl Landmarks {
    pub fn of(tree: &Tree<'_>, texts: &TextFigures, named: &Named) -> Self {
        let (headline, headline_score) = best((0..tree.block_count()).map(|at| as_a_headline(tree, texts, named, at)));
        let densest = densest_area(tree, named);
        let richest = richest_area(tree, named);
        let all = [
            Landmark::at("headline", headline..headline + 1, tree.owners[headline], tree),
            Landmark::at("densest area", tree.blocks_of(densest), densest, tree),
            Landmark::at("richest area", tree.blocks_of(richest), richest, tree),
        ];
        Self { all, described: Sums::of(texts.each.iter().map(|text| text.is_in_description.into())), headline_score }
    }

    pub fn headline(&self) -> usize {
        let [headline, ..] = &self.all;
        headline.blocks.start
    }

    pub fn describe(&self, tree: &Tree<'_>, named: &Named, columns: &mut FeatureColumns) {
        columns.add("share of prose before", |block| named.free_prose.share(0..block));
        columns.add("share of letters before", |block| named.free_letters.share(0..block));
        columns.add("page: headline", |_| self.headline_score);
        for level in 0..2 {
            let blocks = |block: usize| tree.blocks_of(tree.container(block, level));
            columns.add(format_args!("container {level}: is described"), |block| self.described.over(blocks(block)));
        }
        for landmark in &self.all {
            landmark.describe(tree, named, columns);
        }
        let [headline, densest, richest] = &self.all;
        for area in [densest, richest] {
            let name = area.name;
            columns.add(format_args!("page: {name}'s prose"), |_| named.free_prose.share(area.blocks.clone()));
            columns.add(format_args!("page: {name}'s letters"), |_| named.free_letters.share(area.blocks.clone()));
            columns.add(format_args!("page: {name} from the headline"), |_| headline.blocks_to(area.blocks.start));
        }
    }
}

impl Landmark {
    fn at(name: &'static str, blocks: Range<usize>, area: usize, tree: &Tree<'_>) -> Self {
        let holds_it = |other: usize| {
            let around = tree.blocks_of(other);
            around.start <= blocks.start && blocks.end <= around.end
        };
        let meeting = tree.handed_down(0, |other, outer| if holds_it(other) { other } else { *outer });
        Self { name, blocks, area, meeting }
    }

    /// Below zero before it, and zero within it.
    fn blocks_to(&self, block: usize) -> f32 {
        block as f32 - block.clamp(self.blocks.start, self.blocks.end - 1) as f32
    }

    fn between(&self, block: usize) -> Range<usize> {
        if block < self.blocks.start { block + 1..self.blocks.start } else { self.blocks.end.min(block)..block }
    }

    fn describe(&self, tree: &Tree<'_>, named: &Named, columns: &mut FeatureColumns) {
        let mut add = |name: &str, value: &dyn Fn(usize) -> f32| {
            columns.add(format_args!("{}: {name}", self.name), value);
        };
        let meeting = |block: usize| self.meeting[tree.owners[block]];
        let depth = |area: usize| tree.depths[area] as f32;
        add("blocks away", &|block| self.blocks_to(block));
        add("prose between", &|block| named.free_prose.share(self.between(block)));
        add("links between", &|block| tree.in_links.over(self.between(block)));
        add("levels up to meet", &|block| depth(self.area) - depth(meeting(block)));
        add("levels down from there", &|block| depth(tree.owners[block]) - depth(meeting(block)));
        add("share of the page there", &|block| tree.letters.share(tree.blocks_of(meeting(block))));
    }
}

/// The place and the value of the first of the highest.
fn best(scores: impl Iterator<Item = f32>) -> (usize, f32) {
    scores.enumerate().fold((0, f32::MIN), |best, next| if next.1 > best.1 { next } else { best })
}

fn as_a_headline(tree: &Tree<'_>, texts: &TextFigures, named: &Named, block: usize) -> f32 {
    let by_level = match tree.entry(block).block.heading_level() {
        Some(1) => 0.6,
        Some(_) => 0.2,
        None => 0.0,
    };
    let against = 0.3 * tree.link_share(block..block + 1) + 0.4 * f32::from(named.is_framed(block));
    texts.each[block].share_of_title + by_level - against
}

/// The area that has the most prose as its own children, and some as theirs.
fn densest_area(tree: &Tree<'_>, named: &Named) -> usize {
    let mut prose = vec![0.0; tree.area_count()];
    for block in 0..tree.block_count() {
        let weight = if named.is_in_comments(tree, block) { 0.2 } else { 1.0 };
        prose[tree.container(block, 0)] += weight * named.free_prose.at(block);
        prose[tree.container(block, 1)] += weight * named.free_prose.at(block) / 2.0;
    }
    best(prose.into_iter()).0
}

/// The area that has the most prose and the least else.
fn richest_area(tree: &Tree<'_>, named: &Named) -> usize {
    let worth = Sums::of((0..tree.block_count()).map(|block| match tree.prose.at(block) {
        _ if named.is_framed(block) => -0.3 * tree.letters.at(block),
        _ if named.is_in_comments(tree, block) => -1.0,
        0.0 => -0.5 * tree.in_links.at(block) - 2.0,
        prose => prose,
    }));
    best((0..tree.area_count()).map(|area| worth.over(tree.blocks_of(area)))).0
}
