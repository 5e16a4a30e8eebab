//! The remote readers, on replies in their documented shapes.

use bl_readers::REMOTE;
use bl_types::{Cause, Failure, Outcome, RawReply};
use serde_json::{Value, json};

use crate::lab::*;

fn tool(result: Value) -> RawReply {
    reply(200, "text/event-stream", format!("event: message\r\ndata: {}\r\n\r\n", json!({"id": 1, "result": result})))
}

fn tool_text(text: &str) -> RawReply {
    tool(json!({"content": [{"type": "text", "text": text}]}))
}

/// How the reader of this name passes on a page with this text.
fn script(name: &str, text: &str) -> Vec<(&'static str, RawReply)> {
    match name {
        "jina" => vec![("r.jina.ai/https://a.test/guide/tides", json(json!({"data": {"content": text}})))],
        "keenable" => vec![("fetch/public?url= X-Keenable-Title", json(json!({"content": text})))],
        "tavily" => vec![("/extract keyless", json(json!({"results": [{"raw_content": text}]})))],
        "parallel" => {
            vec![("web_fetch full_content", tool(json!({"structuredContent": {"results": [{"full_content": text}]}})))]
        }
        "exa" => vec![("web_fetch_exa maxCharacters", tool_text(&format!("# (no title)\nURL: {ADDRESS}\n\n{text}")))],
        "archive" => vec![
            ("wayback/available", json(json!({"archived_snapshots": {}}))),
            ("cdx", json(json!([["timestamp"], ["20240210080000"]]))),
            ("/web/20240210080000id_/https://a.test/", html(&format!("<html><p>{text}"))),
        ],
        _ => panic!("{name} has no script"),
    }
}

/// What the reader makes of a service that gives this reply to everything.
fn refused(name: &str, key: Option<&str>, refusal: &RawReply) -> Failure {
    let requests = if name == "archive" { 2 } else { 1 };
    by_reader(name, ADDRESS, key, vec![("", refusal.clone()); requests]).unwrap_err()
}

fn error(status: u16, body: Value) -> RawReply {
    reply(status, "application/json", body.to_string())
}

#[test]
fn each_gives_a_text_that_is_judged_like_any_pages() {
    for name in REMOTE.iter().map(|reader| reader.name()) {
        let text = by_reader(name, ADDRESS, None, script(name, PROSE)).unwrap();
        assert_eq!((&*text.markdown(), text.document.gaps.len()), (PROSE, 0), "{name}");
        assert_eq!(text.copied_at.as_deref(), (name == "archive").then_some("2024-02-10"));
        let wall = by_reader(name, ADDRESS, None, script(name, "请完成验证")).unwrap_err();
        assert_eq!((wall.outcome, wall.cause), (Outcome::Blocked, Some(Cause::OneRequest)), "{name}");
    }
}

#[test]
fn each_names_its_own_limit_and_tells_no_fragment() {
    for reader in REMOTE {
        let mut limited = reply(429, "application/json", "{}");
        limited.headers.push(("Retry-After".into(), "30".into()));
        let failure = refused(reader.name(), None, &limited);
        assert_eq!((failure.outcome, failure.retry_after.unwrap().as_secs()), (Outcome::RateLimited, 30));
        assert_eq!(refused(reader.name(), None, &html(&article(""))).outcome, Outcome::BadResponse);
        let request = reader.start(&format!("{ADDRESS}#CANARY").parse().unwrap(), None).unwrap().request;
        assert!(!format!("{} {:?}", request.url, request.body).contains("CANARY"));
    }
}

#[test]
fn a_pages_failure_under_200_is_a_failure() {
    for (name, reply, words) in [
        (
            "jina",
            json(json!({"data": {"content": PROSE, "warning": "Target URL returned error 403: Forbidden"}})),
            "403",
        ),
        ("tavily", json(json!({"results": [], "failed_results": [{"error": "Failed to fetch"}]})), "Failed to fetch"),
        (
            "parallel",
            tool_text(r#"{"results": [], "errors": [{"error_type": "http", "http_status_code": 404}]}"#),
            "404",
        ),
        ("exa", tool_text("No content found for the provided URL(s)."), "No content"),
    ] {
        let failure = by_reader(name, ADDRESS, None, vec![("", reply)]).unwrap_err();
        assert!(failure.reason.contains(words) && failure.cause == Some(Cause::OneRequest), "{failure:?}");
    }
}

#[test]
fn a_cut_is_named() {
    for (name, key, step) in [
        ("keenable", None, ("", json(json!({"content": PROSE, "truncated": true})))),
        ("parallel", None, ("", tool(json!({"structuredContent": {"results": [{"excerpts": [PROSE]}]}})))),
        ("exa", Some("KEY"), ("api.exa.ai/contents KEY", json(json!({"results": [{"text": PROSE.repeat(500)}]})))),
    ] {
        assert_eq!(by_reader(name, ADDRESS, key, vec![step]).unwrap().document.gaps.len(), 1, "{name}");
    }
}

#[test]
fn a_refusal_with_no_key_is_a_block_unless_it_states_a_limit() {
    for name in REMOTE.iter().map(|reader| reader.name()) {
        for (status, message, outcome, cause) in [
            (401, "This network may not ask anonymously", Outcome::Blocked, None),
            (403, "Forbidden", Outcome::Blocked, Some(Cause::OneRequest)),
            (403, "Rate limit exceeded", Outcome::RateLimited, None),
            (429, "The daily cap is reached", Outcome::RateLimited, Some(Cause::LongLimit)),
            (402, "Pay", Outcome::RateLimited, Some(Cause::LongLimit)),
        ] {
            let failure = refused(name, None, &error(status, json!({"message": message})));
            assert_eq!((failure.outcome, failure.cause), (outcome, cause), "{name}: {message}");
        }
    }
    assert_eq!(refused("jina", Some("KEY"), &error(401, json!({}))).outcome, Outcome::Auth);
}

#[test]
fn keenables_limit_on_one_page_is_no_limit_on_us() {
    for (code, cause) in [
        ("public_domain_requires_api_key", Some(Cause::OneRequest)),
        ("target_rate_limited", Some(Cause::OneRequest)),
        ("rate_limited", None),
    ] {
        assert_eq!(refused("keenable", None, &error(429, json!({"code": code}))).cause, cause, "{code}");
    }
}

#[test]
fn the_archives_index_stands_in_for_its_throttled_lookup() {
    let mut steps = script("archive", PROSE);
    steps[0].1 = reply(429, "text/html", "<h1>Too Many Requests</h1>");
    assert_eq!(by_reader("archive", ADDRESS, None, steps).unwrap().markdown(), PROSE);
}
