//! What the history says, and the alerts that it raises.

mod alerts;
mod tally;

use std::collections::BTreeMap;
use std::time::Duration;

use bl_core::outcome::Outcome;
use serde::Serialize;

use self::alerts::Trend;
pub use self::alerts::{Alert, RULES};
pub use self::tally::Summary;
use self::tally::Tally;
use crate::Engine;

#[derive(Serialize)]
pub struct Stats {
    pub since_s: u64,
    #[serde(flatten)]
    pub all: Summary,
    pub sources: BTreeMap<String, Summary>,
    pub alerts: Vec<Alert>,
}

impl Engine {
    pub fn stats(&self, since: Duration) -> Stats {
        let (mut all, mut trend, mut sources) = (Tally::default(), Trend::default(), Vec::<(String, Tally)>::new());
        let table = self.config().settings.exit_codes;
        let read = self.0.state.file.with(|file| {
            file.each_search(since, |row| {
                all.add(row.search, Some(row.exit_code), row.empty_query);
                trend.add(row, since);
                for (name, measure) in &row.sources {
                    let at = sources.iter().position(|(known, _)| known == name).unwrap_or_else(|| {
                        sources.push((name.to_string(), Tally::default()));
                        sources.len() - 1
                    });
                    let code = Outcome::named(measure.outcome).map(|outcome| table.code(outcome));
                    sources[at].1.add(*measure, code, row.empty_query);
                }
            })
        });
        let sources = sources.into_iter().map(|(name, tally)| (name, tally.summary())).collect();
        let stats = Stats { since_s: since.as_secs(), all: all.summary(), sources, alerts: Vec::new() };
        Stats { alerts: alerts::raise(&stats, &trend, read.err(), &self.config().thresholds), ..stats }
    }
}
