//! The three formats, and output that cannot be written.

use std::process::Stdio;

use serde_json::json;

use crate::lab::*;

#[test]
fn markdown_is_a_list_in_which_web_text_stays_text() {
    let trick = json!({"title": "x](https://evil.test) [y", "url": "https://a.test/a_(b)", "snippet": "# Tide\x1b[2J"});
    let mut lab = Lab::with([listing([rows(1, "a.test"), vec![trick]].concat())]);
    let run = lab.source("b", [reply(500, "")]).search(&["--format", "markdown"]);
    let expected = r"# tide tables

1. [Tide tables 1](https://a.test/1)
   Noon.
   score: 1.00 · a

2. [x\](https\://evil.test) \[y](https://a.test/a_\(b\))
   \# Tide
   score: 0.85 · a

> b failed (http_error): HTTP 500
";
    assert_eq!(run.out, expected);
    assert!(lab.search(&["-s", "b", "--format", "markdown"]).out.contains("**http_error**: b: HTTP 500"));
}

#[test]
fn snippets_are_whole_in_json_and_cut_to_what_matches_on_a_budget() {
    let menu: String = (0..120).map(|n| format!("菜单 entry {n}\n")).collect();
    let snippet = format!("{menu}The tide tables say noon.\n{menu}");
    let lab = Lab::with([listing(json!([{"title": "Harbour", "url": "https://a.test/", "snippet": snippet}]))]);
    assert!(lab.search(&[]).each("results", "snippet")[0].len() > 3000);
    let run = lab.search(&["--max-chars", "100"]);
    let cut = &run.each("results", "snippet")[0];
    assert!(cut.contains("tide tables say") && cut.contains('…') && cut.chars().count() <= 100, "{cut}");
    assert_eq!(run.warnings(), ["truncated"]);
    let shown = lab.search(&["--format", "markdown"]).out;
    assert!(shown.contains("tide tables say") && shown.chars().count() < 500);
}

#[test]
fn brief_has_only_what_a_model_needs() {
    let mut lab = Lab::with([items(1), reply(429, "").header("Retry-After", 60)]);
    let run = lab.without_cache().search(&["--format", "brief"]);
    assert_eq!(run.json(), json!({"status": "ok", "outcome": "results", "results": rows(1, "a.test")}));
    assert_eq!(run.err, "");
    let failed = lab.search(&["--format", "brief"]).json();
    assert_eq!((&failed["retryable"], &failed["retry_after_s"]), (&json!(true), &json!(60)));
    assert!(failed["advice"].is_string() && failed.get("source_debug").is_none());
}

#[test]
fn hidden_text_is_in_no_format() {
    let hidden = "\u{e006f}\u{e006b}\u{2062}\u{e0100}";
    let row =
        json!({"title": format!("Ti{hidden}de"), "url": format!("https://a.test/{hidden}"), "snippet": "a&#xE006F;b"});
    let mut lab = Lab::with([listing(vec![row])]);
    let url = lab.pages().server.script("p", [article(&format!("<p>Ti{hidden}de&#xE006F; is in."))]);
    for format in ["json", "brief", "markdown"] {
        for run in [lab.search(&["--format", format]), lab.run(&["fetch", &url, "--format", format])] {
            assert!(run.out.contains("Tide") && !run.out.contains(|c| hidden.contains(c)), "{run:?}");
        }
    }
}

#[test]
fn a_closed_pipe_keeps_the_searchs_own_code() {
    let mut lab = Lab::with([items(1), items(0)]);
    lab.without_cache();
    for code in [0, 4] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let run = Run::of(lab.command(&["search", "web", QUERY]).stdout(writer), "");
        assert_eq!((run.code, run.err.is_empty()), (code, code == 0));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_exits_74() {
    let lab = Lab::with([items(1)]);
    let full = Stdio::from(std::fs::File::create("/dev/full").unwrap());
    let run = Run::of(lab.command(&["search", "web", QUERY]).stdout(full), "");
    assert!(run.code == 74 && run.err.contains("cannot be written"), "{run:?}");
}
