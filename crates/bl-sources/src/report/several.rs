//! Fuses the reports of several queries into one.

use std::collections::HashMap;

use bl_request::search::SearchRequest;
use bl_text::links;
use bl_types::{Envelope, Outcome, Report, SearchResult, query_outcome, set_envelope};

/// As for the lists of several sources.
const RANK_DAMPING: f64 = 10.0;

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
    let lists = reports.iter().filter(|report| !report.results.is_empty()).count() as f64;
    let mut fused: Vec<SearchResult> = Vec::new();
    let mut places = HashMap::new();
    for report in reports {
        for (rank, result) in report.results.iter().enumerate() {
            let identity = links::clean(&result.url).map_or_else(|_| result.url.clone(), |link| link.identity);
            let place = *places.entry(identity).or_insert(fused.len());
            if place == fused.len() {
                fused.push(result.clone());
                fused[place].score = 0.0;
            }
            let known = &mut fused[place];
            known.score += (RANK_DAMPING + 1.0) / (RANK_DAMPING + 1.0 + rank as f64) / lists;
            known.queries.push(report.query.clone());
            known.published_at = known.published_at.take().or(result.published_at.clone());
            for source in &result.sources {
                if !known.sources.contains(source) {
                    known.sources.push(source.clone());
                }
            }
            // Each query's snippet may hold the answer to that query.
            if !known.snippet.contains(&result.snippet) {
                known.snippet = format!("{} … {}", known.snippet, result.snippet).trim_start_matches(" … ").to_owned();
            }
        }
    }
    fused.sort_by(|a, b| b.score.total_cmp(&a.score));
    fused.truncate(most);
    for result in &mut fused {
        result.score = ((result.score * 1000.0).round() / 1000.0).clamp(0.001, 1.0);
    }
    fused
}
