//! Merges the sources' lists into one: reciprocal rank fusion, with a light match against the query.

use std::collections::{BTreeMap, HashSet};

use bl_request::options::Settings;
use bl_types::{SearchResult, Warning, WarningCode, warning};

use crate::reply::verdict::{Hit, Hits, Verdict};
use crate::report::answer::Answer;

/// The higher this is, the less a rank counts against agreement. At 10, two sources' tenth beats one's first.
const RANK_DAMPING: f64 = 10.0;
/// The share of a score that depends on holding the query's terms.
const MATCH_WEIGHT: f64 = 0.15;

struct Vote<'a> {
    rank: usize,
    list: usize,
    hit: &'a Hit,
}

struct RankedPage<'a> {
    score: f64,
    /// Never empty, and the best first.
    votes: Vec<Vote<'a>>,
}

impl<'a> RankedPage<'a> {
    /// That of the source which ranked it highest.
    fn best_vote(&self) -> &Vote<'a> {
        &self.votes[0]
    }
}

/// `answers` is in the plan's order, which breaks ties.
pub(crate) fn fuse(answers: &[Answer], settings: &Settings, warnings: &mut Vec<Warning>) -> Vec<SearchResult> {
    let lists = lists_in(answers);
    let pages = choose_pages(&lists, settings);
    for (list, (source, _)) in lists.iter().enumerate() {
        if pages.iter().map(RankedPage::best_vote).any(|vote| vote.list == list && vote.hit.link.opaque) {
            let message = "some links are its own redirects, whose targets it hides";
            warnings.push(warning(WarningCode::OpaqueUrl, Some(source), message));
        }
    }
    pages.iter().map(|page| result(page, &lists)).collect()
}

/// Whether these answers already give as many results as were asked for.
pub fn is_enough(answers: &[Answer], settings: &Settings) -> bool {
    choose_pages(&lists_in(answers), settings).len() >= settings.max_results
}

/// The name and the hits of each source that has any.
fn lists_in(answers: &[Answer]) -> Vec<(&str, &Hits)> {
    let mut lists = Vec::new();
    for answer in answers {
        if let Some(Verdict::Results(hits)) = &answer.verdict {
            lists.push((answer.call.source.name.as_str(), hits));
        }
    }
    lists
}

/// The pages that become results, best first.
fn choose_pages<'a>(lists: &[(&str, &'a Hits)], settings: &Settings) -> Vec<RankedPage<'a>> {
    let mut votes_by_page: BTreeMap<&str, Vec<Vote<'_>>> = BTreeMap::new();
    for (list, (_, hits)) in lists.iter().enumerate() {
        let mut seen = HashSet::new();
        for (rank, hit) in hits.iter().filter(|hit| seen.insert(&hit.link.identity)).enumerate() {
            votes_by_page.entry(&hit.link.identity).or_default().push(Vote { rank, list, hit });
        }
    }
    let mut pages = Vec::with_capacity(votes_by_page.len());
    for mut votes in votes_by_page.into_values() {
        let score = score(&votes) / lists.len() as f64;
        votes.sort_by_key(|vote| (vote.rank, vote.list));
        pages.push(RankedPage { score, votes });
    }
    pages.sort_by(|a, b| b.score.total_cmp(&a.score).then(a.best_vote().list.cmp(&b.best_vote().list)));
    pages.truncate(settings.max_results);
    pages
}

/// Each source gives up to 1.
fn score(votes: &[Vote<'_>]) -> f64 {
    let ranks: f64 = votes.iter().map(|vote| (RANK_DAMPING + 1.0) / (RANK_DAMPING + 1.0 + vote.rank as f64)).sum();
    let coverage = votes.iter().map(|vote| vote.hit.coverage).fold(0.0, f64::max);
    ranks * (1.0 - MATCH_WEIGHT * (1.0 - coverage))
}

/// The source that ranked it highest describes it; the others fill what that one left out.
fn result(page: &RankedPage<'_>, lists: &[(&str, &Hits)]) -> SearchResult {
    let RankedPage { score, votes } = page;
    let hits = || votes.iter().map(|vote| vote.hit);
    let text =
        |field: fn(&Hit) -> &String| hits().map(field).find(|text| !text.is_empty()).cloned().unwrap_or_default();
    let mut result = SearchResult::default();
    result.title = text(|hit| &hit.title);
    result.url = page.best_vote().hit.link.url.clone();
    result.snippet = text(|hit| &hit.snippet);
    result.source = lists[page.best_vote().list].0.to_owned();
    result.sources = votes.iter().map(|vote| lists[vote.list].0.to_owned()).collect();
    result.published_at = hits().find_map(|hit| hit.published).map(|published| published.iso());
    result.score = ((score * 1000.0).round() / 1000.0).max(0.001);
    result
}
