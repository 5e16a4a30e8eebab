//! The JSON that a model reads: results, or what to do instead, and no diagnostics.

use bl_wire::{Envelope, FetchReport, Outcome, Page, PageCause, Report, Status, Warning};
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
    advice: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    retryable: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    retry_after_s: Option<u64>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    warnings: Vec<Warning>,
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
    #[serde(skip_serializing_if = "Option::is_none")]
    content_cause: Option<PageCause>,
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
            content_cause: result.page.as_ref().and_then(|page| page.content_cause),
        });
        Self::new(report.into(), Found::Results(results.collect()))
    }

    pub fn of_pages(report: &FetchReport) -> Self {
        Self::new(report.into(), Found::Pages(report.pages.iter().map(brief_page).collect()))
    }

    fn new(envelope: Envelope, found: Found<'a>) -> Self {
        Self {
            status: envelope.status(),
            outcome: envelope.outcome,
            found,
            partial: envelope.partial,
            advice: envelope.advice,
            retryable: envelope.error.as_ref().map(|error| error.retryable),
            retry_after_s: envelope.error.and_then(|error| error.retry_after_s),
            warnings: envelope.warnings,
        }
    }

    pub fn is_ok(&self) -> bool {
        self.status == Status::Ok
    }
}

/// The page without the fields that say nothing.
fn brief_page(page: &Page) -> Value {
    let mut brief = json!(page);
    brief["error"] = json!(page.error.as_ref().map(|error| &error.message));
    if brief["final_url"] == page.url {
        brief["final_url"] = Value::Null;
    }
    brief["ways"] = Value::Null;
    if brief["via"] == "page" {
        brief["via"] = Value::Null;
    }
    if let Some(fields) = brief.as_object_mut() {
        fields.retain(|_, value| !value.is_null() && *value != false);
    }
    brief
}
