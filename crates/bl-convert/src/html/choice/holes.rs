//! Fills the holes that would change what the main text says.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::features::Features;
use super::tree::Tree;
use crate::html::names::{Name, Names};

const SENTENCE_LETTERS: f32 = 20.0;
const STOPS: [char; 6] = ['.', '?', '!', '。', '？', '！'];
const LIKELY_ODDS: f32 = 0.5;
/// A thread's first post lies this near to its headline.
const OPENING_BLOCKS: usize = 30;

pub fn fill(tree: &Tree<'_>, features: &Features<'_>, log_odds: &[f32], is_main: &mut [bool]) {
    let is_a_sentence = |block: usize| {
        let own_letters = tree.letters.at(block) - tree.in_links.at(block);
        own_letters >= SENTENCE_LETTERS && own_letters > tree.in_links.at(block) && !features.is_framed(block)
    };
    // The votes and buttons around a short post must not take it away with them.
    for (block, is_kept) in is_main.iter_mut().enumerate() {
        *is_kept |= log_odds[block] > LIKELY_ODDS && is_a_sentence(block);
    }
    // Answers mean little without their question.
    let in_a_post = tree.within(Names::any_of(&[Name::Message]));
    for block in opening(tree, features, is_main) {
        is_main[block] |= in_a_post[block] && is_a_sentence(block) && tree.entry(block).block.text().ends_with(STOPS);
    }
    complete_each_series(features, is_main);
    // Without its own heading, text would stand under another's.
    for block in (1..is_main.len()).rev() {
        is_main[block - 1] |= is_main[block] && tree.is_a_label(block - 1) && !features.is_framed(block - 1);
    }
}

/// The blocks between the headline and the first prose that is kept, if they are few.
fn opening(tree: &Tree<'_>, features: &Features<'_>, is_main: &[bool]) -> Range<usize> {
    let start = features.headline() + 1;
    let mut near = (start..is_main.len()).take(OPENING_BLOCKS);
    start..near.find(|block| is_main[*block] && tree.prose.at(*block) > 0.0).unwrap_or(start)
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
