//! Fills the holes that would change what the main text says.

use rustc_hash::FxHashMap;

use super::features::Features;
use super::tree::Tree;

pub fn fill(tree: &Tree<'_>, features: &Features<'_>, is_main: &mut [bool]) {
    complete_each_series(features, is_main);
    // Without its own heading, text would stand under another's.
    for block in (1..is_main.len()).rev() {
        is_main[block - 1] |= is_main[block] && tree.is_a_label(block - 1) && !features.is_framed(block - 1);
    }
}

/// What is kept of most of a listing's items or a thread's posts is kept of them all.
fn complete_each_series(features: &Features<'_>, is_main: &mut [bool]) {
    let mut votes = FxHashMap::<_, isize>::default();
    for (block, is_kept) in is_main.iter().enumerate() {
        if let Some(place) = features.place_in_a_series(block) {
            *votes.entry(place).or_default() += if *is_kept { 1 } else { -1 };
        }
    }
    for (block, is_kept) in is_main.iter_mut().enumerate() {
        if let Some(place) = features.place_in_a_series(block) {
            *is_kept |= votes[&place] >= 0 && !features.is_framed(block);
        }
    }
}
