//! A new user's first commands, and hosts that are loose with the protocols.

use std::fs;

use serde_json::{Value, json};

use crate::lab::*;

#[test]
fn init_writes_a_private_example_that_works_and_never_overwrites() {
    let lab = Lab::new();
    let run = |command| lab.run(&["config", command, "--config", "new/bl.toml"]);
    let path = run("path").out.trim().to_owned();
    assert!(path.ends_with("bl.toml") && run("init").code == 0 && run("show").code == 0);
    #[cfg(unix)]
    assert_eq!(std::os::unix::fs::MetadataExt::mode(&fs::metadata(&path).unwrap()) & 0o077, 0);

    let example = fs::read_to_string(&path).unwrap();
    let is_setting = |line: &str| line.starts_with("# [") || line.split(' ').nth(2) == Some("=");
    let lines: Vec<_> = example.lines().map(|line| if is_setting(line) { &line[2..] } else { line }).collect();
    fs::write(&path, lines.join("\n")).unwrap();
    assert!(run("show").out.contains("source.intranet.url"), "every line of the example can be turned on");

    fs::write(&path, "broken").unwrap();
    run("init").ends("invalid_request").says("exists already");
    assert_eq!((run("path").code, fs::read_to_string(&path).unwrap()), (0, "broken".into()));
}

#[test]
fn show_says_where_each_value_came_from_and_masks_secrets() {
    let mut lab = Lab::with([items(1)]);
    lab.set("source.serper.key", "CANARY-1").set("search.retries", 1);
    lab.set("source.a.url", "http://a.test/?q={query}&api_key=CANARY-2");
    lab.env.extend([("BRAVE_API_KEY", "CANARY-3".into()), ("HTTPS_PROXY", "http://me:CANARY-4@p.test:1".into())]);
    lab.set("source.a.headers.X-Appcode", "CANARY-5").set("state.url", "redis://:CANARY-6@r.test/0");
    lab.set("fetch.browser", vec!["chrome", "--proxy-server=http://me:CANARY-7@p.test"]);
    let run = lab.run(&["config", "show", "--json"]);
    let values = run.json()["values"].as_array().unwrap().clone();
    for (name, from) in [
        ("source.serper.key", "file"),
        ("search.retries", "file"),
        ("source.brave.key", "BRAVE_API_KEY"),
        ("proxy for https", "HTTPS_PROXY"),
        ("cache.ttl", "default"),
    ] {
        assert_eq!(values.iter().find(|value| value["name"] == name).unwrap()["from"], from, "{name}");
    }
    assert!(!run.out.contains("CANARY") && !lab.run(&["config", "show"]).out.contains("CANARY"));
}

#[test]
fn a_key_in_the_file_is_sent_unless_a_variable_beats_it() {
    let mut lab = Lab::new();
    lab.built_in("serper", [reply(401, "bad key in-the-file")]).set("source.serper.key", "in-the-file");
    assert!(!lab.search(&[]).ends("auth").out.contains("in-the-file"));
    assert!(lab.run(&["doctor"]).out.contains("the key in [source.serper] key"));
    lab.env.push(("SERPER_API_KEY", "in-a-variable".into()));
    lab.search(&[]).ends("auth");
    let keys: Vec<_> = lab.server.asked("serper").iter().map(|seen| seen.headers["x-api-key"].clone()).collect();
    assert_eq!(keys, ["in-the-file", "in-the-file", "in-a-variable"]);
}

#[test]
fn an_unknown_name_gets_what_was_probably_meant() {
    for (key, words) in [
        ("search.timout", "did you mean timeout?"),
        ("source.a.api_key", "did you mean key?"),
        ("serch.timeout", "did you mean search?"),
        ("cache.max_results", "[search]"),
    ] {
        Lab::with([items(1)]).set(key, "1").search(&[]).ends("invalid_request").says(words);
    }
    let lab = Lab::new();
    lab.run(&["search", "分布式事务"]).ends("invalid_request").says("bl search web WORDS");
    lab.run(&["search", "-q", "tide"]).ends("invalid_request").says("bl search web WORDS");
    lab.run(&["search", "btach"]).ends("invalid_request").says("batch");
}

#[test]
fn with_no_network_one_cause_and_one_fix_stand_for_all() {
    let mut lab = Lab::new();
    for name in ["a", "b", "c", "d", "e"] {
        let closed = lab.closed_address();
        lab.source_at(name, &closed);
    }
    let run = lab.search(&["--retries", "1"]).ends("network").says("a, b, c, d, e");
    assert_eq!(run.err.matches("could not connect").count(), 1, "{run:?}");
    assert_eq!([&run.row("a")["attempts"], &run.row("e")["attempts"]], [2, 1]);
    let all_at_once = lab.search(&["-s", "a,b,c,d,e"]);
    assert!(["a", "b", "c", "d", "e"].iter().all(|name| all_at_once.row(name)["attempts"] == 3), "{all_at_once:?}");
    let doctor = lab.run(&["doctor"]).out;
    assert_eq!([doctor.matches("FAILED").count(), doctor.matches("No source can").count()], [1, 1], "{doctor}");
}

#[test]
fn the_second_name_runs_the_same_program() {
    let lab = Lab::with([items(1)]);
    let mut command = lab.program(env!("CARGO_BIN_EXE_bl-search"));
    Run::of(command.args(["search", "web", QUERY]), "").ends("results");
}

#[test]
fn a_host_gets_empty_lists_for_what_we_lack() {
    let lab = Lab::new();
    let mut mcp = Mcp::start(&lab);
    for (method, list) in [
        ("resources/list", "resources"),
        ("resources/templates/list", "resourceTemplates"),
        ("prompts/list", "prompts"),
    ] {
        assert_eq!(mcp.send(1, method, json!({})).reply()["result"][list], json!([]));
    }
}

#[test]
fn loose_http_is_answered() {
    let lab = Lab::with([items(1)]);
    let served = Served::start(&lab);
    let list = json!({"jsonrpc": "2.0", "id": 1, "method": "tools/list"});
    for (path, headers) in
        [("/mcp", &["Accept: application/json"][..]), ("/mcp/", &[]), ("/mcp", &["Content-Type: text/plain"])]
    {
        assert_eq!(served.call(path, headers, &list).json()["result"]["tools"][0]["name"], "bl_search_web");
    }
    let hello = json!({"protocolVersion": "2025-06-18", "clientInfo": {"name": "terse"}});
    let hello = json!({"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": hello});
    for reply in [served.call("/mcp", &[], &hello).json(), Mcp::start(&lab).write(&hello).reply()] {
        assert_eq!(reply["result"]["serverInfo"]["name"], "bl");
    }
    let engine = served.call("/config", &[], "").json()["engines"][0].clone();
    assert_eq!((&engine["enabled"], &engine["categories"]), (&Value::Bool(true), &json!(["general", "web"])));
    let search = format!("/search?q=tide&format=json&engines={}", engine["name"].as_str().unwrap());
    assert_eq!(served.call(&search, &[], "").json()["warnings"], json!([]));
}

#[test]
fn an_instance_may_be_named_by_its_search_address() {
    for ending in ["/sx", "/sx/search", "/sx/search/", "/sx/search?q=<query>&format=json"] {
        let mut lab = Lab::new();
        lab.set("search.sources", vec!["searxng"]).env.push(("SEARXNG_URL", format!("http://a.test{ending}")));
        let url = lab.search(&["--dry-run"]).json()["requests"][0]["url"].to_string();
        assert!(url.starts_with("\"http://a.test/sx/search?q=tide"), "{url}");
    }
}
