//! Tavily's `/search` and `/extract`.

use std::time::Duration;

use axum::http::StatusCode;
use axum::response::Response;
use bl_engine::Engine;
use bl_engine::RunMode;
use bl_request::filters::Period;
use bl_request::input::{Fetch, Search};
use bl_request::options::{MAX_BUDGET, MAX_FETCH};
use bl_request::tool;
use bl_wire::{Error, Report, SearchResult, WarningCode, warning};
use serde_json::{Value, json};

use super::admission::Admitted;
use super::apis::{self, HttpApi, compatible_timeout, warnings, with_language};
use super::server::App;

/// Its filters that we lack.
#[rustfmt::skip]
const OTHER_FILTERS: [&str; 9] = [
    "start_date", "end_date", "days", "max_age_hours", "topic", "country", "exact_match", "filter_by_language",
    "safe_search",
];

pub async fn search(server: App, request: Admitted) -> Response {
    match tool::arguments(&request.body).and_then(|given| search_of(&Value::Object(given), &server.engine)) {
        Ok((search, unapplied)) => {
            let report = server.search(search, request.queued_for).await;
            HttpApi::Tavily.answer(&report, || found(&report, &unapplied))
        }
        Err(refusal) => HttpApi::Tavily.refuse(StatusCode::BAD_REQUEST, &refusal.message),
    }
}

/// With the names of the filters that it leaves out.
fn search_of(given: &Value, engine: &Engine) -> Result<(Search, Vec<&'static str>), Error> {
    let query = given["query"].as_str().ok_or_else(|| Error::request("query is required, as a string"))?;
    let config = engine.config();
    let count = match number(&given["max_results"]) {
        Some(count) => (count as usize).clamp(1, config.limits.max_results),
        None => config.settings.max_results,
    };
    let mut search = Search::new(query).max_results(count).timeout(compatible_timeout(engine));
    if !matches!(given["include_raw_content"], Value::Null | Value::Bool(false)) {
        // `raw_content` is the whole page, and not passages of it.
        search = search.fetch(count.min(MAX_FETCH)).max_chars(MAX_BUDGET);
    }
    for period in texts(given, "time_range")? {
        // Tavily also takes a period's first letter.
        let in_full = Period::NAMES.into_iter().find(|name| name[..1] == *period);
        search = search.option("since", in_full.unwrap_or(period));
    }
    for domain in texts(given, "include_domains")? {
        search = search.site(domain.trim_start_matches("*."));
    }
    for domain in texts(given, "exclude_domains")? {
        search = search.exclude_site(domain.trim_start_matches("*."));
    }
    let is_neutral = |value: &Value| value.is_null() || *value == false || *value == "" || *value == "general";
    let mut unapplied: Vec<_> = OTHER_FILTERS.into_iter().filter(|name| !is_neutral(&given[*name])).collect();
    // We always restrict.
    if given["include_domains_mode"] == "prefer" {
        unapplied.push("include_domains_mode");
    }
    let search = with_language(search, given["language"].as_str(), &mut unapplied);
    Ok((search, unapplied))
}

/// Some clients send a number as a string.
fn number(value: &Value) -> Option<f64> {
    match value {
        Value::String(text) => text.parse().ok(),
        _ => value.as_f64(),
    }
}

/// A field that is a string, a list of them, or unset.
fn texts<'a>(given: &'a Value, name: &str) -> Result<Vec<&'a str>, Error> {
    let values = match &given[name] {
        Value::Array(values) => values,
        value => std::slice::from_ref(value),
    };
    let mut texts = Vec::new();
    for value in values {
        match value {
            Value::String(text) if !text.is_empty() => texts.push(text.as_str()),
            Value::String(_) | Value::Null => {}
            _ => return Err(Error::request(format!("{name} must be a string, or a list of strings"))),
        }
    }
    Ok(texts)
}

fn found(report: &Report, unapplied: &[&str]) -> Value {
    let mut warnings = warnings(report, unapplied);
    // Tavily's shape has no other place for a page that could not be read.
    for result in &report.results {
        if let Some(why) = result.page.as_ref().and_then(|page| page.content_error.as_ref()) {
            warnings.push(warning(WarningCode::SourceIncomplete, None, format!("{} was not read: {why}", result.url)));
        }
    }
    json!({
        "query": report.query,
        "answer": null,
        "images": [],
        "results": report.results.iter().map(found_result).collect::<Vec<_>>(),
        "response_time": report.elapsed_ms as f64 / 1000.0,
        "warnings": warnings,
        "partial": report.partial,
    })
}

fn found_result(result: &SearchResult) -> Value {
    let mut found = json!({
        "title": result.title,
        "url": result.url,
        "content": result.snippet,
        "score": result.score,
        "raw_content": result.page.as_ref().and_then(|page| page.content.as_ref()),
    });
    if let Some(date) = &result.published_at {
        found["published_date"] = json!(date);
    }
    found
}

/// As in Tavily's API, a page that fails is listed under `failed_results`.
pub async fn extract(server: App, request: Admitted) -> Response {
    let refuse = |message: &str| HttpApi::Tavily.refuse(StatusCode::BAD_REQUEST, message);
    let fetch = tool::arguments(&request.body).and_then(|given| Ok(Fetch::new(texts(&Value::Object(given), "urls")?)));
    let fetch = match fetch {
        Ok(fetch) => fetch,
        Err(refusal) => return refuse(&refusal.message),
    };
    let time_left = compatible_timeout(&server.engine).saturating_sub(request.queued_for);
    let fetch = fetch.max_chars(MAX_BUDGET).timeout(time_left.max(Duration::from_secs(1)));
    let report = server.engine.fetch(&fetch, &RunMode::default()).await;
    if let Some(error) = &report.error
        && report.pages.is_empty()
    {
        return refuse(&error.message);
    }
    let mut results = Vec::new();
    let mut failed = Vec::new();
    for page in &report.pages {
        match &page.error {
            None => {
                results.push(json!({"url": page.url, "title": page.title, "raw_content": page.content, "images": []}))
            }
            Some(error) => {
                failed.push(json!({"url": page.url, "error": format!("{}: {}", page.outcome, error.message)}))
            }
        }
    }
    let seconds = report.elapsed_ms as f64 / 1000.0;
    apis::json(
        StatusCode::OK,
        &json!({"results": results, "failed_results": failed, "response_time": seconds, "warnings": report.warnings}),
    )
}
