//! What a page declares by its tags. The model weighs that too little where it has seen few such pages: a short one
//! that is mostly menu, or one with a long notice.

use super::features::Features;
use super::tree::Tree;
use crate::html::names::{Name, Names};

const AGAINST_A_MENU_OR_DIALOG: f32 = 3.0;
const AGAINST_WHAT_IS_OUTSIDE_MAIN: f32 = 2.0;

pub fn lower_odds(tree: &Tree<'_>, features: &Features<'_>, log_odds: &mut [f32]) {
    let in_a_menu_or_dialog = tree.within(Names::any_of(&[Name::NavTag, Name::DialogTag]));
    let in_main = tree.within(Names::any_of(&[Name::MainTag]));
    // Some pages close their `main` too early.
    let main_is_most = tree.share_of_largest(Name::MainTag) > 0.5;
    for (block, odds) in log_odds.iter_mut().enumerate() {
        if tree.is_code(block) {
            continue;
        }
        if in_a_menu_or_dialog[block] && features.is_framed(block) {
            *odds -= AGAINST_A_MENU_OR_DIALOG;
        } else if main_is_most && !in_main[block] {
            *odds -= AGAINST_WHAT_IS_OUTSIDE_MAIN;
        }
    }
}
