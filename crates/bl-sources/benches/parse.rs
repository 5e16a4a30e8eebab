//! The time and memory that parsing one reply takes.
//!
//! With no arguments it builds a result page and hostile replies, each at two sizes. `KIND QUERY FILE` times a
//! saved reply.
#![allow(clippy::disallowed_methods, clippy::disallowed_types, reason = "only the library must do without I/O")]

use std::process::Command;
use std::time::Instant;
use std::{env, fs};

use bl_request::builder::PlanContext;
use bl_request::input::Search;
use bl_request::search::SearchRequest;
use bl_sources::Catalog;
use bl_types::{RawReply, Step};
use jiff::Timestamp;

const RESULT: &str = "<li class=b_algo><h2><a href='https://a.test/1'><b>Tide</b> tables</a></h2>\
    <div class=b_caption><p>High water at the harbour comes at noon, say the tide tables.</p></div></li>";
const FURNITURE: &str = "<style>.a{color:red;margin:0}</style><div class='x y'><span>Menu</span></div>\
    <script>window.settings = {a: 1, b: [2, 3], c: function (d) { return d < 4 ? '<b>' : null }};</script>";
const JSON_HEAD: &str = r#"{"results": [{"url": "https://a.test/", "title": "Tide", "snippet": ""#;

/// A name, a kind, and a body of a head, a piece that repeats, and a tail.
const SHAPES: [(&str, &str, [&str; 3]); 16] = [
    ("result page", "bing", ["", FURNITURE, "</ol>"]),
    // DuckDuckGo's selectors find nothing in these, so their rows are inferred.
    ("result page", "duckduckgo", ["", FURNITURE, "</ol>"]),
    ("unknown rows", "duckduckgo", ["<ol>", RESULT, ""]),
    ("links in a line", "duckduckgo", ["<p>", "tide <a href=/1>tables</a> <i>Ad</i>", ""]),
    (
        "unknown items",
        "keenable",
        ["{\"a\": [", r#"{"u": "https://a.test/", "t": "Tide tables", "s": "High water comes at noon"},"#, "{}]}"],
    ),
    ("endless rows", "bing", ["<ol id=b_results>", RESULT, ""]),
    ("nested tags", "bing", ["", "<div>", ""]),
    ("misnested tags", "bing", ["", "<b><i><p>x</b>", ""]),
    ("attributes", "bing", ["<a", " a=1", ">"]),
    ("entities", "bing", ["<p>", "&amp;", ""]),
    ("nested JSON", "keenable", ["", "[", ""]),
    ("long snippet", "keenable", [JSON_HEAD, "tidy 潮汐 table ", "\"}]}"]),
    ("open brackets", "keenable", [JSON_HEAD, "[a](", "\"}]}"]),
    ("empty events", "exa", ["", "data: {}\n\n", ""]),
    ("feed items", "bing_news", ["<rss><channel>", "<item><title>Tide</title></item>", "</channel></rss>"]),
    ("feed entities", "bing_news", ["<rss><channel><item><title>", "&lt;", "</title></item></channel></rss>"]),
];

fn main() {
    let args: Vec<_> = env::args().skip(1).filter(|arg| arg != "--bench").collect();
    match &args[..] {
        [kind, query, file] => measure(file, kind, query, fs::read(file).unwrap()),
        [shape, size] => {
            let (name, kind, [head, piece, tail]) = SHAPES[shape.parse::<usize>().unwrap()];
            let rows =
                if name == "result page" { format!("<ol id=b_results>{}", RESULT.repeat(10)) } else { "".into() };
            let body = [head, &piece.repeat(size.parse::<usize>().unwrap() / piece.len()), &rows, tail].concat();
            measure(name, kind, "tide tables", body.into());
        }
        // A process for each, so that each has its own peak.
        _ => (0..SHAPES.len()).flat_map(|shape| [[shape, 200_000], [shape, 2_000_000]]).for_each(|case| {
            let mut command = Command::new(env::current_exe().unwrap());
            assert!(command.args(case.map(|number| number.to_string())).status().unwrap().success());
        }),
    }
}

fn measure(name: &str, kind: &str, query: &str, body: Vec<u8>) {
    let (catalog, now) = (Catalog::load("", "", &Default::default()).unwrap(), Timestamp::now());
    let request = SearchRequest::validate(&Search::new(query).option("source", kind), &catalog.config).unwrap();
    let plan = catalog.planner(&PlanContext { now, ..PlanContext::default() }).plan(&request).unwrap();
    let headers = Vec::from_iter((kind == "exa").then(|| ("content-type".into(), "text/event-stream".into())));
    let (call, reply) = (&plan.calls[0], RawReply { status: 200, headers, body });
    let timed = |_| {
        let started = Instant::now();
        let Step::Done(parsed) = catalog.parse(&request, call, &call.request, &reply, now) else { panic!() };
        (started.elapsed(), parsed.verdict.outcome().name())
    };
    let mut runs: Vec<_> = (0..11).map(timed).collect();
    runs.sort();
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap_or("unknown").trim();
    let (median_ms, outcome) = (runs[5].0.as_secs_f64() * 1000.0, runs[5].1);
    println!("{name:16} {:6} kB {median_ms:8.2} ms  peak {peak:>9}  {outcome}", reply.body.len() / 1000);
}
