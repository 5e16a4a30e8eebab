//! The JSON that a model reads: results, or what to do instead, and no diagnostics.

use bl_wire::{FetchReport, Outcome, Page, Report, Status, Warning};
use serde::Serialize;
use serde_json::{Value, json};

#[derive(Serialize)]
pub struct Brief<'a> {
    status: Status,
    outcome: Outcome,
    #[serde(flatten)]
    found: Found<'a>,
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
#[serde(rename_all = "snake_case")]
enum Found<'a> {
    Results(Vec<BriefResult<'a>>),
    Pages(Vec<Value>),
}

#[derive(Serialize)]
struct BriefResult<'a> {
    title: &'a str,
    url: &'a str,
    snippet: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    published_at: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    content: Option<&'a str>,
    /// Only for a page that could not be read.
    #[serde(skip_serializing_if = "Option::is_none")]
    content_outcome: Option<Outcome>,
}

impl<'a> Brief<'a> {
    pub fn of(report: &'a Report) -> Self {
        let results = report.results.iter().map(|result| BriefResult {
            title: &result.title,
            url: &result.url,
            snippet: &result.snippet,
            published_at: result.published_at.as_deref(),
            content: result.page.as_ref().and_then(|page| page.content.as_deref()),
            content_outcome: result.page.as_ref().map(|page| page.content_outcome).filter(|outcome| !outcome.is_ok()),
        });
        Self {
            status: report.status,
            outcome: report.outcome,
            found: Found::Results(results.collect()),
            partial: report.partial,
            advice: report.advice.as_deref(),
            retryable: report.error.as_ref().map(|error| error.retryable),
            retry_after_s: report.error.as_ref().and_then(|error| error.retry_after_s),
            warnings: &report.warnings,
        }
    }

    pub fn of_pages(report: &'a FetchReport) -> Self {
        Self {
            status: report.status,
            outcome: report.outcome,
            found: Found::Pages(report.pages.iter().map(brief_page).collect()),
            partial: report.partial,
            advice: report.advice.as_deref(),
            retryable: report.error.as_ref().map(|error| error.retryable),
            retry_after_s: report.error.as_ref().and_then(|error| error.retry_after_s),
            warnings: &report.warnings,
        }
    }
}

/// The page without the fields that say nothing.
fn brief_page(page: &Page) -> Value {
    let mut brief = json!(page);
    brief["error"] = page.error.as_ref().map(|error| error.message.as_str()).into();
    let says_something =
        |name: &str, value: &Value| !value.is_null() && *value != false && (name != "final_url" || *value != page.url);
    brief.as_object_mut().into_iter().for_each(|fields| fields.retain(|name, value| says_something(name, value)));
    brief
}
