//! `bl baseline`

use std::fs;

use crate::lab::*;

#[test]
fn a_baseline_of_version_1_notices_each_kind_of_drift() {
    for (step, drift) in [
        (items(9), None),
        (items(3), None),
        (items(2), Some("4 results became 2")),
        (listing(rows(4, "b.test")), Some("the first result is now https://b.test/1")),
        (items(0), Some("results became no_results")),
        (reply(500, ""), Some("results became http_error (a: HTTP 500)")),
    ] {
        let lab = Lab::with([step]);
        let run =
            lab.run(&["baseline", "check", &lab.write("b", include_str!("../formats/baseline-1.json")), "--json"]);
        assert_eq!(run.each("drifted", "reason"), drift.as_slice());
        assert_eq!(run.code, if drift.is_some() { 9 } else { 0 });
    }
}

#[test]
fn the_example_queries_arrive_whole_and_are_asked_again_past_the_cache() {
    let mut lab = Lab::with([items(3)]);
    let queries = include_str!("../../../../examples/baseline-queries.txt");
    lab.set("cache.ttl", 600).write("q", queries);
    assert_eq!(lab.run(&["baseline", "record", "q", "base.json"]).code, 0);
    assert_eq!(lab.run(&["baseline", "check", "base.json"]).code, 0);
    let sent: Vec<_> = lab.server.asked("a").iter().map(|seen| seen.query()).collect();
    assert!(queries.lines().all(|query| sent.iter().filter(|sent| *sent == query).count() == 2), "{sent:?}");
}

#[test]
fn a_failure_never_becomes_the_baseline() {
    let lab = Lab::with([echo()]);
    lab.write("base.json", r#"{"version": 2}"#);
    lab.run(&["baseline", "record", &lab.write("q", "tide\nbroken\n"), "base.json"]).ends("http_error");
    lab.run(&["baseline", "record", &lab.write("q", "\n"), "base.json"]).ends("invalid_request").says("no queries");
    lab.run(&["baseline", "check", "base.json"]).ends("invalid_request").says("version is 2");
    lab.run(&["baseline", "record", &lab.write("q", "tide"), "q"]).ends("invalid_request");
    assert_eq!(lab.run(&["baseline", "record", "q", "no/such/folder"]).code, 74);
    assert_eq!(fs::read_to_string(lab.path("q")).unwrap(), "tide");
}
