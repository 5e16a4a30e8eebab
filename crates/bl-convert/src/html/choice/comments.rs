//! Tells readers' comments from the rest of what is not main text.

use super::tree::{Sums, Tree};
use crate::html::names::{Name, Names};

/// "No comments yet" has fewer.
const LEAST_LETTERS: f32 = 20.0;
/// The box in which a comment is written.
const INVITATION: Names = Names::any_of(&[Name::Respond, Name::Login, Name::Button]);

/// For each block, whether it is part of the comments. Those in a side column are about other pages.
pub fn among_the_rest(tree: &Tree<'_>, is_main: &[bool], is_framed: impl Fn(usize) -> bool) -> Vec<bool> {
    let names = |area: usize| tree.outline.areas[area].names;
    let blocks = || 0..tree.block_count();
    let main = Sums::of(blocks().map(|block| f32::from(is_main[block]) * tree.letters.at(block)));
    // A post's wrapper may be called "comments-open".
    let is_beside_the_text = |area: usize| main.share(tree.blocks_of(area)) < 0.5;
    let invitations =
        tree.handed_down(false, |area, outer| *outer || names(area).meets(INVITATION) && is_beside_the_text(area));
    let is_said = |block: usize| {
        let own_letters = tree.letters.at(block) - tree.in_links.at(block);
        let is_heading = tree.entry(block).block.heading_level().is_some();
        let is_left = !is_main[block] && !invitations[tree.owners[block]] && !is_framed(block);
        own_letters >= LEAST_LETTERS && !is_heading && is_left
    };
    let said = Sums::of(blocks().map(|block| is_said(block).into()));
    let comments = tree.handed_down(false, |area, outer| {
        *outer || names(area).has(Name::Comment) && is_beside_the_text(area) && said.over(tree.blocks_of(area)) > 0.0
    });
    tree.owners.iter().map(|owner| comments[*owner] && !invitations[*owner]).collect()
}
