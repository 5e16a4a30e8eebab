//! The first line names a source and a status, as in `bing 200`. The rest is its reply.
#![no_main]

use std::sync::{Arc, LazyLock};

use bl_sources::report::answer::Answer;
use bl_document::budget::keep_to_budget;
use bl_sources::report::conclude::conclude;
use bl_request::builder::PlanContext;
use bl_request::input::Search;
use bl_request::search::SearchRequest;
use bl_sources::Catalog;
use bl_types::{Outcome, RawReply, Step};
use jiff::Timestamp;

static CATALOG: LazyLock<Catalog> =
    LazyLock::new(|| Catalog::load("", "", &[("SEARXNG_URL", "http://127.0.0.1:9")].into_iter().collect()).unwrap());

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let _ = parse(data);
});

fn parse(data: &[u8]) -> Option<()> {
    let (head, body) = data.split_at(data.iter().position(|byte| *byte == b'\n')?);
    let (source, status) = str::from_utf8(head).ok()?.split_once(' ')?;
    let kind = if body.starts_with(b"\nevent") { "text/event-stream" } else { "text/html" };
    let headers = vec![("content-type".into(), kind.into())];
    let reply = RawReply { status: status.parse().ok()?, headers, body: body[1..].to_vec() };
    let search = Search::new("tide tables 潮汐").option("source", source).option("max_chars", 40);
    let (request, now) = (SearchRequest::validate(&search, &CATALOG.config).ok()?, Timestamp::UNIX_EPOCH);
    let plan = CATALOG.planner(&PlanContext { now, ..PlanContext::default() }).plan(&request).ok()?;
    let call = &plan.calls[0];
    let Step::Done(parsed) = CATALOG.parse(&request, call, &call.request, &reply, now) else { return None };
    let mut report = conclude(&request, &plan, vec![Answer::new(Arc::clone(call), Some(parsed), Default::default())]);
    keep_to_budget(&request, &mut report, &Default::default());
    assert_eq!(report.outcome == Outcome::Results, !report.results.is_empty());
    assert!(report.results.iter().map(|result| result.snippet.chars().count()).sum::<usize>() <= 40);
    for result in &report.results {
        assert!(![&result.title, &result.snippet, &result.url].iter().any(|text| text.contains(char::is_control)));
    }
    Some(())
}
