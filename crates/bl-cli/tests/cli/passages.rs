//! Moving about a long page, the page cache, one budget for a search, and several queries in one call.

use serde_json::{Value, json};

use crate::lab::*;

const BELL: &str = "The keeper rings the <b>fog bell</b> at dawn.";

fn page(run: &Run) -> Value {
    run.json()["pages"][0].clone()
}

fn long(inside: &str) -> Step {
    article(&format!("{0}{inside}{0}", format!("<p>{PROSE}</p>").repeat(9)))
}

fn result(url: &str) -> Value {
    json!({"title": QUERY, "url": url, "snippet": "Noon."})
}

#[test]
fn a_page_is_searched_outlined_and_read_from_a_fragment() {
    let mut lab = Lab::with([items(0)]);
    let url =
        lab.pages().server.script("p", [long(&format!("<h2 id=fog>Fog</h2><p>{BELL} See <a href=/may>May</a>."))]);
    let fetch = |address: &str, flags: &[&str]| lab.run(&[&["fetch", address], flags].concat());

    let found = page(&fetch(&url, &["--find", "FOG  bell at"]).ends("results"));
    assert_eq!((&found["matches"], &found["passages"][0]["url"]), (&json!(1), &json!(format!("{url}#fog"))));
    let read_on = page(&fetch(&url, &["--offset", &found["passages"][0]["offset"].to_string()]));
    assert!(read_on["content"].as_str().unwrap().starts_with("The keeper rings"));
    assert_eq!(page(&fetch(&url, &["--find", "at dusk"]).ends("no_results"))["matches"], 0);
    let nearest = page(&fetch(&url, &["--find", "the fog bells at dusk", "--format", "brief"]))["nearest"].clone();
    let offset = &found["passages"][0]["offset"];
    assert_eq!(
        nearest,
        json!({"text": "The keeper rings the fog bell at dawn.", "offset": offset, "url": format!("{url}#fog")})
    );
    fetch(&url, &["--find", "\"…\""]).ends("invalid_request");
    assert_eq!(fetch(&url, &["ftp://a.test", "--find", "at dusk"]).ends("no_results").json()["partial"], true);

    let section = page(&fetch(&format!("{url}#fog"), &["--view", "section"]));
    assert!(section["content"].as_str().unwrap().starts_with("## Fog"));
    let outline = page(&fetch(&url, &["--view", "outline"]))["outline"].clone();
    assert_eq!(
        outline.as_array().unwrap().last().unwrap(),
        &json!({"level": 2, "title": "Fog", "offset": section["fragment_offset"]})
    );
    assert_eq!(fetch(&format!("{url}#nowhere"), &[]).warnings(), ["fragment_not_found"]);
    let links = page(&fetch(&url, &["--view", "links"]))["links"].clone();
    assert_eq!(
        links.as_array().unwrap().last().unwrap(),
        &json!({"text": "May", "url": format!("{}/may", lab.server.url)})
    );

    fetch(&url, &["--find", "a", "--focus", "b"]).ends("invalid_request").says("only one of");
    fetch(&url, &["--view", "section"]).ends("invalid_request").says("#fragment");
}

#[test]
fn reading_on_uses_the_earlier_text_unless_that_is_forbidden() {
    let mut lab = Lab::with([items(0)]);
    let steps = [long("<p>First."), long("<p>Second."), long("<p>Third.").header("Cache-Control", "private, No-Store")];
    let url = lab.pages().set("cache.ttl", 600).server.script("p", steps);
    let is_cached =
        |flags: &[&str]| page(&lab.run(&[&["fetch", &url], flags].concat()).ends("results"))["cached"] == true;
    assert!(!is_cached(&[]) && is_cached(&["--find", "First."]) && is_cached(&["--offset", "9"]));
    assert!(!is_cached(&[]) && is_cached(&["--find", "Second."]));
    assert!(!is_cached(&[]) && !is_cached(&["--find", "Third."]));

    lab.server.script("p", [long("")]);
    assert!(
        !is_cached(&["--no-cache"]) && !is_cached(&["--offset", "9"]) && !is_cached(&["--offset", "9", "--no-cache"])
    );
    assert_eq!(lab.run(&["cache", "clear"]).code, 0);
    assert!(!is_cached(&["--offset", "9"]) && is_cached(&["--offset", "9"]));
    let denied = lab.set("policy.allow", vec!["a.test"]).run(&["fetch", &url, "--offset", "9"]);
    assert_eq!(page(&denied)["cause"], "denied");
}

