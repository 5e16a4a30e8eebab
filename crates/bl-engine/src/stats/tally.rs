//! Counts, shares and percentiles over searches.

use std::collections::BTreeMap;

use bl_types::Outcome;
use serde::Serialize;

use crate::state::history::Measure;

const SAMPLE_SIZE: usize = 10;

#[derive(Default)]
pub struct Tally {
    summary: Summary,
    /// There are few, so a list is quicker than a map.
    outcomes: Vec<(String, u64)>,
    times: Vec<u32>,
    retries: u64,
}

#[derive(Default, Serialize)]
pub struct Summary {
    pub searches: u64,
    pub outcomes: BTreeMap<String, u64>,
    pub exit_codes: BTreeMap<u8, u64>,
    pub p50_ms: Option<u32>,
    pub p95_ms: Option<u32>,
    pub result_counts: BTreeMap<u32, u64>,
    pub mean_retries: f64,
    pub empty_share: f64,
    /// How many had results that were found from a reply's own structure.
    pub layout_inferred: u64,
    /// The latest, newest last.
    pub empty_queries: Vec<String>,
}

impl Summary {
    pub fn count(&self, outcomes: &[Outcome]) -> u64 {
        outcomes.iter().filter_map(|outcome| self.outcomes.get(outcome.name())).sum()
    }

    pub fn share(&self, count: u64) -> f64 {
        count as f64 / self.searches.max(1) as f64
    }
}

impl Tally {
    pub fn add(&mut self, measure: Measure<'_>, exit_code: Option<u8>, empty_query: Option<&str>) {
        match self.outcomes.iter_mut().find(|(name, _)| name == measure.outcome) {
            Some((_, count)) => *count += 1,
            None => self.outcomes.push((measure.outcome.to_owned(), 1)),
        }
        self.times.push(measure.elapsed_ms);
        self.retries += u64::from(measure.retries);
        let summary = &mut self.summary;
        summary.searches += 1;
        summary.layout_inferred += u64::from(measure.is_inferred);
        *summary.result_counts.entry(measure.results).or_default() += 1;
        if let Some(code) = exit_code {
            *summary.exit_codes.entry(code).or_default() += 1;
        }
        if let Some(query) = empty_query
            && measure.outcome == Outcome::NoResults.name()
        {
            summary.empty_queries.retain(|known| known != query);
            summary.empty_queries.push(query.to_owned());
            summary.empty_queries.drain(..summary.empty_queries.len().saturating_sub(SAMPLE_SIZE));
        }
    }

    pub fn summary(mut self) -> Summary {
        self.times.sort_unstable();
        let nearest_rank = |percent: usize| self.times.get((self.times.len() * percent).div_ceil(100).checked_sub(1)?);
        let summary = Summary { outcomes: self.outcomes.into_iter().collect(), ..self.summary };
        Summary {
            p50_ms: nearest_rank(50).copied(),
            p95_ms: nearest_rank(95).copied(),
            mean_retries: summary.share(self.retries),
            empty_share: summary.share(summary.count(&[Outcome::NoResults])),
            ..summary
        }
    }
}
