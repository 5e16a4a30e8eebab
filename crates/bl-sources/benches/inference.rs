//! How many of a saved page's results are found with no selectors, and how many of those found are right.
//!
//! Its argument is a JSON Lines file. A line has a page's `file`, its `query`, the `urls` of its results, and
//! `optional_urls` that are not wrong. With `kind` the page is that built-in source's, and else that of a source with
//! only the address `url`. `--rows` prints what was found.
#![allow(clippy::disallowed_methods, clippy::disallowed_types, reason = "only the library must do without I/O")]

use std::collections::BTreeSet;
use std::time::Instant;
use std::{env, fs};

use bl_request::builder::PlanContext;
use bl_request::input::Search;
use bl_request::search::SearchRequest;
use bl_sources::Catalog;
use bl_sources::reply::verdict::{Hit, Verdict};
use bl_types::{RawReply, Step};
use jiff::Timestamp;
use percent_encoding::percent_decode_str;
use serde::Deserialize;
use url::Url;

#[derive(Deserialize)]
struct SavedPage {
    file: String,
    query: String,
    urls: Vec<String>,
    #[serde(default)]
    optional_urls: Vec<String>,
    kind: Option<String>,
    url: Option<String>,
}

#[derive(Default)]
struct Counts {
    wanted: usize,
    found: usize,
    right: usize,
    allowed: usize,
}

fn main() {
    let args: Vec<_> = env::args().skip(1).filter(|arg| arg != "--bench").collect();
    let Some(list) = args.first() else {
        return println!("give a JSON Lines file of saved pages");
    };
    let mut counts = Counts::default();
    for line in fs::read_to_string(list).unwrap().lines() {
        let page: SavedPage = serde_json::from_str(line).unwrap();
        let (verdict, milliseconds) = read(&page);
        let hits: &[Hit] = if let Verdict::Results(hits) = &verdict { hits } else { &[] };
        let found: BTreeSet<_> = hits.iter().map(|hit| place(&hit.link.url)).collect();
        let wanted: BTreeSet<_> = page.urls.iter().map(|url| place(url)).collect();
        let optional: BTreeSet<_> = page.optional_urls.iter().map(|url| place(url)).collect();
        let missed: Vec<_> = wanted.difference(&found).collect();
        let wrong: Vec<_> = found.difference(&wanted).filter(|place| !optional.contains(*place)).collect();
        counts.wanted += wanted.len();
        counts.found += found.len();
        counts.right += wanted.len() - missed.len();
        counts.allowed += found.len() - wrong.len();
        let outcome = verdict.outcome();
        println!(
            "{} {outcome} {milliseconds:.1} ms, of {} missed {missed:?}, wrong {wrong:?}",
            page.file,
            wanted.len()
        );
        for hit in hits.iter().filter(|_| args.iter().any(|arg| arg == "--rows")) {
            println!(
                "    {} | {} | {} | {:?}",
                hit.link.url,
                hit.title,
                hit.snippet,
                hit.published.map(|date| date.iso())
            );
        }
    }
    let percent = |part: usize, whole: usize| 100.0 * part as f64 / whole.max(1) as f64;
    let Counts { wanted, found, right, allowed } = counts;
    println!(
        "{:.1}% of {wanted} links found; {:.1}% of {found} right",
        percent(right, wanted),
        percent(allowed, found)
    );
}

/// With the time that parsing and inference took.
fn read(page: &SavedPage) -> (Verdict, f64) {
    let text = page.url.as_ref().map(|url| format!("[source.own]\nurl = {url:?}")).unwrap_or_default();
    let catalog = Catalog::load(&text, "", &Default::default()).unwrap();
    let search = Search::new(&page.query).source(page.kind.as_deref().unwrap_or("own"));
    let request = SearchRequest::validate(&search, &catalog.config).unwrap();
    let now = Timestamp::now();
    let plan = catalog.planner(&PlanContext { now, ..PlanContext::default() }).plan(&request).unwrap();
    let reply = RawReply { status: 200, headers: Vec::new(), body: fs::read(&page.file).unwrap() };
    let started = Instant::now();
    let Step::Done(parsed) = catalog.parse(&request, &plan.calls[0], &plan.calls[0].request, &reply, now) else {
        panic!("{} asks for another request", page.file);
    };
    (parsed.verdict, started.elapsed().as_secs_f64() * 1000.0)
}

/// A link's host and path, which is as far as labels agree.
fn place(link: &str) -> String {
    let Ok(url) = Url::parse(link) else { return link.to_owned() };
    let host = url.host_str().unwrap_or_default().trim_start_matches("www.");
    format!("{host}{}", percent_decode_str(url.path()).decode_utf8_lossy().trim_end_matches('/'))
}
