//! The blocks before and after a block.

use std::ops::Range;

use super::columns::FeatureColumns;
use super::text::TextFigures;
use crate::html::choice::tree::Tree;

pub fn describe(tree: &Tree<'_>, texts: &TextFigures, columns: &mut FeatureColumns) {
    let count = tree.block_count();
    let around = |block: usize, steps: &Range<isize>| {
        block.saturating_add_signed(steps.start).min(count)..block.saturating_add_signed(steps.end).min(count)
    };
    for steps in [-1..0, 1..2] {
        columns.add(format_args!("letters at {steps:?}"), |block| tree.letters.over(around(block, &steps)));
        columns.add(format_args!("share of links at {steps:?}"), |block| tree.link_share(around(block, &steps)));
    }
    for steps in [-6..0, 1..7, -20..21] {
        columns.add(format_args!("prose at {steps:?}"), |block| tree.prose.over(around(block, &steps)));
        columns.add(format_args!("share of links at {steps:?}"), |block| tree.link_share(around(block, &steps)));
    }
    columns.add("controls nearby", |block| texts.controls.over(around(block, &(-1..4))));
    columns.add("pictures nearby", |block| texts.pictures.over(around(block, &(-2..3))));
    columns.add("code nearby", |block| texts.code.over(around(block, &(-8..9))));
    let depth = |block: usize| tree.depths[tree.container(block, 0)] as f32;
    for step in [-1, 1] {
        let beside = |block: usize| block.saturating_add_signed(step).min(count - 1);
        columns.add(format_args!("kind at {step}"), |block| texts.each[beside(block)].kind);
        columns.add(format_args!("depth at {step}"), |block| depth(beside(block)) - depth(block));
    }
}
