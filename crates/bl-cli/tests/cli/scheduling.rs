//! The scheduler over real sockets. Its rules are tested in `bl-engine`, on a paused clock.

use serde_json::json;

use crate::lab::*;

#[test]
fn a_cut_or_silent_connection_is_retried() {
    for first in [Step::Close, Step::Hang] {
        let run = Lab::with([first, items(1)]).search(&["--read-timeout", "1"]).ends("results");
        assert_eq!(run.row("a")["attempts"], 2);
    }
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
fn a_source_or_a_query_that_hangs_leaves_time_to_read_the_pages() {
    let mut lab = Lab::new();
    let page = lab.pages().server.script("p", [article("")]);
    let found = listing([json!({"title": "Tide tables", "url": page})]);
    lab.source("a", [Step::by(move |seen| if seen.query() == "stuck" { Step::Hang } else { found.clone() })]);
    lab.source("b", [Step::Hang]).without_timeouts();
    let queries = lab.write("q.txt", QUERY);
    for words in [
        &["web", QUERY, "-s", "a", "--also", "stuck"][..],
        // The query that works is now in the cache.
        &["web", "stuck", "-s", "a", "--also", QUERY],
        &["web", QUERY, "--wait", "all"],
        &["web", QUERY, "--wait", "all"],
        &["batch", &queries, "--wait", "all", "-s", "a,b"],
    ] {
        let run = lab.run(&[&["search"], words, &["--fetch", "1", "--timeout", "4"]].concat()).ends("results");
        let report = run.json();
        assert!(report["results"][0]["content"].as_str().is_some_and(|text| text.contains(PROSE)), "{run:?}");
        assert_eq!((&report["partial"], &report["cached"]), (&json!(true), &json!(false)));
        assert!(run.each("source_debug", "outcome").contains(&"timeout".into()));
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