#[test]
fn a_state_of_version_1_gains_the_page_cache_and_loses_nothing() {
    let mut lab = Lab::with([items(0)]);
    std::fs::create_dir(lab.path("state")).unwrap();
    lab.database().execute_batch(include_str!("../formats/state-1.sql")).unwrap();
    let searches =
        |lab: &Lab| lab.database().query_row("SELECT count(*) FROM history", [], |row| row.get::<_, u32>(0)).unwrap();
    let before = searches(&lab);
    let url = lab.pages().set("cache.ttl", 600).server.script("p", [long("")]);
    assert_eq!([0, 1].map(|_| page(&lab.run(&["fetch", &url, "--offset", "9"]))["cached"].clone()), [false, true]);
    assert!(before > 0 && searches(&lab) == before);
}

#[test]
fn a_page_that_an_older_release_kept_is_read_anew() {
    let mut lab = Lab::with([items(0)]);
    let url = lab.pages().set("cache.ttl", 600).server.script("p", [long("")]);
    let read = || page(&lab.run(&["fetch", &url, "--offset", "9"]).ends("results"));
    let first = read();
    let older = include_str!("../formats/page-3.json");
    lab.database().execute("UPDATE pages SET key = 'of format 3: ' || key, report = ?", [older]).unwrap();
    let run = lab.run(&["fetch", &url, "--offset", "9"]).ends("results");
    assert!(page(&run)["cached"] == false && run.warnings().is_empty(), "{run:?}");
    let kept = read();
    assert!(kept["cached"] == true && kept["fetched_at"] == page(&run)["fetched_at"], "{kept}");
    assert!(kept["text_hash"].is_string() && kept["text_hash"] == first["text_hash"], "{kept}");
}

#[test]
fn since_keeps_a_page_that_was_modified_since() {
    let mut lab = Lab::new();
    let dates = "<meta property=article:published_time content=2019-11-19><meta name=last-modified content=2024-04-28>";
    let url = lab.server.script("old", [article(dates)]);
    lab.pages().source("a", [listing(vec![result(&url)])]);
    lab.search(&["--fetch", "1", "--since", "2023-01-01"]).ends("results");
    lab.search(&["--fetch", "1", "--since", "2024-05-01"]).ends("irrelevant");
}

#[test]
fn a_searchs_budget_goes_to_the_page_that_answers() {
    let mut lab = Lab::new();
    let found = [("p", long("")), ("q", long(&format!("<p>{BELL}")))]
        .map(|(name, step)| result(&lab.server.script(name, [step])));
    lab.pages().source("a", [listing(found.to_vec())]);
    let run = lab.run(&["search", "web", "fog bell", "--fetch", "2", "--max-chars", "90", "--format", "brief"]);
    let results = run.json()["results"].clone();
    assert_eq!((&results[0]["snippet"], &results[0]["content"]), (&json!("Noon."), &json!("")));
    assert!(results[1]["content"].as_str().unwrap().contains("The keeper rings the fog bell at dawn."), "{run:?}");
    assert!(results[1]["content"].as_str().unwrap().contains("[@") && results[1]["passages"].is_null());
}

#[test]
fn a_result_gains_its_pages_date_and_since_then_holds() {
    let mut lab = Lab::new();
    let dated = lab.server.script("old", [article("<meta property=article:published_time content=2019-11-19>")]);
    let undated = lab.server.script("undated", [article("")]);
    lab.pages().source("a", [listing(vec![result(&dated), result(&undated)])]);
    assert_eq!(lab.search(&["--fetch", "2"]).json()["results"][0]["published_at"], "2019-11-19");
    let run = lab.search(&["--fetch", "2", "--since", "week"]).ends("results");
    assert!(run.urls() == [undated] && run.warnings().contains(&"too_old".into()), "{run:?}");
    lab.search(&["--fetch", "1", "-n", "1", "--since", "week"]).ends("irrelevant").says("since or until");
}

