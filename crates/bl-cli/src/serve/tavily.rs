//! Tavily's `/search` and `/extract`.

use axum::http::StatusCode;
use axum::response::Response;
use bl_engine::Engine;
use bl_request::filters::Period;
use bl_request::input::{Fetch, Search};
use bl_request::options::{MAX_BUDGET, MAX_FETCH};
use bl_request::tool;
use bl_wire::{Error, Report, WarningCode, warning};
use serde_json::{Value, json};

use super::App;
use super::dialect::{self, Dialect, borrowed_timeout, warnings, with_language};
use super::entrance::Admitted;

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
            Dialect::Tavily.answer(&report, || found(&report, &unapplied))
        }
        Err(refusal) => Dialect::Tavily.refuse(StatusCode::BAD_REQUEST, &refusal.message),
    }
}

/// With the names of the filters that it leaves out.
fn search_of(given: &Value, engine: &Engine) -> Result<(Search, Vec<&'static str>), Error> {
    let query = given["query"].as_str().ok_or_else(|| Error::request("query is required, as a string"))?;
    let number = |name: &str| given[name].as_f64().or_else(|| given[name].as_str()?.parse().ok());
    let (settings, bound) = (&engine.config().settings, engine.config().limits.max_results);
    let count = number("max_results").map_or(settings.max_results, |count| (count as usize).clamp(1, bound));
    let mut options = vec![("max_results", count.to_string()), ("timeout", borrowed_timeout(engine).to_string())];
    if !matches!(given["include_raw_content"], Value::Null | Value::Bool(false)) {
        options.push(("fetch", count.min(MAX_FETCH).to_string()));
    }
    let in_full =
        |period: &str| Period::NAMES.into_iter().find(|name| name[..1] == *period).unwrap_or(period).to_owned();
    options.extend(texts(given, "time_range")?.into_iter().map(|period| ("since", in_full(period))));
    for (name, option) in [("include_domains", "site"), ("exclude_domains", "exclude_site")] {
        options.extend(texts(given, name)?.iter().map(|domain| (option, domain.trim_start_matches("*.").to_owned())));
    }
    let is_neutral = |value: &Value| value.is_null() || *value == false || *value == "" || *value == "general";
    let mut unapplied: Vec<_> = OTHER_FILTERS.into_iter().filter(|name| !is_neutral(&given[*name])).collect();
    // We always restrict.
    if given["include_domains_mode"] == "prefer" {
        unapplied.push("include_domains_mode");
    }
    let search = with_language(Search::new(query), given["language"].as_str(), &mut unapplied);
    Ok((options.into_iter().fold(search, |search, (name, value)| search.option(name, value)), unapplied))
}

/// A field that is a string, a list of them, or unset.
fn texts<'a>(given: &'a Value, name: &str) -> Result<Vec<&'a str>, Error> {
    let values = given[name].as_array().map_or(std::slice::from_ref(&given[name]), Vec::as_slice).iter();
    let texts = values.filter(|value| !value.is_null() && *value != "").map(Value::as_str);
    texts.collect::<Option<_>>().ok_or_else(|| Error::request(format!("{name} must be a string, or a list of strings")))
}

fn found(report: &Report, unapplied: &[&str]) -> Value {
    let mut warnings = warnings(report, unapplied);
    // Tavily's shape has no other place for a page that could not be read.
    for result in &report.results {
        if let Some(why) = result.page.as_ref().and_then(|page| page.content_error.as_ref()) {
            warnings.push(warning(WarningCode::SourceIncomplete, None, format!("{} was not read: {why}", result.url)));
        }
    }
    let results = report.results.iter().map(|result| {
        let content = result.page.as_ref().and_then(|page| page.content.as_ref());
        let mut found = json!({"title": result.title, "url": result.url, "content": result.snippet, "score": result.score, "raw_content": content});
        result.published_at.iter().for_each(|date| found["published_date"] = json!(date));
        found
    });
    json!({
        "query": report.query,
        "answer": null,
        "images": [],
        "results": results.collect::<Vec<_>>(),
        "response_time": report.elapsed_ms as f64 / 1000.0,
        "warnings": warnings,
        "partial": report.partial,
    })
}

/// As in Tavily's API, a page that fails is listed under `failed_results`.
pub async fn extract(server: App, request: Admitted) -> Response {
    let refuse = |message: &str| Dialect::Tavily.refuse(StatusCode::BAD_REQUEST, message);
    let fetch = tool::arguments(&request.body).and_then(|given| Ok(Fetch::new(texts(&Value::Object(given), "urls")?)));
    let seconds = (borrowed_timeout(&server.engine) - request.queued_for.as_secs_f64()).max(1.0);
    let report = match fetch {
        Ok(fetch) => server.engine.fetch(&fetch.option("max_chars", MAX_BUDGET).option("timeout", seconds)).await,
        Err(refusal) => return refuse(&refusal.message),
    };
    if let Some(error) = report.error.as_ref().filter(|_| report.pages.is_empty()) {
        return refuse(&error.message);
    }
    let (mut results, mut failed) = (Vec::new(), Vec::new());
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
    dialect::json(
        StatusCode::OK,
        &json!({"results": results, "failed_results": failed, "response_time": seconds, "warnings": report.warnings}),
    )
}
