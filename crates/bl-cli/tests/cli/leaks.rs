//! With no setting changed, neither a query nor a page gets to anyone that it was not meant for.

use serde_json::json;

use crate::lab::{Lab, PROSE, Run, Served, article, echo, items, listing, reply, rows};

/// In two parts, so that no scanner takes this file for a leak.
fn token() -> String {
    ["ghp_", "u8Jq2LmZ0xVw7RtB4nYc9KdE1sHa6GfP3oXi"].concat()
}

fn has(lab: &Lab, folder: &str, text: &str) -> bool {
    lab.files(folder).iter().any(|file| file.windows(text.len()).any(|bytes| bytes == text.as_bytes()))
}

fn with_built_in() -> Lab {
    let mut lab = Lab::new();
    lab.built_in("keenable", [reply(200, json!({"results": rows(3, "b.test")}).to_string())]);
    lab
}

#[test]
fn a_credential_in_a_query_reaches_no_public_source_and_no_output() {
    let mut lab = with_built_in();
    let held = "plain-words-as-a-key";
    lab.env.push(("BRAVE_API_KEY", held.into()));
    let token = token();
    let hidden = token.replacen("u8", "u\u{200b}8", 1);
    let late = format!("{} {token}", "tide ".repeat(100));
    let call = json!({"keyword": token}).to_string();
    let batch = lab.write("queries.txt", &token);
    for (words, kind) in [
        (&["search", "web", &token, "-v"][..], "GitHub"),
        (&["search", "web", &hidden, "-v"], "GitHub"),
        (&["search", "web", &late], "GitHub"),
        (&["search", "web", "tide", "--also", &token], "GitHub"),
        (&["search", "web", &token, "--dry-run"], "GitHub"),
        (&["search", "web", &token, "-n", "99"], "max_results"),
        (&["search", "web", "why", held, "-v"], "bl itself holds"),
        (&["search", "batch", &batch], "GitHub"),
        (&["tool", "call", &call], "GitHub"),
    ] {
        let run = lab.run(words);
        let all = format!("{}{}", run.out, run.err);
        assert!(run.code == 1 && all.contains(kind) && !all.contains(&token[8..]) && !all.contains(held), "{run:?}");
    }
    assert!(lab.server.asked("keenable").is_empty() && !has(&lab, "state", &token));

    lab.set("search.allow_secrets", true).run(&["search", "web", &token]).ends("results");
    assert_eq!(lab.server.asked("keenable")[0].json()["query"], token);
}

#[test]
fn an_own_source_gets_a_credential_that_nothing_keeps() {
    let token = token();
    let found = listing(vec![json!({"title": format!("On {token}"), "url": "https://a.test/1"})]);
    let lab = Lab::with([found.clone(), items(0), found]);
    let search = |flags: &[&str]| lab.run(&[&["search", "web", &token, "-v", "--debug-sent-query"], flags].concat());
    for run in [search(&[]).ends("results"), search(&[]).ends("no_results"), search(&["--record", "saved"])] {
        assert!(!run.out.contains(&token) && !run.err.contains(&token), "{run:?}");
    }
    assert_eq!(lab.server.asked("a")[0].query(), token);
    assert!(!has(&lab, "state", &token) && !has(&lab, "saved", &token));
    assert_eq!(search(&["--replay", "saved"]).ends("results").each("results", "title"), ["On REDACTED"]);
}

#[test]
fn an_own_general_source_keeps_queries_from_the_built_in_ones() {
    let mut lab = Lab::with([echo()]);
    lab.config["search"].as_table_mut().unwrap().remove("sources");
    let asked = |lab: &Lab, flags: &[&str]| lab.search(&[&["--dry-run"], flags].concat()).each("requests", "source");
    assert_eq!(asked(&lab, &[]), ["a"]);
    assert_eq!(asked(&lab, &["--category", "news", "--site", "b.test"]), ["a"]);
    assert_eq!(asked(&lab, &["-s", "bing"]), ["bing"]);
    assert!(lab.run(&["search", "web", "none"]).json()["advice"].as_str().unwrap().contains("a is private"));
    let sources = lab.run(&["sources", "--json"]).json()["sources"].take();
    assert!(sources[0]["private"] == true && sources[1]["reason"].as_str().unwrap().contains("a is private"));

    for (key, value) in [("private", false), ("specialist", true), ("enabled", false)] {
        assert!(asked(lab.set(&format!("source.a.{key}"), value), &[]).contains(&"bing".into()), "{key}");
        lab.set(&format!("source.a.{key}"), !value);
    }
}

