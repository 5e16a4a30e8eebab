//! Gives each block of a page its part.
//!
//! `features` describes each block in numbers, `model` gives the odds that it is main text, and `declared` corrects them.
//! `regions` turns those into stretches, and `holes` completes these. `comments` then parts the rest. `training/` at
//! the project's root makes the model.

mod comments;
mod declared;
mod features;
mod holes;
mod model;
mod regions;
mod tree;

use bl_types::Part;

pub use self::features::FeatureColumns;
use self::features::Features;
pub use self::model::Model;
use self::tree::Tree;
use crate::html::outline::Outline;
use crate::html::survey::Survey;

/// The features of so many blocks fit a processor's cache.
const BLOCKS_AT_ONCE: usize = 512;

/// Each has one for each block.
#[derive(Default)]
pub struct ChosenParts {
    pub parts: Vec<Part>,
    /// Whether it lies in a menu, a footer, a dialog or the like.
    pub in_frame: Vec<bool>,
}

pub fn parts(outline: &Outline, survey: &Survey<'_>, model: Model<'_>) -> ChosenParts {
    if outline.entries.is_empty() {
        return ChosenParts::default();
    }
    let tree = Tree::of(outline);
    let features = Features::of(&tree, survey);
    let mut log_odds = Vec::new();
    for start in (0..tree.block_count()).step_by(BLOCKS_AT_ONCE) {
        let mut columns = FeatureColumns::for_blocks(start..tree.block_count().min(start + BLOCKS_AT_ONCE));
        features.fill(&mut columns);
        log_odds.extend(model.log_odds(&columns));
    }
    declared::lower_odds(&tree, &features, &mut log_odds);
    let mut is_main = regions::main_text(&tree, &log_odds, |block| features.is_framed(block));
    holes::fill(&tree, &features, &log_odds, &mut is_main);
    let is_comment = comments::among_the_rest(&tree, &is_main, |block| features.is_framed(block));
    let part = |block: usize| match (is_main[block], is_comment[block]) {
        (true, _) => Part::Main,
        (_, true) => Part::Comments,
        _ => Part::Other,
    };
    let blocks = || 0..tree.block_count();
    ChosenParts {
        parts: blocks().map(part).collect(),
        in_frame: blocks().map(|block| features.is_framed(block)).collect(),
    }
}

/// Of all its blocks at once, with their names.
pub fn named_features(outline: &Outline, survey: &Survey<'_>) -> FeatureColumns {
    let mut columns = FeatureColumns::for_blocks(0..outline.entries.len());
    columns.names = Some(Vec::new());
    if !outline.entries.is_empty() {
        Features::of(&Tree::of(outline), survey).fill(&mut columns);
    }
    columns
}
