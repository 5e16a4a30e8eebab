//! The JSON that a model reads: results, or what to do instead, and no diagnostics.

use bl_types::{Envelope, FetchReport, Outcome, Page, PageCause, Passage, QueryOutcome, Report, Status, Warning};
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
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    queries: &'a [QueryOutcome],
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
    #[serde(skip_serializing_if = "Vec::is_empty")]
    passages: Vec<Value>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    queries: &'a [String],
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
            passages: result
                .page
                .iter()
                .flat_map(|page| &page.passages)
                .map(|passage| brief_passage(passage, &result.url))
                .collect(),
            queries: &result.queries,
        });
        Self { queries: &report.queries, ..Self::new(report.into(), Found::Results(results.collect())) }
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
            queries: &[],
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
    let address = page.final_url.as_ref().unwrap_or(&page.url);
    brief["passages"] = page.passages.iter().map(|passage| brief_passage(passage, address)).collect();
    // `content` has the same as a list.
    brief["outline"] = Value::Null;
    brief["links"] = Value::Null;
    if !page.truncated && page.matches.is_none() {
        brief["total_chars"] = Value::Null;
    }
    without_what_is_empty(brief)
}

fn brief_passage(passage: &Passage, address: &str) -> Value {
    let mut brief = json!(passage);
    if passage.url == address {
        brief["url"] = Value::Null;
    }
    without_what_is_empty(brief)
}

fn without_what_is_empty(mut brief: Value) -> Value {
    if let Some(fields) = brief.as_object_mut() {
        fields.retain(|_, value| !value.is_null() && *value != false && *value != json!([]));
    }
    brief
}