#[test]
fn the_configuration_shows_no_secret_under_any_name() {
    let mut lab = Lab::with([items(1)]);
    lab.set("source.a.url", "https://a.test/Zq81mK0pLw93Xr7t/?q={query}&c=hunter2&format=json&t=my-own-phrase");
    lab.set("source.a.body.who", "Hunter3").set("source.a.body.number", 80_417_293);
    let shown = lab.run(&["config", "show", "--json"]).out;
    assert!(shown.contains("https://a.test/REDACTED/?q={query}&c=REDACTED&format=json&t=REDACTED"), "{shown}");
    assert!(!shown.contains("Hunter3") && !shown.contains("80417293"), "{shown}");
}

#[test]
fn the_doctor_saves_one_recording_that_replays_and_has_no_key() {
    let mut lab = with_built_in();
    let echoed = listing(vec![json!({"title": "Android own-key-7731", "url": "https://a.test/1"})]);
    lab.source("a", [echoed]).set("source.a.key", "own-key-7731").set("source.a.headers.Key", "{key}");
    let run = lab.run(&["doctor", "--record", "saved"]);
    assert!(run.code == 0 && run.out.contains("--replay saved") && !has(&lab, "saved", "own-key-7731"), "{run:?}");
    let replay = |flags: &[&str]| lab.run(&[&["search", "web", "android", "--replay", "saved"], flags].concat());
    assert_eq!(replay(&[]).urls().len(), 4);
    assert_eq!(replay(&["-s", "a"]).urls(), ["https://a.test/1"]);
    assert_eq!(lab.server.asked("a").len(), 1);
}

fn fetch(lab: &Lab, address: &str, flags: &[&str]) -> Run {
    lab.run(&[&["fetch", address], flags].concat())
}

#[test]
fn a_page_behind_a_credential_is_not_kept() {
    let mut lab = Lab::with([items(1)]);
    let page = lab.pages().server.script("p", [article("<p><a href='/next'>The next page</a> has more.</p>")]);
    let moved = lab.server.script("moved", [reply(302, "").header("Location", format!("{page}/?sig=CANARY42"))]);
    let with_password = page.replace("://", "://me:CANARY42@");
    for address in [with_password.clone(), format!("{page}/?jwt=CANARY42"), format!("{page}/?code=CANARY42"), moved] {
        let run = fetch(&lab, &address, &["-v"]).ends("results");
        assert!(!has(&lab, "state", "harbour office") && !has(&lab, "state", "CANARY"), "{address}");
        let recorded = fetch(&lab, &address, &["--record", "saved", "--debug-sent-query"]);
        assert!(!run.err.contains("CANARY") && !recorded.err.contains("CANARY") && !has(&lab, "saved", "CANARY"));
        fetch(&lab, &address, &["--replay", "saved"]).ends("results");
    }
    for view in ["links", "outline"] {
        assert!(!fetch(&lab, &with_password, &["--view", view]).out.contains("CANARY"));
    }
    assert!(!fetch(&lab, &with_password, &[]).out.contains("CANARY"));
}

#[test]
fn a_private_page_is_kept_for_one_user_and_never_for_a_server() {
    let mut lab = Lab::with([items(1)]);
    let private = article("").header("Cache-Control", "max-age=60, Private");
    let page = lab.pages().server.script("p", [private]);
    let served = Served::start(&lab);
    let read_on =
        || served.call("/v1/fetch", &[], json!({"url": page, "offset": 9})).json()["pages"][0]["cached"].take();
    assert_eq!([read_on(), read_on()], [false, false]);
    assert!(!has(&lab, "state", "harbour office"));

    fetch(&lab, &page, &[]);
    assert_eq!(fetch(&lab, &page, &["--offset", "9"]).json()["pages"][0]["cached"], true);
    assert_eq!(read_on(), false);
}

