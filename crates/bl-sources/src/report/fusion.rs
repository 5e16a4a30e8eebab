//! Reciprocal rank fusion, for the lists of several sources and for those of several queries.

use std::collections::HashMap;
use std::hash::Hash;

/// The higher this is, the less a rank counts against agreement. At 10, two lists' tenth beats one's first.
const RANK_DAMPING: f64 = 10.0;

pub struct Vote<T> {
    pub rank: usize,
    pub list: usize,
    pub item: T,
}

pub struct RankedPage<T> {
    /// Each list gives up to 1.
    pub score: f64,
    /// Never empty.
    pub votes: Vec<Vote<T>>,
}

/// The pages and their votes are in the order in which they were met. A list counts a page once.
pub fn count_votes<T, K: Eq + Hash>(
    lists: impl Iterator<Item = impl Iterator<Item = T>>,
    page_of: impl Fn(&T) -> K,
) -> Vec<RankedPage<T>> {
    let mut pages: Vec<RankedPage<T>> = Vec::new();
    let mut places = HashMap::new();
    for (list, items) in lists.enumerate() {
        let mut rank = 0;
        for item in items {
            let place = *places.entry(page_of(&item)).or_insert(pages.len());
            if place == pages.len() {
                pages.push(RankedPage { score: 0.0, votes: Vec::new() });
            }
            let page = &mut pages[place];
            if page.votes.last().is_some_and(|vote| vote.list == list) {
                continue;
            }
            page.score += (RANK_DAMPING + 1.0) / (RANK_DAMPING + 1.0 + rank as f64);
            page.votes.push(Vote { rank, list, item });
            rank += 1;
        }
    }
    pages
}

/// A page's score as a result has it: above 0, and 1 for the first of every list.
pub fn shown_score(score: f64, lists: usize) -> f64 {
    ((score / lists as f64 * 1000.0).round() / 1000.0).clamp(0.001, 1.0)
}
