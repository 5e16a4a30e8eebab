//! Retries, reserves, early return and the user's money.

use std::time::Duration;

use serde_json::json;

use crate::lab::*;

#[test]
fn only_passing_faults_are_retried() {
    for (first, attempts) in [
        (Step::Close, 2),
        (Step::Hang, 2),
        (reply(503, ""), 2),
        (reply(429, ""), 2),
        (reply(429, r#"{"error": "Your credit is used up"}"#), 1),
        (reply(429, "").header("Retry-After", 60), 1),
        (reply(503, CHALLENGE), 1),
        (reply(500, ""), 1),
        (reply(401, ""), 1),
    ] {
        let lab = Lab::with([first, items(1)]);
        let run = lab.search(&["--read-timeout", "1"]);
        assert_eq!((&run.row("a")["attempts"], lab.server.asked("a").len()), (&json!(attempts), attempts));
        assert_eq!(run.code == 0, attempts == 2);
    }
    assert_eq!(Lab::with([reply(503, "")]).search(&["--retries", "3"]).ends("http_error").row("a")["attempts"], 4);
}

#[test]
fn retry_after_is_obeyed_or_reported() {
    let busy = |seconds| reply(429, "").header("Retry-After", seconds);
    let lab = Lab::with([busy(1), items(1), busy(60)]);
    lab.search(&[]).ends("results");
    let asked = lab.server.asked("a");
    assert!(asked[1].at - asked[0].at >= Duration::from_secs(1));
    assert_eq!(lab.search(&[]).ends("rate_limited").json()["error"]["retry_after_s"], 60);
}

#[test]
fn timeouts_name_their_phase_and_spare_the_healthy_source() {
    let mut lab = Lab::with([items(1)]);
    let silent = lab.silent_address();
    lab.source_at("connect", &silent).source("first_byte", [Step::Hang]).source("body", [Step::Drip]);
    let run = lab.search(&["-s", "a,connect,first_byte,body", "--wait", "all", "--timeout", "2"]).ends("results");
    assert_eq!(run.json()["partial"], true);
    for phase in ["connect", "first_byte", "body"] {
        assert_eq!(run.row(phase)["timeout_phase"], phase);
    }
}

#[test]
fn a_flag_beats_a_sources_own_timeout() {
    let mut lab = Lab::with([items(1).after_ms(600)]);
    lab.set("source.a.timeout", 0.2).search(&[]).ends("timeout");
    lab.search(&["--source-timeout", "8"]).ends("results");
}

#[test]
fn a_slow_source_is_cancelled_which_is_no_failure() {
    for count in [5, 1] {
        let run = Lab::with([Step::Hang]).source("good", [items(count)]).search(&[]).ends("results");
        assert_eq!((&run.row("a")["outcome"], &run.json()["partial"]), (&json!("cancelled"), &json!(false)));
    }
}

#[test]
fn a_reserve_starts_only_when_the_first_source_gives_cause() {
    for (first, hedge_after, needed) in
        [(items(1), 30.0, false), (items(0), 30.0, false), (reply(500, ""), 30.0, true), (Step::Hang, 0.1, true)]
    {
        let mut lab = Lab::with([first]);
        lab.source("reserve", [items(5)]).set("search.fanout", 1).set("search.hedge_after", hedge_after).search(&[]);
        assert_eq!(lab.server.asked("reserve").len(), usize::from(needed));
    }
}

#[test]
fn a_reserve_starts_after_an_untrusted_none_and_while_nothing_connects() {
    let mut lab = Lab::new();
    let silent = lab.silent_address();
    lab.built_in("bing", [reply(200, "<ol id=b_results><li class=b_no>None</ol>")]).source_at("dark", &silent);
    lab.source("lit", [items(5)]).set("search.fanout", 1).set("search.hedge_after", 30);
    let run = lab.search(&["--connect-timeout", "9"]).ends("results");
    assert_eq!(run.each("source_debug", "outcome"), ["no_results", "cancelled", "results"]);
}

#[test]
fn a_second_paid_source_waits_until_the_first_has_ended_without_results() {
    for (first, asked_second) in [(items(1), 0), (reply(500, ""), 1)] {
        let mut lab = Lab::with([first.after_ms(400)]);
        lab.source("b", [items(5)]).set("search.hedge_after", 0.05).set("search.fanout", 2);
        for name in ["a", "b"] {
            lab.set(&format!("source.{name}.key_env"), "KEY").set(&format!("source.{name}.headers.X-Key"), "{key}");
        }
        lab.env.push(("KEY", "CANARY".into()));
        lab.search(&[]).ends("results");
        let second = lab.server.asked("b");
        assert_eq!(second.len(), asked_second);
        assert!(second.iter().all(|seen| seen.at - lab.server.asked("a")[0].at >= Duration::from_millis(400)));
    }
}

#[test]
fn a_specialist_adds_to_the_general_results_and_never_stands_in_for_them() {
    let mut lab = Lab::with([items(2).after_ms(400)]);
    let stray = json!({"title": "Printers", "url": "https://wiki.test/printers"});
    lab.source("wiki", [listing([rows(5, "wiki.test"), vec![stray]].concat())]).set("source.wiki.specialist", true);
    lab.config.extend("route = [{name = 'sea', words = ['tide'], sources = ['wiki']}]".parse::<toml::Table>().unwrap());
    let run = lab.search(&[]).ends("results");
    assert_eq!(run.each("source_debug", "outcome"), ["results", "results"]);
    assert_eq!((&run.json()["route"], &run.row("wiki")["dropped"]), (&json!("sea"), &json!(1)));
}

#[test]
fn an_mcp_source_is_taken_through_its_handshake() {
    let mut lab = Lab::new();
    let answer = |result| reply(200, json!({"jsonrpc": "2.0", "id": 1, "result": result}).to_string());
    let hello = answer(json!({"protocolVersion": "2025-03-26"})).header("Mcp-Session-Id", "s1");
    let found = answer(json!({"structuredContent": {"status": 0, "pages": rows(1, "a.test")}}));
    lab.built_in("bailian", [hello, reply(202, ""), found]).env.push(("DASHSCOPE_API_KEY", "CANARY".into()));
    assert_eq!(lab.search(&["--record", "saved"]).ends("results").row("bailian")["attempts"], 1);
    let asked = lab.server.asked("bailian");
    let methods: Vec<_> = asked.iter().map(|seen| seen.json()["method"].clone()).collect();
    assert_eq!(methods, ["initialize", "notifications/initialized", "tools/call"]);
    assert_eq!(asked[2].headers["mcp-session-id"], "s1");
    lab.env.clear();
    lab.search(&["--replay", "saved"]).ends("results");
}