#[test]
fn several_queries_give_one_list_and_a_failure_among_them_shows() {
    let by_query = |seen: &Seen| match seen.query().split([' ', ',']).next().unwrap() {
        "broken" => reply(500, ""),
        "none" => items(0),
        word => listing([rows(1, &format!("{}.test", word.to_lowercase())), rows(1, "both.test")].concat()),
    };
    let lab = Lab::with([Step::by(by_query)]);
    let run = lab.search(&["--also", "Ebb, flood tables", "--also", "broken"]).ends("results");
    assert!(run.urls().len() == 3 && run.urls()[0].contains("both.test") && run.json()["partial"] == true, "{run:?}");
    assert_eq!(run.json()["results"][0]["queries"], json!([QUERY, "Ebb, flood tables"]));
    assert_eq!(run.each("queries", "outcome"), ["results", "results", "http_error"]);
    lab.run(&["search", "web", "none", "--also", "broken"]).ends("http_error");
    lab.search(&["--also", " "]).ends("invalid_request").says("also");
    lab.search(&["--also=a", "--also=b", "--also=c", "--also=d", "--also=e"]).ends("invalid_request").says("at most 4");
    assert_eq!(lab.search(&["--also", "ebb", "--dry-run"]).json()["requests"].as_array().unwrap().len(), 2);
}

#[test]
fn several_pages_share_one_budget() {
    let mut lab = Lab::with([items(0)]);
    lab.pages();
    let [first, second] =
        [("p", long("")), ("q", long(&format!("<p>{BELL}")))].map(|(name, step)| lab.server.script(name, [step]));
    let contents = |flags: &[&str]| {
        lab.run(&[&["fetch", &first, "--also", &second, "--max-chars"], flags].concat()).each("pages", "content")
    };
    let shared = contents(&["900"]);
    assert!(shared.concat().len() <= 900 && shared.iter().all(|content| content.len() > 300), "{shared:?}");
    let focused = contents(&["70", "--focus", "fog bell"]);
    assert!(focused[0].is_empty() && focused[1].contains("at dawn"), "{focused:?}");
}

#[test]
fn tavilys_raw_content_is_the_whole_page() {
    let mut lab = Lab::new();
    let url = lab.server.script("p", [article(&format!("<p>{PROSE}</p>").repeat(150))]);
    lab.pages().source("a", [listing(vec![result(&url)])]);
    let found = Served::start(&lab).call("/search", &[], json!({"query": QUERY, "include_raw_content": true})).json();
    assert!(found["results"][0]["raw_content"].as_str().unwrap().matches(PROSE.trim()).count() >= 150);
}

#[test]
fn the_links_of_a_portal_come_from_its_html_however_short_its_text() {
    let mut lab = Lab::with([items(0)]);
    let by_accept = Step::by(|seen| {
        if seen.headers["accept"].contains("markdown") {
            return reply(200, format!("{PROSE}\n\n{PROSE}")).header("Content-Type", "text/markdown");
        }
        reply(200, "<html><body><nav><a href='https://a.test/ferries'>Ferries</a></nav><main>Welcome aboard.</main>")
    });
    let url = lab.pages().set("cache.ttl", 300).server.script("p", [by_accept]);
    lab.run(&["fetch", &url]).ends("results");
    for _ in 0..2 {
        let links = lab.run(&["fetch", &url, "--view", "links"]).ends("results").json()["pages"][0]["links"].clone();
        assert_eq!(links[0]["url"], "https://a.test/ferries");
    }
    assert!(lab.run(&["fetch", &url, "--offset", "4"]).out.contains("harbour office"));
    assert_eq!(lab.server.asked("p").len(), 2);
}

#[test]
fn neighbouring_sections_are_cited_apart_and_an_exponent_is_found_in_either_spelling() {
    let mut lab = Lab::with([items(0)]);
    let sections = "<h2 id=a>Spring</h2><p>Spring range is six metres.</p>\
        <h2 id=b>Neap</h2><p>Neap range is 10<sup>12</sup> metres.</p>";
    let url = lab.pages().server.script("p", [article(sections)]);
    let focused = lab.run(&["fetch", &url, "--focus", "range metres", "--max-chars", "200"]).json();
    let cited: Vec<_> =
        focused["pages"][0]["passages"].as_array().unwrap().iter().map(|at| at["url"].clone()).collect();
    assert!(cited.ends_with(&["a", "b"].map(|anchor| format!("{url}#{anchor}").into())), "{cited:?}");
    for (wanted, outcome) in [("10¹²", "results"), ("10^12", "results"), ("1012", "no_results")] {
        lab.run(&["fetch", &url, "--find", wanted]).ends(outcome);
    }
}

