//! Chooses the links that match a question, by their words and those of their addresses.

use bl_types::PageLink;
use percent_encoding::percent_decode_str;

use super::question::Question;
use super::rarity::Rarities;

/// What a word counts in an address, beside one in the link's text.
const IN_THE_ADDRESS: f32 = 0.6;
/// A reply that stops at the answer has the links with this share of the best score.
const NEARLY_AS_GOOD: f32 = 0.5;

pub struct FocusedLinks {
    /// Best first. If none matches, they are all there as they came.
    pub links: Vec<PageLink>,
    /// None holds much of the question.
    pub is_weak: bool,
}

pub fn focus_links(links: Vec<PageLink>, question: &Question, stops_at_the_answer: bool) -> FocusedLinks {
    let mut found = Vec::new();
    for link in &links {
        let address = link.url.split_once("://").map_or(link.url.as_str(), |(_, rest)| rest);
        let address = percent_decode_str(address).decode_utf8_lossy();
        found.push((question.found_in(&link.text).0, question.found_in(&address).0));
    }
    let rarities = Rarities::of(found.iter().map(|(in_text, in_address)| in_text | in_address), question);
    let is_weak = found.iter().all(|(in_text, in_address)| rarities.are_weak(in_text | in_address));
    let mut scores = Vec::new();
    for (in_text, in_address) in found {
        scores.push(rarities.share(in_text) + IN_THE_ADDRESS * rarities.share(in_address & !in_text));
    }
    let best = scores.iter().copied().fold(0.0, f32::max);
    if best == 0.0 {
        return FocusedLinks { links, is_weak };
    }
    let least = if stops_at_the_answer { NEARLY_AS_GOOD * best } else { f32::MIN_POSITIVE };
    let mut scored: Vec<_> = links.into_iter().zip(scores).filter(|(_, score)| *score >= least).collect();
    scored.sort_by(|(_, a), (_, b)| b.total_cmp(a));
    FocusedLinks { links: scored.into_iter().map(|(link, _)| link).collect(), is_weak }
}
