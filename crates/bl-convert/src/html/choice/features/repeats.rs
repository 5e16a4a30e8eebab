//! What a page has many of: the paragraphs of a text, the posts of a thread, or the cards of a listing.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::columns::FeatureColumns;
use super::named::Named;
use crate::html::choice::tree::Tree;

/// So many elements of one shape in one parent are a series.
const SERIES: f32 = 3.0;

pub struct Repeats {
    /// For each area, how many in its parent have its shape.
    twins: Vec<f32>,
    /// For each area, the member of the longest series that it lies in, if any.
    members: Vec<Option<usize>>,
    /// For each area, a hash of the shapes that lead to it from the page's root.
    paths: Vec<u64>,
    /// For each area, the blocks that have its path.
    kin: Vec<Kin>,
    /// Of the series with the most letters outside the page's frame.
    largest_series: f32,
}

#[derive(Clone, Copy, Default)]
struct Kin {
    blocks: f32,
    letters: f32,
    in_links: f32,
    prose: f32,
    first: usize,
    last: usize,
}

impl Repeats {
    pub fn of(tree: &Tree<'_>, named: &Named) -> Self {
        let twins = twins(tree);
        let members = tree.handed_down(None, |area, outer: &Option<usize>| {
            let to_beat = outer.map_or(SERIES, |member| twins[member]);
            if tree.blocks_of(area).len() > 1 && twins[area] >= to_beat { Some(area) } else { *outer }
        });
        let series = members.iter().flatten().map(|member| tree.blocks_of(tree.wider[*member]));
        let largest_series = series.map(|blocks| named.free_letters.share(blocks)).fold(0.0, f32::max);
        let paths = tree.handed_down(0, |area, outer| FxBuildHasher.hash_one((outer, tree.outline.areas[area].shape)));
        Self { twins, members, kin: kin(tree, &paths), paths, largest_series }
    }

    /// The series' own area, and the block's path.
    pub fn place_in_a_series(&self, tree: &Tree<'_>, block: usize) -> Option<(usize, u64)> {
        let owner = tree.owners[block];
        self.members[owner].map(|member| (tree.wider[member], self.paths[owner]))
    }

    pub fn describe(&self, tree: &Tree<'_>, named: &Named, columns: &mut FeatureColumns) {
        columns.add("twins", |block| self.twins[tree.owners[block]]);
        for level in 0..3 {
            columns.add(format_args!("twins of container {level}"), |block| self.twins[tree.container(block, level)]);
        }
        let mut add_of_member = |name: &str, value: &dyn Fn(usize) -> f32| {
            columns.add(name, |block| self.members[tree.owners[block]].map_or(-1.0, value));
        };
        add_of_member("series: members", &|member| self.twins[member]);
        add_of_member("series: letters of this member", &|member| tree.letters.over(tree.blocks_of(member)));
        add_of_member("series: share of links", &|member| tree.link_share(tree.blocks_of(tree.wider[member])));
        add_of_member("series: share of the page", &|member| tree.share_of_page(tree.blocks_of(tree.wider[member])));
        // A thread's posts begin its text, but an article's comments and teasers follow that.
        let before = |member: usize| 0..tree.blocks_of(tree.wider[member]).start;
        add_of_member("series: prose before", &|member| named.free_prose.over(before(member)));
        columns.add("page: largest series", |_| self.largest_series);
        let kin = |block: usize| &self.kin[tree.owners[block]];
        columns.add("kin: blocks", |block| kin(block).blocks);
        columns.add("kin: letters a block", |block| kin(block).letters / kin(block).blocks);
        columns.add("kin: share of links", |block| kin(block).in_links / (kin(block).letters + 1.0));
        columns.add("kin: share of the page's prose", |block| kin(block).prose / (tree.prose.total() + 1.0));
        columns.add("kin: share of the page's letters", |block| kin(block).letters / (tree.letters.total() + 1.0));
        columns.add("kin: prose before", |block| named.free_prose.over(0..kin(block).first));
        columns.add("kin: share of prose before", |block| named.free_prose.share(0..kin(block).first));
        columns.add("kin: spread", |block| tree.share_of_page(kin(block).first..kin(block).last + 1));
    }
}

fn twins(tree: &Tree<'_>) -> Vec<f32> {
    let key = |area: usize| (tree.parents[area], tree.outline.areas[area].shape);
    let mut counts = FxHashMap::<_, f32>::default();
    for area in 0..tree.area_count() {
        *counts.entry(key(area)).or_default() += 1.0;
    }
    // An element that only wraps another is repeated with it.
    tree.handed_down(1.0, |area, outer: &f32| {
        let is_wrapped = tree.blocks_of(area) == tree.blocks_of(tree.parents[area]);
        if is_wrapped { *outer } else { counts[&key(area)] }
    })
}

fn kin(tree: &Tree<'_>, paths: &[u64]) -> Vec<Kin> {
    let mut by_path = FxHashMap::<u64, Kin>::default();
    for (block, owner) in tree.owners.iter().enumerate() {
        let kin = by_path.entry(paths[*owner]).or_insert(Kin { first: block, ..Kin::default() });
        kin.blocks += 1.0;
        kin.letters += tree.letters.at(block);
        kin.in_links += tree.in_links.at(block);
        kin.prose += tree.prose.at(block);
        kin.last = block;
    }
    paths.iter().map(|path| by_path.get(path).copied().unwrap_or_default()).collect()
}