#[test]
fn a_tool_stops_at_the_answer_and_its_mark_leads_back_to_it() {
    let mut lab = Lab::with([items(0)]);
    let sections = format!("<h2 id=fog>Fog</h2><p>{BELL}</p><h2 id=ice>Ice</h2>");
    let url = lab.pages().server.script("p", [long(&sections)]);
    let call = |arguments: Value| page(&lab.run(&["tool", "call", "bl_fetch", &arguments.to_string()]));
    let content = |page: &Value| page["content"].as_str().unwrap().to_owned();

    let short = call(json!({"url": url, "focus": "fog bell"}));
    assert!(content(&short).len() < 1000 && short["truncated"] == true && short["passages"].is_null(), "{short}");
    assert!(content(&call(json!({"url": url, "focus": "fog bell", "max_chars": 12000}))).len() > 3000);
    let mark = content(&short).lines().find(|line| line.ends_with(" #fog]")).unwrap().to_owned();
    let offset = mark.trim_start_matches("[@").trim_end_matches(" #fog]");
    assert!(content(&call(json!({"url": url, "offset": offset, "max_chars": 70}))).contains("The keeper rings"));

    let section = call(json!({"url": format!("{url}#fog"), "max_chars": 5000, "focus": null}));
    assert_eq!(content(&section).trim_end(), "## Fog\n\nThe keeper rings the **fog bell** at dawn.");
    assert!(content(&call(json!({"url": url, "offset": section["next_offset"]}))).starts_with("## Ice"));
    assert_eq!(content(&call(json!({"url": format!("{url}#nowhere")}))), content(&call(json!({"url": url}))));
}

#[test]
fn a_whole_reply_keeps_to_its_budget_and_to_400_characters_a_page() {
    let mut lab = Lab::new();
    let name = "p".repeat(150);
    let lines = (0..400).map(|n| format!("<li>\"Fog\" bell {n} rings.")).collect::<String>();
    let url = lab.server.script(&name, [long(&format!("<ul>{lines}</ul>"))]);
    lab.pages().source("a", [listing(vec![result(&url)])]);
    for (tool, arguments) in [
        ("bl_fetch", json!({"url": url, "max_chars": 3000, "offset": 5000})),
        ("bl_fetch", json!({"url": url, "max_chars": 3000, "focus": "fog bell"})),
        ("bl_fetch", json!({"url": url, "max_chars": 3000, "find": "bell"})),
        ("bl_search_web", json!({"keyword": "fog bell", "fetch": 1, "max_chars": 3000})),
    ] {
        let chars = lab.run(&["tool", "call", tool, &arguments.to_string()]).out.chars().count();
        assert!((2500..=3400).contains(&chars), "{chars} for {arguments}");
    }
}

#[test]
fn a_search_that_stops_at_the_answer_keeps_every_result_and_its_snippet() {
    let mut lab = Lab::new();
    let pages = [("p", long("")), ("q", long(&format!("<p>{BELL}"))), ("r", long("<p>Ice."))];
    let found = pages.map(|(name, step)| result(&lab.server.script(name, [step])));
    lab.pages().source("a", [listing(found.to_vec())]);
    let run = lab.run(&["tool", "call", r#"{"keyword": "fog bell", "fetch": 3}"#]);
    assert_eq!(run.each("results", "snippet"), ["Noon."; 3]);
    assert!(run.each("results", "content")[1].contains("at dawn") && run.out.len() < 3000, "{run:?}");
    assert!(run.warnings().contains(&"truncated".into()));
}

#[test]
fn a_focus_looks_among_links_by_their_words_and_addresses() {
    let mut lab = Lab::with([items(0)]);
    let links = "<p><a href=/ferry/times>Timetable</a> <a href=/fees>Fees</a> <a href=/f>Ferry fees</a>";
    let url = lab.pages().server.script("p", [article(links)]);
    let focused = |focus| lab.run(&["fetch", &url, "--view", "links", "--focus", focus]).ends("results");
    let found = page(&focused("ferry"));
    let texts: Vec<_> = found["links"].as_array().unwrap().iter().map(|link| link["text"].clone()).collect();
    assert_eq!(texts, ["Ferry fees", "Timetable"]);
    assert_eq!(focused("sourdough").warnings(), ["weak_match"]);
}
