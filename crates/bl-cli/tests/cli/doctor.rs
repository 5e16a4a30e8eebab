//! `bl doctor`, and the completions.

use std::fs;

use crate::lab::*;

#[test]
fn it_says_how_to_fix_each_source_and_passes_if_a_general_one_works() {
    let mut lab = Lab::with([items(1), reply(402, "{}"), items(1), reply(500, "")]);
    let closed = lab.closed_address();
    lab.built_in("searxng", [reply(403, "Forbidden")]).built_in("brave", [items(1)]).source_at("down", &closed);
    lab.source("moved", [reply(200, "{}")]).source("wiki", [items(0)]).set("source.wiki.specialist", true);
    let run = lab.run(&["doctor", "--json"]);
    let sources = run.json()["sources"].as_array().unwrap().clone();
    let fix = |name| sources.iter().find(|source| source["name"] == name).unwrap()["fix"].to_string();
    for (name, words) in [
        ("a", "null"),
        ("searxng", "search.formats"),
        ("brave", "BRAVE_API_KEY"),
        ("down", "running"),
        ("moved", "pointers"),
    ] {
        assert!(fix(name).contains(words), "{}", fix(name));
    }
    assert_eq!(run.code, 0);
    lab.search(&["-s", "a"]).ends("quota");
    assert_eq!(lab.run(&["doctor"]).code, 0, "it asks a source in cooldown too");
    let failed = lab.run(&["doctor"]);
    assert!(failed.code == 8 && failed.out.contains("TO FIX"), "{failed:?}");
    assert_eq!(lab.run(&["stats", "--json"]).json()["searches"], 1);
}

#[test]
fn it_notices_a_bad_state_a_dead_proxy_and_another_bl() {
    let mut lab = Lab::new();
    let dead = lab.closed_address().replace("://", "://user:CANARY@");
    fs::create_dir(lab.path("bin")).unwrap();
    lab.source_at("far", "https://api.test").write(&format!("bin/bl{}", std::env::consts::EXE_SUFFIX), "");
    lab.env.extend([("HTTPS_PROXY", dead), ("PATH", "bin".into()), ("BL_STATE_DIR", "config.toml/x".into())]);
    let run = lab.run(&["doctor", "--json"]);
    let checks = run.json()["checks"].as_array().unwrap().clone();
    let failed: Vec<_> = checks.iter().filter(|check| check["ok"] == false).map(|check| &check["name"]).collect();
    assert_eq!(failed, ["state", "proxy", "path"]);
    assert!(run.code == 2 && !run.out.contains("CANARY"));
}

#[test]
fn completions_need_no_usable_configuration() {
    let run = Lab::new().set("search.nonsense", 1).run(&["completions", "zsh"]);
    assert!(run.code == 0 && run.out.contains("--exclude-site"));
}
