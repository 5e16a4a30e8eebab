//! The first line names a source and a status, as in `bing 200`. The rest is its reply.
#![no_main]

use std::sync::{Arc, LazyLock};

use bl_core::conclude::{Answer, conclude, keep_to_budget};
use bl_core::config::Config;
use bl_core::outcome::Outcome;
use bl_core::parser::{self, Step};
use bl_core::request::{self, Context, Search};
use bl_wire::RawReply;
use jiff::Timestamp;

static CONFIG: LazyLock<Config> = LazyLock::new(|| {
    Config::parse("", "", &[("SEARXNG_URL", "http://127.0.0.1:9")].into_iter().collect()).unwrap()
});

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
    let (request, now) = (request::validate(&search, &CONFIG).ok()?, Timestamp::UNIX_EPOCH);
    let plan = request::plan(&request, &CONFIG, &Context { now, ..Context::default() }).ok()?;
    let call = &plan.calls[0];
    let Step::Done(parsed) = parser::parse(&request, call, &call.request, &reply, now) else { return None };
    let mut report = conclude(&request, &plan, vec![Answer::new(Arc::clone(call), Some(parsed), Default::default())]);
    keep_to_budget(&request, &mut report);
    assert_eq!(report.outcome == Outcome::Results, !report.results.is_empty());
    assert!(report.results.iter().map(|result| result.snippet.chars().count()).sum::<usize>() <= 40);
    for result in &report.results {
        assert!(![&result.title, &result.snippet, &result.url].iter().any(|text| text.contains(char::is_control)));
    }
    Some(())
}
