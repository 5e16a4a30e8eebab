//! When a batch stops short, as no source can answer until a long cooldown is over.

use std::time::Duration;

use bl_engine::{LONGEST_BATCH_WAIT, Searched};
use bl_types::{Outcome, SourceDebug, SourceOutcome};

/// So many failed lines in a row show that the other sources cannot stand in for the one in cooldown.
const IF_NONE_WORKS: u32 = 3;
/// It takes more where a source works, and may only lack an answer to these queries.
const IF_ONE_WORKS: u32 = 20;

#[derive(Default)]
pub struct StopRule {
    failed_in_a_row: u32,
}

impl StopRule {
    /// For a line that an earlier run has answered.
    pub fn note_done_line(&mut self) {
        self.failed_in_a_row = 0;
    }

    /// If the batch must stop after this line, the time until it can go on.
    pub fn after(&mut self, line: &Searched) -> Option<Duration> {
        if line.report.outcome.is_ok() {
            self.failed_in_a_row = 0;
        }
        let wait = line.source_back_in.filter(|wait| *wait > LONGEST_BATCH_WAIT)?;
        self.failed_in_a_row += 1;
        let asked: Vec<_> = line.report.source_debug.iter().filter(|row| row.attempts > 0).collect();
        let limit = if asked.iter().copied().any(works) { IF_ONE_WORKS } else { IF_NONE_WORKS };
        if asked.is_empty() || self.failed_in_a_row >= limit { Some(wait) } else { None }
    }
}

/// It answered, or found fault with this query alone.
fn works(row: &SourceDebug) -> bool {
    matches!(row.outcome, SourceOutcome::Ended(Outcome::NoResults | Outcome::Irrelevant))
        || matches!(row.http_status, Some(400 | 413 | 414 | 422))
}
