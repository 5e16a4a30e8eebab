//! The JSON that a model reads: results, or what to do instead, and no diagnostics.

use bl_core::outcome::Outcome;
use bl_core::report::{Report, Status, Warning};
use serde::Serialize;

#[derive(Serialize)]
pub struct Brief<'a> {
    status: Status,
    outcome: Outcome,
    results: Vec<BriefResult<'a>>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    partial: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    advice: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    retryable: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    retry_after_s: Option<u64>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    warnings: &'a [Warning],
}

#[derive(Serialize)]
struct BriefResult<'a> {
    title: &'a str,
    url: &'a str,
    snippet: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    published_at: Option<&'a str>,
}

impl<'a> Brief<'a> {
    pub fn of(report: &'a Report) -> Self {
        let results = report.results.iter().map(|result| BriefResult {
            title: &result.title,
            url: &result.url,
            snippet: &result.snippet,
            published_at: result.published_at.as_deref(),
        });
        Self {
            status: report.status,
            outcome: report.outcome,
            results: results.collect(),
            partial: report.partial,
            advice: report.advice.as_deref(),
            retryable: report.error.as_ref().map(|error| error.retryable),
            retry_after_s: report.error.as_ref().and_then(|error| error.retry_after_s),
            warnings: &report.warnings,
        }
    }
}
