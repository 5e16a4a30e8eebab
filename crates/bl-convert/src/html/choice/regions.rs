//! Turns the odds of single blocks into stretches of main text.
//!
//! Judged one by one, a list loses its short items and a manual its headings. So each edge of the main text has a
//! cost, which is highest between two blocks of one element, and the choice is the one that is worth most in all.

use std::ops::Range;

use bl_document::Content;

use super::tree::Tree;
use crate::html::names::{Name, Names};

/// These are in the unit of the odds of a block with `USUAL_LETTERS`.
const EDGE_WITHIN_AN_ELEMENT: f32 = 3.0;
const EDGE_OF_AN_ELEMENT: f32 = 0.7;
const EDGE_UNDER_A_HEADING: f32 = 1.0;
/// Menus and adverts hold no code, and no measure by words shows what its loss costs.
const FOR_CODE: f32 = 2.0;
/// The same holds for a table or a list's item that stands amid the main text.
const FOR_AN_ITEM_WITHIN: f32 = 2.0;
const USUAL_LETTERS: f32 = 50.0;
/// A story is plain to see if it has so many letters of prose with these odds.
const STORY_LETTERS: f32 = 150.0;
const SURE_ODDS: f32 = 2.0;

/// For each block, whether it is main text.
pub fn main_text(tree: &Tree<'_>, log_odds: &[f32], is_framed: impl Fn(usize) -> bool) -> Vec<bool> {
    // The less sure the model is of a page, the more is kept: a loss is worse than a stray line.
    let certainty = best_expected_f1(tree, log_odds);
    let least_chance = certainty.powf(1.75) / 2.0;
    let least_odds = (least_chance / (1.0 - least_chance)).ln();
    let has_a_story = has_a_plain_story(tree, log_odds);
    let worth = |block: usize| {
        // A picture goes with the text around it.
        if tree.letters.at(block) == 0.0 && !is_framed(block) {
            return 0.0;
        }
        let weight = (tree.letters.at(block) / USUAL_LETTERS).clamp(0.05, 9.0).powf(0.25);
        // Beside a story, a list of links gets no benefit of the doubt.
        let is_a_teaser = has_a_story && tree.link_share(block..block + 1) > 0.8;
        let needed = if is_a_teaser { 0.0 } else { least_odds };
        weight * (log_odds[block] - needed + f32::from(tree.is_code(block)) * FOR_CODE)
    };
    let mut worths: Vec<_> = (0..log_odds.len()).map(worth).collect();
    let edge_costs = edge_costs(tree, &is_framed, certainty.powi(3));
    for block in from_first_to_last(&best_choice(&worths, &edge_costs)) {
        if is_an_item_or_table(tree, block) && !is_framed(block) {
            worths[block] += FOR_AN_ITEM_WITHIN;
        }
    }
    best_choice(&worths, &edge_costs)
}

fn has_a_plain_story(tree: &Tree<'_>, log_odds: &[f32]) -> bool {
    let in_a_story = tree.within(Names::any_of(&[Name::TextOfAStory]));
    let sure = (0..log_odds.len()).filter(|block| in_a_story[*block] && log_odds[*block] > SURE_ODDS);
    sure.map(|block| tree.prose.at(block)).sum::<f32>() >= STORY_LETTERS
}

/// The F1 that the best choice of blocks would have, if the odds were right.
fn best_expected_f1(tree: &Tree<'_>, log_odds: &[f32]) -> f32 {
    let chance = |block: usize| 1.0 / (1.0 + (-log_odds[block]).exp());
    let mut blocks: Vec<_> = (0..log_odds.len()).map(|block| (chance(block), tree.letters.at(block))).collect();
    blocks.sort_by(|a, b| b.0.total_cmp(&a.0));
    let all_right: f32 = blocks.iter().map(|(chance, letters)| chance * letters).sum();
    let (mut right, mut taken, mut best) = (0.0, 0.0, 0.001_f32);
    for (chance, letters) in blocks {
        right += chance * letters;
        taken += letters;
        best = best.max(2.0 * right / (taken + all_right + 1.0));
    }
    best
}

fn from_first_to_last(is_chosen: &[bool]) -> Range<usize> {
    let first = is_chosen.iter().position(|is| *is).unwrap_or_default();
    first..is_chosen.iter().rposition(|is| *is).unwrap_or_default()
}

fn is_an_item_or_table(tree: &Tree<'_>, block: usize) -> bool {
    let is_of_that_kind = matches!(tree.entry(block).block.content, Content::Item { .. } | Content::Table(_));
    is_of_that_kind && tree.link_share(block..block + 1) < 0.5
}

/// For each block, the cost of an edge just before it.
fn edge_costs(tree: &Tree<'_>, is_framed: impl Fn(usize) -> bool, scale: f32) -> Vec<f32> {
    let mut elements_that_meet = vec![0.0; tree.block_count() + 1];
    for area in 0..tree.area_count() {
        let blocks = tree.blocks_of(area);
        if blocks.len() > 1 && blocks != tree.blocks_of(tree.parents[area]) {
            elements_that_meet[blocks.start] += 1.0;
            elements_that_meet[blocks.end] += 1.0;
        }
    }
    let mut costs = vec![0.0];
    for (block, &elements) in elements_that_meet[..tree.block_count()].iter().enumerate().skip(1) {
        // An advert or a notice may stand in the midst of the text.
        if is_framed(block) != is_framed(block - 1) {
            costs.push(0.0);
            continue;
        }
        let by_elements = if elements == 0.0 { EDGE_WITHIN_AN_ELEMENT } else { EDGE_OF_AN_ELEMENT / elements };
        let is_under_a_heading = tree.is_a_label(block - 1) && elements <= 2.0;
        costs.push(scale * by_elements + f32::from(is_under_a_heading) * EDGE_UNDER_A_HEADING);
    }
    costs
}

/// The blocks whose worth, less the cost of their edges, is highest. This is Viterbi's algorithm for two states.
fn best_choice(worths: &[f32], edge_costs: &[f32]) -> Vec<bool> {
    // For each block, how much better the best choice up to it is with it than without.
    let mut leads = Vec::with_capacity(worths.len());
    let mut lead = 0.0_f32;
    for (worth, cost) in worths.iter().zip(edge_costs) {
        lead = lead.min(*cost).max(-cost) + worth;
        leads.push(lead);
    }
    let mut is_chosen = vec![lead > 0.0; worths.len()];
    for block in (1..worths.len()).rev() {
        let needed = if is_chosen[block] { -edge_costs[block] } else { edge_costs[block] };
        is_chosen[block - 1] = leads[block - 1] > needed;
    }
    is_chosen
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_doubtful_block_follows_its_neighbours_unless_an_edge_is_cheap() {
        let worths = [4.0, -1.0, 4.0, -1.0, -9.0];
        assert_eq!(best_choice(&worths, &[0.0, 3.0, 3.0, 3.0, 0.5]), [true, true, true, true, false]);
        assert_eq!(best_choice(&worths, &[0.0, 0.2, 0.2, 0.2, 0.2]), [true, false, true, false, false]);
    }
}
