//! Fuses the reports of several queries into one.

use bl_request::search::SearchRequest;
use bl_text::links;
use bl_types::{Envelope, Outcome, Report, SearchResult, query_outcome, set_envelope};

use crate::report::fusion::{RankedPage, count_votes, shown_score};

/// The first report is that of the search's own query, and the others follow `also`.
pub fn fuse(request: &SearchRequest, mut first: Report, others: Vec<Report>) -> Report {
    let reports: Vec<_> = [&first].into_iter().chain(&others).collect();
    let mut envelope = envelope_of(&reports);
    envelope.warnings.clear();
    for warning in reports.iter().flat_map(|report| &report.warnings) {
        if !envelope.warnings.contains(warning) {
            envelope.warnings.push(warning.clone());
        }
    }
    let results = results_of(&reports, request.settings.max_results);
    let queries = reports.iter().map(|report| query_outcome(report)).collect();
    let cached = reports.iter().all(|report| report.cached);
    let age = reports.iter().filter_map(|report| report.cache_age_s).max();

    set_envelope(&mut first, envelope);
    first.results = results;
    first.queries = queries;
    first.cached = cached;
    first.cache_age_s = age.filter(|_| cached);
    first.source_debug.extend(others.into_iter().flat_map(|report| report.source_debug));
    first
}

fn envelope_of(reports: &[&Report]) -> Envelope {
    let partial = reports.iter().any(|report| report.partial || !report.outcome.is_ok());
    if let Some(found) = reports.iter().find(|report| report.outcome == Outcome::Results) {
        return Envelope { partial, ..Envelope::from(*found) };
    }
    // One query's "none" says nothing of another's that failed.
    let deciding =
        reports.iter().find(|report| !report.outcome.is_ok()).or(reports.iter().find(|report| report.partial));
    Envelope::from(*deciding.unwrap_or(&reports[0]))
}

fn results_of(reports: &[&Report], most: usize) -> Vec<SearchResult> {
    let mut pages = count_votes(reports.iter().map(|report| report.results.iter()), |result| identity(&result.url));
    pages.sort_by(|a, b| b.score.total_cmp(&a.score));
    pages.iter().take(most).map(|page| result_of(page, reports)).collect()
}

fn identity(url: &str) -> String {
    links::clean(url).map_or_else(|_| url.to_owned(), |link| link.identity)
}

/// The first query that found it describes it, and the others add to that.
fn result_of(page: &RankedPage<&SearchResult>, reports: &[&Report]) -> SearchResult {
    let mut fused = page.votes[0].item.clone();
    fused.score = shown_score(page.score, reports.iter().filter(|report| !report.results.is_empty()).count());
    for vote in &page.votes {
        let result = vote.item;
        fused.queries.push(reports[vote.list].query.clone());
        fused.published_at = fused.published_at.take().or(result.published_at.clone());
        for source in &result.sources {
            if !fused.sources.contains(source) {
                fused.sources.push(source.clone());
            }
        }
        // Each query's snippet may hold the answer to that query.
        if !fused.snippet.contains(&result.snippet) {
            fused.snippet = format!("{} … {}", fused.snippet, result.snippet).trim_start_matches(" … ").to_owned();
        }
    }
    fused
}
