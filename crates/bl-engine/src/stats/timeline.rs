//! Outcomes and latency in each part of the window.

use std::time::Duration;

use bl_types::Outcome;
use serde::Serialize;

use super::tally::Tally;
use crate::state::history::HistoryRow;

const PARTS: usize = 12;

#[derive(Serialize)]
pub struct TimePart {
    /// How long ago it began. It ends where the next begins.
    pub from_s_ago: f64,
    pub searches: u64,
    pub no_results: u64,
    pub failed: u64,
    pub p50_ms: Option<u32>,
    pub p95_ms: Option<u32>,
}

pub struct Timeline {
    part_seconds: f64,
    /// The newest first.
    parts: [Tally; PARTS],
}

impl Timeline {
    pub fn new(window: Duration) -> Self {
        Self { part_seconds: window.as_secs_f64() / PARTS as f64, parts: Default::default() }
    }

    pub fn add(&mut self, row: &HistoryRow<'_>) {
        let part = (row.age.as_secs_f64() / self.part_seconds) as usize;
        self.parts[part.min(PARTS - 1)].add(row.search, None, None);
    }

    /// The oldest first.
    pub fn parts(self) -> Vec<TimePart> {
        let mut parts = Vec::new();
        for (index, tally) in self.parts.into_iter().enumerate().rev() {
            let summary = tally.summary();
            parts.push(TimePart {
                from_s_ago: (index + 1) as f64 * self.part_seconds,
                searches: summary.searches,
                no_results: summary.count(&[Outcome::NoResults]),
                failed: summary.searches - summary.count(&[Outcome::Results, Outcome::NoResults]),
                p50_ms: summary.p50_ms,
                p95_ms: summary.p95_ms,
            });
        }
        parts
    }
}
