//! Merges the sources' lists into one: reciprocal rank fusion, with a light match against the query.

use std::collections::{BTreeMap, HashSet};

use bl_wire::{SearchResult, Warning, WarningCode, warning};

use crate::verdict::{Hit, Hits};

/// The higher this is, the less a rank counts against agreement. At 10, two sources' tenth beats one's first.
const RANK_DAMPING: f64 = 10.0;
/// The share of a score that depends on holding the query's terms.
const MATCH_WEIGHT: f64 = 0.15;

struct Vote<'a> {
    rank: usize,
    list: usize,
    hit: &'a Hit,
}

/// `lists` is in the plan's order, which breaks ties.
pub fn fuse(lists: Vec<(&str, &Hits)>, count: usize, warnings: &mut Vec<Warning>) -> Vec<SearchResult> {
    let mut pages: BTreeMap<&str, Vec<Vote<'_>>> = BTreeMap::new();
    for (list, (_, hits)) in lists.iter().enumerate() {
        let mut seen = HashSet::new();
        for (rank, hit) in hits.iter().filter(|hit| seen.insert(&hit.link.identity)).enumerate() {
            pages.entry(&hit.link.identity).or_default().push(Vote { rank, list, hit });
        }
    }
    let mut scored = Vec::with_capacity(pages.len());
    for mut votes in pages.into_values() {
        let score = score(&votes) / lists.len() as f64;
        votes.sort_by_key(|vote| (vote.rank, vote.list));
        scored.push((score, votes));
    }
    scored.sort_by(|(a, first), (b, second)| b.total_cmp(a).then(first[0].list.cmp(&second[0].list)));
    scored.truncate(count);

    for (list, (source, _)) in lists.iter().enumerate() {
        if scored.iter().any(|(_, votes)| votes[0].list == list && votes[0].hit.link.opaque) {
            let message = "some links are its own redirects, whose targets it hides";
            warnings.push(warning(WarningCode::OpaqueUrl, Some(source), message));
        }
    }
    scored.into_iter().map(|(score, votes)| result(score, &votes, &lists)).collect()
}

/// Each source gives up to 1.
fn score(votes: &[Vote<'_>]) -> f64 {
    let ranks: f64 = votes.iter().map(|vote| (RANK_DAMPING + 1.0) / (RANK_DAMPING + 1.0 + vote.rank as f64)).sum();
    let coverage = votes.iter().map(|vote| vote.hit.coverage).fold(0.0, f64::max);
    ranks * (1.0 - MATCH_WEIGHT * (1.0 - coverage))
}

/// The source that ranked it highest describes it; the others fill what that one left out.
fn result(score: f64, votes: &[Vote<'_>], lists: &[(&str, &Hits)]) -> SearchResult {
    let hits = || votes.iter().map(|vote| vote.hit);
    let text =
        |field: fn(&Hit) -> &String| hits().map(field).find(|text| !text.is_empty()).cloned().unwrap_or_default();
    let mut result = SearchResult::default();
    result.title = text(|hit| &hit.title);
    result.url = votes[0].hit.link.url.clone();
    result.snippet = text(|hit| &hit.snippet);
    result.source = lists[votes[0].list].0.to_owned();
    result.sources = votes.iter().map(|vote| lists[vote.list].0.to_owned()).collect();
    result.published_at = hits().find_map(|hit| hit.published).map(|published| published.iso());
    result.score = ((score * 1000.0).round() / 1000.0).max(0.001);
    result
}
