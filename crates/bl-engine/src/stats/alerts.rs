//! The rules that say when searching has begun to go wrong.

use std::time::Duration;

use bl_request::config::Thresholds;
use bl_types::{Error, Outcome};
use serde::Serialize;

use super::tally::Summary;
use crate::state::history::HistoryRow;

/// Fewer than this may be chance.
const REPEATEDLY: u64 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Rule {
    FailureRate,
    Timeouts,
    AuthOrQuota,
    RemoteErrors,
    BadResponses,
    LayoutInferred,
    SlowSource,
    NoData,
}

pub const RULES: [Rule; 8] = {
    use Rule::*;
    [FailureRate, Timeouts, AuthOrQuota, RemoteErrors, BadResponses, LayoutInferred, SlowSource, NoData]
};

impl Rule {
    /// The name used in JSON and under `[alerts]`.
    pub fn name(self) -> &'static str {
        match self {
            Self::FailureRate => "failure_rate",
            Self::Timeouts => "timeouts",
            Self::AuthOrQuota => "auth_or_quota",
            Self::RemoteErrors => "remote_errors",
            Self::BadResponses => "bad_responses",
            Self::LayoutInferred => "layout_inferred",
            Self::SlowSource => "slow_source",
            Self::NoData => "no_data",
        }
    }
}

#[derive(Serialize)]
pub struct Alert {
    pub rule: Rule,
    pub source: Option<String>,
    pub message: String,
}

/// Remote errors before the last quarter of the window, and within it.
#[derive(Default)]
pub struct Trend {
    before: ErrorCount,
    lately: ErrorCount,
}

#[derive(Default)]
struct ErrorCount {
    searches: u64,
    with_error: u64,
}

impl ErrorCount {
    fn percent(&self) -> f64 {
        100.0 * self.with_error as f64 / self.searches.max(1) as f64
    }
}

impl Trend {
    pub fn add(&mut self, row: &HistoryRow<'_>, window: Duration) {
        let count = if row.age <= window / 4 { &mut self.lately } else { &mut self.before };
        count.searches += 1;
        if row.sources.iter().any(|(_, measure)| measure.outcome == Outcome::RemoteError.name()) {
            count.with_error += 1;
        }
    }
}

pub struct Alerts<'a> {
    limits: &'a Thresholds,
    pub raised: Vec<Alert>,
}

impl<'a> Alerts<'a> {
    pub fn new(limits: &'a Thresholds) -> Self {
        Self { limits, raised: Vec::new() }
    }

    fn raise(&mut self, rule: Rule, source: Option<&str>, message: String) {
        self.raised.push(Alert { rule, source: source.map(str::to_owned), message });
    }

    pub fn check_searches(&mut self, all: &Summary, trend: &Trend) {
        let searches = all.searches;
        let are_enough = searches as f64 >= self.limits.min_searches;
        let failed = searches - all.count(&[Outcome::Results, Outcome::NoResults]);
        if are_enough && all.share(failed) > self.limits.failure_rate {
            self.raise(Rule::FailureRate, None, format!("{failed} of {searches} searches failed"));
        }
        let timed_out = all.count(&[Outcome::Timeout]);
        if are_enough && all.share(timed_out) > self.limits.timeouts {
            self.raise(Rule::Timeouts, None, format!("{timed_out} of {searches} searches timed out"));
        }
        let before = trend.before.percent();
        let lately = trend.lately.percent();
        if trend.lately.with_error >= REPEATEDLY && lately > self.limits.remote_errors * before {
            self.raise(Rule::RemoteErrors, None, format!("they rose from {before:.0}% of searches to {lately:.0}%"));
        }
    }

    pub fn check_source(&mut self, name: &str, source: &Summary) {
        let asked = source.searches;
        let refused = source.count(&[Outcome::Auth, Outcome::Quota]);
        if refused > 0 && refused as f64 >= self.limits.auth_or_quota {
            let message = format!("its key was missing, refused or spent in {refused} of {asked} searches");
            self.raise(Rule::AuthOrQuota, Some(name), message);
        }
        let unread = source.count(&[Outcome::BadResponse]);
        if unread >= REPEATEDLY && source.share(unread) > self.limits.bad_responses {
            self.raise(Rule::BadResponses, Some(name), format!("{unread} of its {asked} replies could not be read"));
        }
        let inferred = source.layout_inferred;
        if inferred > 0 && inferred as f64 >= self.limits.layout_inferred {
            let message = format!("its layout has changed: {inferred} of its {asked} replies were read by inference");
            self.raise(Rule::LayoutInferred, Some(name), message);
        }
        let p95_s = f64::from(source.p95_ms.unwrap_or_default()) / 1000.0;
        if asked >= REPEATEDLY && p95_s > self.limits.slow_source {
            self.raise(Rule::SlowSource, Some(name), format!("its p95 is {p95_s} s"));
        }
    }

    /// `fault` is why the history could not be read.
    pub fn check_history(&mut self, all: &Summary, fault: Option<Error>) {
        if let Some(fault) = fault {
            self.raise(Rule::NoData, None, fault.message);
        } else if (all.searches as f64) < self.limits.no_data {
            self.raise(Rule::NoData, None, format!("the history holds {} searches for this time", all.searches));
        }
    }
}