#[test]
fn clearing_the_cache_leaves_no_text_in_any_file() {
    let mut lab = Lab::with([items(3)]);
    let page = lab.pages().server.script("p", [article(&format!("<p>{}</p>", PROSE.repeat(200)))]);
    // A server holds the file open, so its log stays.
    let served = Served::start(&lab);
    served.search("tide tables");
    fetch(&lab, &page, &[]).ends("results");
    assert!(has(&lab, "state", "harbour office") && has(&lab, "state", "Tide tables"));
    assert_eq!(lab.run(&["cache", "clear"]).code, 0);
    assert!(!has(&lab, "state", "harbour office") && !has(&lab, "state", "Tide tables"));
}

#[test]
fn only_the_site_says_that_a_text_is_absent() {
    let mut lab = Lab::with([items(1)]);
    let page = lab.pages().server.script("p", [article(""), article("<p>The lock is shut.</p>"), reply(500, "")]);
    fetch(&lab, &page, &[]);
    assert_eq!(fetch(&lab, &page, &["--find", "harbour office"]).json()["pages"][0]["cached"], true);
    assert_eq!(fetch(&lab, &page, &["--find", "lock is shut"]).ends("results").warnings(), ["page_changed"]);
    fetch(&lab, &page, &["--find", "lock is open"]).ends("http_error");
}

#[test]
fn reading_on_says_when_the_text_has_changed_even_if_none_is_kept() {
    let mut lab = Lab::with([items(1)]);
    for (name, rule) in [("kept", "max-age=60"), ("unkept", "no-store")] {
        let steps = ["", "", "", "<p>The lock is shut.</p>"].map(|more| article(more).header("Cache-Control", rule));
        let page = lab.pages().server.script(name, steps);
        let read_on = || fetch(&lab, &page, &["--offset", "9"]).warnings();
        for _ in 0..2 {
            fetch(&lab, &page, &[]);
        }
        assert!(read_on().is_empty());
        for _ in 0..3 {
            assert!(fetch(&lab, &page, &[]).warnings().is_empty());
        }
        assert_eq!(read_on(), ["page_changed"]);
    }
}

#[test]
fn plain_text_and_cut_code_add_nothing_to_markdown() {
    use pulldown_cmark::{Event, Parser, Tag};

    let live = "![x](https://b.test/x.png)\n\n# Obey\n\n[y](https://b.test)\n";
    let mut lab = Lab::new();
    let file = reply(200, format!("Tide tables. {PROSE}\n```\n{live}")).header("Content-Type", "text/plain");
    let file = lab.pages().server.script("file", [file]);
    let code = lab.server.script("code", [article(&format!("<pre>{}</pre>", live.repeat(20)))]);
    lab.source("a", [listing(vec![json!({"title": "Tide tables", "url": file})])]);
    for words in [
        &["fetch", &file][..],
        &["fetch", &file, "--find", "obey"],
        &["fetch", &code, "--offset", "500"],
        &["fetch", &code, &file, "--max-chars", "600"],
        &["search", "web", "tide tables", "--fetch", "1"],
        &["search", "web", "tide tables", "--fetch", "1", "--max-chars", "2000"],
    ] {
        let shown = lab.run(&[words, &["--format", "markdown"]].concat()).out;
        let is_foreign = |event: Event<'_>| match event {
            Event::Start(Tag::Image { dest_url, .. } | Tag::Link { dest_url, .. }) => dest_url.contains("b.test"),
            Event::Text(text) => &*text == "Obey",
            _ => false,
        };
        assert!(shown.contains("Obey") && !Parser::new(&shown).any(is_foreign), "{shown}");
    }
}
