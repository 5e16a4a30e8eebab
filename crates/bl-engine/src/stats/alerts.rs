//! The rules that say when searching has begun to go wrong.

use std::time::Duration;

use bl_core::config::Thresholds;
use serde::Serialize;

use super::Stats;
use crate::state::history::Row;

pub const RULES: [&str; 7] =
    ["failure_rate", "timeouts", "auth_or_quota", "remote_errors", "bad_responses", "slow_source", "no_data"];

/// Fewer than this may be chance.
const REPEATEDLY: u64 = 3;

#[derive(Serialize)]
pub struct Alert {
    pub rule: &'static str,
    pub source: Option<String>,
    pub message: String,
}

/// Searches, and those with a remote error, before and within the last quarter of the window.
#[derive(Default)]
pub struct Trend([(u64, u64); 2]);

impl Trend {
    pub fn add(&mut self, row: &Row<'_>, window: Duration) {
        let (searches, errors) = &mut self.0[usize::from(row.age <= window / 4)];
        *searches += 1;
        *errors += u64::from(row.sources.iter().any(|(_, measure)| measure.outcome == "remote_error"));
    }
}

pub fn raise(stats: &Stats, trend: &Trend, fault: Option<String>, limits: &Thresholds) -> Vec<Alert> {
    let mut alerts = Vec::new();
    let mut check = |rule, source: Option<&String>, fires: bool, message: String| {
        alerts.extend(fires.then(|| Alert { rule, source: source.cloned(), message }));
    };
    let (all, searches) = (&stats.all, stats.all.searches);
    let is_over = |count, limit| searches as f64 >= limits.min_searches && all.share(count) > limit;
    let (failed, timed_out) = (searches - all.count(&["results", "no_results"]), all.count(&["timeout"]));
    check(
        "failure_rate",
        None,
        is_over(failed, limits.failure_rate),
        format!("{failed} of {searches} searches failed"),
    );
    check(
        "timeouts",
        None,
        is_over(timed_out, limits.timeouts),
        format!("{timed_out} of {searches} searches timed out"),
    );

    let [before, lately] = trend.0.map(|(searches, errors)| 100.0 * errors as f64 / searches.max(1) as f64);
    let is_rising = trend.0[1].1 >= REPEATEDLY && lately > limits.remote_errors * before;
    check("remote_errors", None, is_rising, format!("they rose from {before:.0}% of searches to {lately:.0}%"));

    for (name, source) in &stats.sources {
        let (name, asked) = (Some(name), source.searches);
        let refused = source.count(&["auth", "quota"]);
        let message = format!("its key was missing, refused or spent in {refused} of {asked} searches");
        check("auth_or_quota", name, refused > 0 && refused as f64 >= limits.auth_or_quota, message);
        let unread = source.count(&["bad_response"]);
        let is_often = unread >= REPEATEDLY && source.share(unread) > limits.bad_responses;
        check("bad_responses", name, is_often, format!("{unread} of its {asked} replies could not be read"));
        let p95_s = f64::from(source.p95_ms.unwrap_or_default()) / 1000.0;
        check("slow_source", name, asked >= REPEATEDLY && p95_s > limits.slow_source, format!("its p95 is {p95_s} s"));
    }
    let is_blind = fault.is_some() || (searches as f64) < limits.no_data;
    check(
        "no_data",
        None,
        is_blind,
        fault.unwrap_or_else(|| format!("the history holds {searches} searches for this time")),
    );
    alerts
}
