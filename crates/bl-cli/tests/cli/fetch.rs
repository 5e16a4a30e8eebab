//! `bl fetch` and `--fetch`: the network around the reading of a page.

use serde_json::{Value, json};

use crate::lab::*;

fn page(run: &Run) -> Value {
    run.json()["pages"][0].clone()
}

fn fetch(step: Step, flags: &[&str]) -> Run {
    let mut lab = Lab::with([items(0)]);
    let url = lab.pages().server.script("p", [step]);
    lab.run(&[&["fetch", &url], flags].concat())
}

#[test]
fn what_is_no_page_is_named_and_has_no_content() {
    for (step, outcome) in [
        (reply(200, CHALLENGE), "blocked"),
        (reply(404, "<p>gone</p>".repeat(300_000)), "http_error"),
        (reply(429, "").header("Retry-After", 60), "rate_limited"),
        (reply(302, "").header("Location", "/p"), "http_error"),
        (reply(302, "").header("Location", "file:///note.txt"), "invalid_request"),
        (Step::Endless, "bad_response"),
        (Step::CutShort, "network"),
    ] {
        let run = fetch(step, &[]).ends(outcome);
        assert!(page(&run)["content"].is_null() && page(&run)["outcome"] == outcome && run.out.len() < 1200, "{run:?}");
    }
    fetch(Step::Drip, &["--timeout", "1"]).ends("timeout");
}

#[test]
fn pages_come_in_order_and_one_failure_costs_only_itself() {
    let mut lab = Lab::with([items(0)]);
    let good =
        lab.pages().server.script("good", [reply(503, ""), article("<p>See <a href=/may>May</a>.").after_ms(200)]);
    let moved = lab.server.script("moved", [reply(301, "").header("Location", "/good")]);
    let run = lab
        .run(&["fetch", &moved.replace("://", "://me:CANARY@"), "me:CANARY@a.test", "ftp://CANARY@a.test", "-v"])
        .ends("results");
    assert!(page(&run)["content"].as_str().unwrap().contains(&format!("({}/may)", lab.server.url)));
    assert_eq!(run.each("pages", "outcome"), ["results", "invalid_request", "invalid_request"]);
    assert_eq!(
        (&page(&run)["final_url"], &run.json()["partial"]),
        (&json!(good.replace("://", "://me@")), &json!(true))
    );
    assert!(!format!("{run:?}").contains("CANARY"));
    for args in [&["fetch"][..], &["fetch", &good, "--offset", "-1"], &["fetch", "--nonsense"]] {
        assert_eq!(lab.run(args).ends("invalid_request").json()["pages"], json!([]));
    }
}

#[test]
fn a_long_text_is_capped_paged_and_focused() {
    let huge = fetch(reply(200, json!(vec!["汉"; 500_000]).to_string()), &[]).ends("results");
    assert_eq!((&page(&huge)["truncated"], &page(&huge)["next_offset"]), (&json!(true), &json!(20_000)));
    let long =
        article(&format!("{0}<p>The keeper rings the fog bell at dawn.</p>{0}", format!("<p>{PROSE}</p>").repeat(9)));
    let focused = page(&fetch(long.clone(), &["--focus", "fog bell", "--max-chars", "200"]));
    assert!(focused["content"].as_str().unwrap().contains("rings the fog bell") && focused["next_offset"].is_null());
    assert_eq!(fetch(long.clone(), &["--focus", "kiln", "--max-chars", "200"]).warnings(), ["weak_match"]);
    assert!(fetch(long.clone(), &["--max-chars", "200", "--format", "markdown"]).out.contains("read on with --offset"));
    fetch(long, &["--offset", "99999"]).ends("invalid_request").says("length");
}

#[test]
fn a_short_page_passes_only_where_it_is_allowed() {
    let mut lab = Lab::with([items(0)]);
    let url = lab.pages().server.script("p", [reply(200, "<html><body><p>Open today.")]);
    lab.run(&["fetch", &url]).ends("bad_response").says("short_ok");
    assert_eq!(page(&lab.set("fetch.short_ok", vec!["127.0.0.1"]).run(&["fetch", &url]))["content"], "Open today.");
}

#[test]
fn the_guard_holds_for_every_spelling_for_redirects_and_for_a_sources_own_host() {
    let mut lab = Lab::new();
    let private = lab.server.script("private", [article("")]);
    for host in ["127.0.0.1", "localhost", "2130706433", "0x7f.1", "[::ffff:127.0.0.1]"] {
        lab.run(&["fetch", &private.replace("127.0.0.1", host)]).ends("invalid_request").says("[fetch] allow");
    }
    lab.server.script("web.test", [reply(302, "").header("Location", &private), article("")]);
    lab.env.extend([
        ("HTTPS_PROXY", lab.server.url.replace("127.0.0.1", "localhost")),
        ("SSL_CERT_FILE", lab.write("ca", AUTHORITY.pem())),
    ]);
    lab.run(&["fetch", "https://web.test/"]).ends("invalid_request").says("127.0.0.1");
    lab.run(&["fetch", "https://web.test/"]).ends("results");

    let by_name = |url: &str| url.replace("127.0.0.1", "localhost");
    let source = lab.server.script("a", [listing(json!([{"title": QUERY, "url": by_name(&private)}]))]);
    let run = lab.source_at("a", &by_name(&source)).search(&["--fetch", "1"]).ends("results");
    assert_eq!(run.each("results", "content_outcome"), ["invalid_request"]);
    assert!(lab.server.asked("private").is_empty());
}

#[test]
fn a_search_reads_its_first_results_within_its_time_and_budget() {
    let mut lab = Lab::new();
    let steps =
        [("good", article("")), ("walled", reply(200, CHALLENGE)), ("stuck", Step::Hang), ("last", article(""))];
    let found =
        steps.map(|(name, step)| json!({"title": QUERY, "url": lab.server.script(name, [step]), "snippet": "Noon."}));
    lab.pages().source("a", [listing(found.to_vec())]).set("cache.ttl", 600);
    let results = lab.search(&["--fetch", "3", "--timeout", "3"]).ends("results").json()["results"].clone();
    assert_eq!([0, 1, 2].map(|n| &results[n]["content_outcome"]), ["results", "blocked", "timeout"]);
    assert_eq!((&results[1]["content"], &results[1]["snippet"]), (&Value::Null, &json!("Noon.")));
    assert!(results[3].get("content").is_none() && lab.server.asked("last").is_empty());

    let run = lab.search(&["--fetch", "1", "--timeout", "3", "--max-chars", "120", "--format", "brief"]);
    assert!((50..=100).contains(&run.json()["results"][0]["content"].as_str().unwrap().chars().count()), "{run:?}");
    assert_eq!((run.warnings(), lab.server.asked("a").len()), (vec!["weak_match".into(), "truncated".into()], 1));
}

#[test]
fn a_feeds_relative_links_are_resolved() {
    let mut lab = Lab::with([items(0)]);
    let atom = "<feed xmlns='http://www.w3.org/2005/Atom'><entry><title>Ebb</title><link href='/ebb'/></entry></feed>";
    let rss = "<rss version='2.0'><channel><item><title>Ebb</title><link>/ebb</link></item></channel></rss>";
    for feed in [atom, rss] {
        let url = lab.pages().server.script("feed", [reply(200, feed)]);
        let run = lab.run(&["fetch", &url]).ends("results");
        assert!(run.out.contains(&format!("[Ebb]({}/ebb)", lab.server.url)), "{run:?}");
    }
}
