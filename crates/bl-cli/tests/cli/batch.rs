//! `bl search batch`

use std::io::{BufRead, BufReader, Read, Write};
use std::time::Duration;

use serde_json::{Value, json};

use crate::lab::*;

fn batch(lab: &Lab, input: impl Into<Vec<u8>>, flags: &[&str]) -> Run {
    Run::of(lab.command(&["search", "batch", "-"]).args(flags), input)
}

fn summary(run: &Run) -> Vec<String> {
    run.lines().iter().map(|report| format!("{} {}", report["line"], report["outcome"].as_str().unwrap())).collect()
}

#[test]
fn reports_come_in_order_and_a_bad_line_gets_its_own() {
    let lab = Lab::with([echo()]);
    let json = r#"{"id": {"n": 7}, "keyword": "潮汐", "max_results": "2"}"#;
    let lines = ["slow", "", json, "broken", r#"{"id": 5, "colour": 1}"#, "{oops", &"x".repeat(1 << 20), "none"];
    let run = batch(&lab, lines.join("\n"), &["-n", "1"]);
    let refused = |line| format!("{line} invalid_request");
    let expected = ["1 results", "3 results", "4 http_error", &refused(5), &refused(6), &refused(7), "8 no_results"];
    assert_eq!(summary(&run), expected);
    let reports = run.lines();
    assert_eq!([&reports[0]["id"], &reports[1]["id"], &reports[3]["id"]], [&Value::Null, &json!({"n": 7}), &json!(5)]);
    assert_eq!([0, 1].map(|n| reports[n]["results"].as_array().unwrap().len()), [1, 2]);
    assert!(run.code == 8 && run.err.contains("http_error") && run.err.contains("line 4"), "{run:?}");
    assert_eq!(batch(&lab, "tide\nnone\n", &[]).code, 0);
    batch(&lab, "a\nb\n", &["-n", "99"]).ends("invalid_request").says("from 1 to 10");
}

#[test]
fn it_starts_one_source_for_each_line_and_keeps_to_each_limit() {
    for (flag, own_limit) in [("2", 100), ("8", 2)] {
        let mut lab = Lab::with([echo()]);
        lab.source("reserve", [items(1)]).set("source.a.concurrency", own_limit).set("search.hedge_after", 30);
        assert_eq!(batch(&lab, "slow\n".repeat(6), &["--concurrency", flag]).code, 0);
        assert!(lab.server.asked("a").windows(3).all(|seen| seen[2].at - seen[0].at >= Duration::from_millis(300)));
        assert!(lab.server.asked("reserve").is_empty());
    }
}

#[test]
fn waiting_for_a_pace_costs_no_timeout_and_starts_no_reserve() {
    let mut lab = Lab::with([echo()]);
    lab.source("reserve", [items(1)]).set("source.a.rate", 2);
    // Each differs, or on a busy machine the cache would answer the later ones.
    let queries: String = (1..=7).map(|number| format!("tide {number}\n")).collect();
    assert_eq!(batch(&lab, queries, &["--timeout", "2"]).code, 0);
    assert_eq!((lab.server.asked("a").len(), lab.server.asked("reserve").len()), (7, 0));
}

#[test]
fn it_waits_out_a_short_cooldown_stops_at_a_long_one_and_resumes() {
    let busy = |seconds| reply(429, "").header("Retry-After", seconds);
    let mut lab = Lab::with([echo(), busy(1), echo(), busy(3600), echo()]);
    let (queries, flags) = ("tide\n".repeat(7), ["--concurrency", "1", "--retries", "0"]);
    let first = batch(lab.without_cache(), queries.as_str(), &flags);
    assert_eq!(summary(&first), ["1 results", "2 rate_limited", "3 results", "4 rate_limited", "5 rate_limited"]);
    assert!(first.code == 6 && first.err.contains("go on in "), "{first:?}");
    lab.run(&["sources", "reset"]);
    let earlier = lab.write("first.jsonl", first.out + r#"{"line": 6, "status": "o"#);
    let rest = batch(&lab, queries.replacen("tide", "edited", 1), &["--resume", &earlier]);
    assert_eq!(summary(&rest), [1, 2, 4, 5, 6, 7].map(|line| format!("{line} results")));
    batch(&lab, "tide", &["--resume", "config.toml"]).ends("invalid_request").says("no reports");
}

#[test]
fn it_stops_at_a_long_cooldown_only_if_no_other_source_can_stand_in() {
    let mut lab = Lab::with([reply(429, "").header("Retry-After", 3600)]);
    let queries = format!("broken\ntide\nbroken\nnone\n{}", "broken\n".repeat(50));
    let run = batch(lab.source("b", [echo()]), queries, &["--concurrency", "1"]);
    assert!(run.lines().len() == 7 && run.err.contains("bl sources reset"), "{run:?}");
}

#[test]
fn neither_a_few_empty_pages_nor_old_failures_far_apart_stop_it() {
    let limit = reply(429, "").header("Retry-After", 3600);
    let mut lab = Lab::with([limit.clone()]);
    lab.built_in("bing", [reply(200, "<ol id=b_results><li class=b_no>None</ol>")]).set("source.bing.rate", 0);
    assert_eq!(batch(&lab, "tide\n".repeat(30), &["--concurrency", "1"]).lines().len(), 20);

    let mut lab = Lab::with([limit]);
    let queries = "broken\ntide\n".repeat(5);
    let first = batch(lab.source("b", [echo()]), queries.as_str(), &[]);
    assert_eq!(batch(&lab, queries, &["--resume", &lab.write("first", first.out)]).lines().len(), 5);
}

#[test]
fn a_simulated_line_is_not_done() {
    let lab = Lab::with([echo()]);
    let rehearsed = lab.write("rehearsed", batch(&lab, "tide", &["--simulate", "no_results"]).out);
    batch(&lab, "tide", &["--resume", &rehearsed]).ends("results");
}

#[test]
fn it_resumes_only_what_is_unchanged() {
    let lab = Lab::with([echo()]);
    let before = ["same", "old", r#"{"keyword": "a", "lang": "en"}"#, r#"{"id": 1, "keyword": "a"}"#, "spaced  out"];
    let after = ["same", "new", r#"{"keyword": "a", "lang": "zh"}"#, r#"{"id": 2, "keyword": "a"}"#, "spaced out"];
    let asked_again = |earlier: &str, flags: &[&str]| -> Vec<_> {
        let run = batch(&lab, after.join("\n"), &[&["--resume", &lab.write("earlier", earlier)], flags].concat());
        run.lines().iter().map(|report| report["line"].as_u64().unwrap()).collect()
    };
    for (format, by_the_first_release) in [("json", &[2, 4][..]), ("brief", &[4])] {
        let earlier = batch(&lab, before.join("\n"), &["--format", format]).out;
        assert_eq!(asked_again(&earlier, &["--timeout", "20"]), [2, 3, 4]);
        assert_eq!(asked_again(&earlier, &["-n", "2"]), [1, 2, 3, 4, 5]);
        assert_eq!(asked_again(&earlier.replace("request_id", "unknown"), &[]), by_the_first_release);
    }
}

#[test]
fn the_id_that_outputs_store_never_changes() {
    let line = r#"{"keyword": "潮汐", "lang": "zh", "sites": ["a.test"], "since": "week"}"#;
    assert_eq!(
        batch(&Lab::with([echo()]), line, &["--max-chars", "500", "-s", "a"]).json()["request_id"],
        "fd5d28927fe32189"
    );
}

#[cfg(unix)]
#[test]
fn it_streams_and_an_interrupt_leaves_only_whole_lines() {
    let long = json!([{"title": "Tide", "url": "https://a.test/", "snippet": "tide ".repeat(50_000)}]);
    let lab = Lab::with([listing(long)]);
    let mut child = Daemon(lab.command(&["search", "batch", "-"]).spawn().unwrap());
    let (mut input, mut output) = (child.0.stdin.take().unwrap(), BufReader::new(child.0.stdout.take().unwrap()));
    let mut out = String::new();
    input.write_all(b"first\n").unwrap();
    output.read_line(&mut out).unwrap();
    input.write_all(b"second\nthird\n").unwrap();
    // The second report is larger than the pipe, so it is now half written.
    output.fill_buf().unwrap();
    child.signal("INT");
    output.read_to_string(&mut out).unwrap();
    let run = Run { code: child.0.wait().unwrap().code().unwrap(), out, err: String::new() };
    assert!(run.code == 130 && run.lines().len() >= 2 && run.out.ends_with('\n'));
}
