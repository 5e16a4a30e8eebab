//! `bl stats` and its alerts.

use serde_json::json;

use crate::lab::*;

#[test]
fn it_counts_searches_and_sources() {
    let mut lab = Lab::with([items(3), reply(503, ""), items(0), reply(401, "")]);
    lab.set("cache.ttl", 600);
    for query in ["tide", "tide", "nothing \"here\"\x1b", "locked"] {
        lab.run(&["search", "web", query]);
    }
    lab.search(&["--simulate", "quota"]);
    let stats = lab.run(&["stats", "--json"]).json();
    assert_eq!(stats["exit_codes"], json!({"0": 2, "4": 1, "7": 1}));
    assert_eq!(stats["result_counts"], json!({"0": 2, "3": 2}));
    assert_eq!([&stats["empty_share"], &stats["mean_retries"]], [0.25, 0.25]);
    assert_eq!(stats["sources"]["a"]["outcomes"], json!({"results": 1, "no_results": 1, "auth": 1}));
    assert_eq!(stats["sources"]["a"]["empty_queries"], json!(["nothing \"here\""]));
    let text = lab.run(&["stats", "--check"]);
    assert!(
        text.code == 9 && text.out.contains("50.0%  ██████████\n") && text.err.contains("auth_or_quota"),
        "{text:?}"
    );
    let metrics = lab.run(&["stats", "--prometheus"]).out;
    for line in ["bl_searches{outcome=\"results\"} 2", "bl_source_searches{source=\"a\",outcome=\"auth\"} 1"] {
        assert!(metrics.lines().any(|found| found == line), "{metrics}");
    }
    let rules = include_str!("../../../../examples/alert-rules.yml");
    for name in rules.split(|c: char| c != '_' && !c.is_alphanumeric()).filter(|word| word.starts_with("bl_")) {
        assert!(metrics.contains(&format!("# TYPE {name} ")), "the example rules use {name}");
    }
    lab.run(&["stats", "--since", "soon"]).ends("invalid_request").says("24h");
}

/// Each group is a count, hours ago, the search's outcome, its source's, and milliseconds.
fn with_history(groups: &[(u32, i64, &str, &str, u32)]) -> Lab {
    let lab = Lab::with([items(1)]);
    lab.run(&["cache", "clear"]);
    let mut db = lab.database();
    let db = db.transaction().unwrap();
    for (count, hours_ago, outcome, source, ms) in groups {
        let sql = "INSERT INTO history VALUES (NULL, (unixepoch() - ? * 3600) * 1000000, ?, 0, ?, 0, ?, NULL)";
        for _ in 0..*count {
            db.execute(sql, (hours_ago, outcome, ms, format!("a {source} {ms} 0 1\n"))).unwrap();
        }
    }
    db.commit().unwrap();
    lab
}

#[test]
fn each_alert_fires_past_its_threshold_and_not_before() {
    let fine = (20, 20, "results", "results", 100);
    for (more, rules) in [
        (&[][..], &[][..]),
        (&[(5, 0, "network", "network", 1)], &[]),
        (&[(6, 0, "network", "network", 1)], &["failure_rate"]),
        (&[(3, 0, "timeout", "timeout", 1)], &["timeouts"]),
        (&[(1, 0, "results", "quota", 1)], &["auth_or_quota"]),
        (&[(1, 25, "results", "quota", 1)], &[]),
        (&[(3, 0, "results", "remote_error", 1)], &["remote_errors"]),
        (
            &[
                (20, 20, "results", "remote_error", 1),
                (3, 0, "results", "remote_error", 1),
                (3, 0, "results", "results", 1),
            ],
            &[],
        ),
        (&[(6, 0, "results", "bad_response", 1)], &["bad_responses"]),
        (&[(1, 0, "results", "results", 4000)], &[]),
        (&[(2, 0, "results", "results", 4000)], &["slow_source"]),
    ] {
        let run = with_history(&[&[fine], more].concat()).run(&["stats", "--json", "--check"]);
        assert_eq!(
            (run.each("alerts", "rule"), run.code == 9),
            (rules.iter().map(|r| r.to_string()).collect(), !rules.is_empty())
        );
    }
    assert_eq!(with_history(&[]).run(&["stats", "--json"]).each("alerts", "rule"), ["no_data"]);
    let mut strict = with_history(&[fine]);
    assert_eq!(
        strict.set("alerts.slow_source", 0.05).run(&["stats", "--json"]).each("alerts", "rule"),
        ["slow_source"]
    );
    strict.set("alerts.slowness", 1).run(&["stats"]).ends("invalid_request").says("slowness");
}

#[test]
fn percentiles_are_nearest_rank() {
    let stats =
        with_history(&[10, 20, 30, 40].map(|ms| (1, 0, "results", "results", ms))).run(&["stats", "--json"]).json();
    assert_eq!([&stats["p50_ms"], &stats["p95_ms"]], [20, 40]);
}

#[test]
fn the_timeline_puts_each_search_in_its_part_of_the_window() {
    let lab = Lab::with([echo()]);
    for query in ["tide", "none", "broken"] {
        lab.run(&["search", "web", query]);
    }
    let timeline = lab.run(&["stats", "--json"]).json()["timeline"].clone();
    let counts = |part: usize| ["searches", "no_results", "failed"].map(|name| timeline[part][name].as_u64().unwrap());
    assert_eq!([counts(0), counts(11)], [[0, 0, 0], [3, 1, 1]]);
    assert!(lab.run(&["stats"]).out.contains("██████░░░░░░xxxxxx"));
}
