//! Logs, dry runs and recordings, none of which may show a key.

use std::fs;

use crate::lab::*;

#[test]
fn the_logs_show_the_raw_query_the_request_and_the_reason_for_the_code() {
    let lab = Lab::with([reply(200, r#"{"code": 9}"#)]);
    let log = lab.run(&["search", "web", "\"tide\"\u{200b}", "-v", "--debug-sent-query"]).ends("remote_error").err;
    for part in [r"\u{200b}", "?q=%22tide%22", "HTTP status 200, own code 9", "first byte", "exit code 8"] {
        assert!(log.contains(part), "no {part} in {log}");
    }
}

#[test]
fn replay_gives_the_recorded_verdict_and_sends_nothing() {
    for step in [items(3), reply(200, CHALLENGE), Step::Close] {
        let lab = Lab::with([items(1), step]);
        lab.search(&["--record", "saved"]);
        let live = lab.search(&["--record", "saved", "--retries", "0"]).json();
        let again = lab.search(&["--replay", "saved"]).json();
        assert_eq!(
            ["outcome", "results", "error"].map(|f| &again[f]),
            ["outcome", "results", "error"].map(|f| &live[f])
        );
        assert_eq!(lab.server.asked("a").len(), 2);
        lab.run(&["search", "web", "other", "--replay", "saved"]).ends("invalid_request").says("no recording");
    }
}

#[test]
fn a_recording_of_version_1_opens_and_a_newer_one_is_refused() {
    let mut lab = Lab::with([items(0)]);
    fs::create_dir(lab.path("old")).unwrap();
    let manifest = include_str!("../formats/recording-1.json");
    lab.write("old/recording.json", manifest);
    lab.write("old/a-1-1.body", r#"{"code": 0, "items": [{"title": "Tide", "url": "https://a.test/"}]}"#);
    let run = lab.source("b", [items(0)]).search(&["--replay", "old"]).ends("results");
    assert_eq!(run.row("b")["timeout_phase"], "first_byte");
    lab.write("old/recording.json", manifest.replace("\"version\": 1", "\"version\": 2"));
    lab.search(&["--replay", "old"]).ends("invalid_request").says("version is 2");
    lab.search(&["--record", "config.toml/x"]).ends("invalid_request").says("--record");
}

#[test]
fn a_key_shows_nowhere() {
    for step in [Step::Close, reply(401, r#"{"message": "bad key CANARY/0"}"#).header("X-Echo", "CANARY%2F0")] {
        let mut lab = Lab::with([step]);
        let address = lab.server.url.replace("://", "://user:CANARY-1@");
        lab.set("source.a.url", format!("{address}/a?q={{query}}&key={{key}}")).set("source.a.key_env", "KEY");
        lab.env.push(("KEY", "CANARY/0".into()));
        let runs = [lab.search(&["-v", "--debug-sent-query", "--record", "saved"]), lab.search(&["--dry-run"])];
        assert!(lab.server.asked("a")[0].target.ends_with("key=CANARY%2F0"));
        let stored: String = lab.files("saved").iter().map(|bytes| String::from_utf8_lossy(bytes)).collect();
        assert!(!format!("{runs:?}{stored}").contains("CANARY"), "{runs:?}{stored}");
    }
}

#[test]
fn a_key_that_markup_splits_is_masked_too() {
    let mut lab =
        Lab::with([listing(serde_json::json!([{"title": "Tide CAN<wbr>AR\u{200b}Y-0", "url": "https://a.test/"}]))]);
    lab.set("source.a.headers.X-Api-Key", "CANARY-0");
    assert_eq!(lab.search(&[]).each("results", "title"), ["Tide REDACTED"]);
}

#[test]
fn only_a_real_secret_is_masked_in_results_and_never_in_silence() {
    let mut lab = Lab::with([items(1)]);
    let url = format!("{}/a?q={{query}}", lab.server.url);
    let run = lab.set("source.a.url", format!("{url}&sortkey=tables&key=title")).search(&[]);
    assert_eq!((run.each("results", "title"), run.warnings()), (vec!["Tide tables 1".into()], vec![]));
    let run = lab.set("source.a.url", format!("{url}&password=Noon")).search(&[]);
    assert_eq!((run.each("results", "snippet"), run.warnings()), (vec!["REDACTED.".into()], vec!["redacted".into()]));
}

#[test]
fn an_error_body_that_may_hold_credentials_is_withheld() {
    let mut lab = Lab::new();
    lab.built_in("anysearch", [reply(402, r#"{"code": -1, "message": "daily_free_quota_exhausted password=CANARY"}"#)]);
    let run = lab.search(&["-v", "--record", "saved"]).ends("rate_limited");
    let stored = String::from_utf8(lab.files("saved").concat()).unwrap();
    assert!(!format!("{run:?}{stored}").contains("CANARY"));
    lab.search(&["--replay", "saved"]).ends("rate_limited");
}
