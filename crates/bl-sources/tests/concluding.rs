//! Several sources' verdicts into one report.

use std::sync::Arc;

use bl_request::builder::PlanContext;
use bl_request::input::Search;
use bl_request::search::SearchRequest;
use bl_sources::Catalog;
use bl_sources::report::answer::Answer;
use bl_sources::report::conclude::conclude;
use bl_types::{RawReply, Report, SourceDebug, Step};
use jiff::Timestamp;
use serde_json::json;

const CONFIG: &str = "
[source.a]\nkind = 'json'\nurl = 'http://a.test/?q={query}'
[source.b]\nkind = 'json'\nurl = 'http://b.test/?q={query}'
[source.c]\nkind = 'json'\nurl = 'http://c.test/?q={query}'
[source.wiki]\nkind = 'json'\nurl = 'http://d.test/?q={query}'\nspecialist = true";

type Wording<'a> = (&'a str, u16, String);

/// `arrive` puts the answers in the order in which they came.
fn report_of(said: &[Wording<'_>], arrive: impl FnOnce(&mut [Answer])) -> Report {
    let (catalog, now) = (Catalog::load(CONFIG, "", &Default::default()).unwrap(), Timestamp::UNIX_EPOCH);
    let search = Search::new("tide").option("max_results", 10);
    let search = said.iter().fold(search, |search, (name, ..)| search.option("source", name));
    let request = SearchRequest::validate(&search, &catalog.config).unwrap();
    let plan = catalog.planner(&PlanContext { now, ..PlanContext::default() }).plan(&request).unwrap();
    let answers = plan.calls.iter().map(|call| {
        let (_, status, body) = said.iter().find(|(name, ..)| *name == call.source.name).unwrap();
        let reply = RawReply { status: *status, headers: Vec::new(), body: body.clone().into() };
        let Step::Done(parsed) = catalog.parse(&request, call, &call.request, &reply, now) else { panic!() };
        let mut debug = SourceDebug::default();
        (debug.attempts, debug.http_status) = (1, Some(*status));
        Answer::new(Arc::clone(call), Some(parsed), debug)
    });
    let mut answers: Vec<_> = answers.collect();
    arrive(&mut answers);
    conclude(&request, &plan, answers)
}

fn list<'a>(name: &'a str, urls: &[impl AsRef<str>]) -> Wording<'a> {
    let items: Vec<_> = urls.iter().map(|url| json!({"title": "Tide", "url": url.as_ref()})).collect();
    (name, 200, json!({"code": 0, "items": items}).to_string())
}

#[test]
fn only_a_trusted_none_outweighs_a_failure() {
    let none = |name| list(name, &[""; 0]);
    let fails = |name, status| (name, status, "{}".to_owned());
    let bing_none = || ("bing", 200, "<ol id=b_results><li class=b_no>None</ol>".to_owned());
    for (said, outcome, partial) in [
        (vec![list("a", &["https://a.test/"]), fails("b", 500)], "results", true),
        (vec![none("a"), fails("b", 500)], "no_results", true),
        (vec![none("wiki"), bing_none()], "no_results", false),
        (vec![none("wiki"), fails("b", 500)], "http_error", false),
        (vec![bing_none(), fails("b", 500)], "http_error", false),
        (vec![("firecrawl", 200, r#"{"success": true, "data": {}}"#.into()), fails("b", 500)], "http_error", false),
        (vec![fails("a", 200), fails("b", 429), fails("c", 500)], "rate_limited", false),
        (vec![fails("a", 402), fails("b", 401)], "auth", false),
    ] {
        let report = report_of(&said, |_| ());
        assert_eq!((report.outcome.name(), report.partial), (outcome, partial), "{said:?}");
    }
}

#[test]
fn spellings_of_one_page_merge_and_agreement_lifts_it() {
    let apart = ["https://a.test/item?id=2", "https://a.test/#/one", "https://a.test/#/two"];
    let first = list("a", &[&apart[..], &["https://a.test/item?id=1&utm_medium=x"]].concat());
    let report = report_of(&[first, list("b", &["https://b.test/", "http://www.a.test/item?id=1#top"])], |_| ());
    assert_eq!(report.results.len(), 5);
    assert_eq!(report.results[0].sources, ["b", "a"]);
}

#[test]
fn the_report_does_not_depend_on_who_answered_first() {
    let mut random = fastrand::Rng::with_seed(11);
    for _ in 0..100 {
        let said = ["a", "b", "c"].map(|name| {
            let urls: Vec<_> = (0..random.usize(..8)).map(|_| format!("https://a.test/{}", random.u8(..12))).collect();
            list(name, &urls)
        });
        let report = report_of(&said, |_| ());
        assert_eq!(report_of(&said, |answers| random.shuffle(answers)), report);
        assert!(report.results.is_sorted_by(|a, b| a.score >= b.score));
        assert!(report.results.iter().all(|result| result.score > 0.0 && result.score <= 1.0));
    }
}
