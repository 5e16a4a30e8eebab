//! Each way in which a source can answer has its outcome and exit code.

use serde_json::json;

use crate::lab::*;

#[test]
fn each_answer_of_an_api_is_named() {
    for (step, outcome, code) in [
        (items(3), "results", 0),
        (items(0), "no_results", 4),
        (reply(200, json!({"code": 1001, "items": rows(2, "a.test")}).to_string()), "remote_error", 8),
        (reply(200, r#"{"code": 403, "msg": "密钥无效"}"#), "auth", 7),
        (reply(200, r#"{"code": 0}"#), "bad_response", 5),
        (listing(json!([{"title": "404 Not Found", "url": "https://a.test/"}])), "bad_response", 5),
        (Step::Endless, "bad_response", 5),
        (reply(403, CHALLENGE), "blocked", 6),
        (reply(429, "{}"), "rate_limited", 6),
        (reply(429, r#"{"error": "Your credit is used up"}"#), "quota", 7),
        (reply(404, "<p>gone</p>".repeat(300_000)), "http_error", 8),
        (reply(502, "<p>Out of connections to billing-01 and ratelimit-02"), "http_error", 8),
        (reply(403, r#"{"message": "ask the billing team"}"#), "http_error", 8),
        (reply(200, r#"{"code": 0, "items": [], "message": "Too many requests"}"#), "rate_limited", 6),
        (reply(200, r#"{"code": 0, "items": [], "timed_out": true}"#), "remote_error", 8),
        (reply(200, r#"{"code": 0, "items": [], "msg": "系统异常"}"#), "remote_error", 8),
        (reply(200, r#"{"code": 0, "items": [], "errorMessage": "index is closed"}"#), "remote_error", 8),
        (reply(200, r#"{"code": 0, "items": [], "message": "OK (rate limit: 99 left)"}"#), "no_results", 4),
        (reply(429, r#"{"error": "Quota exceeded: 5 per minute"}"#), "rate_limited", 6),
        (reply(403, r#"{"error": "0 credits remaining"}"#), "quota", 7),
        (reply(202, r#"{"code": 0, "items": []}"#), "bad_response", 5),
        (Step::Close, "network", 2),
        (Step::CutShort, "network", 2),
    ] {
        let run = Lab::with([step]).search(&["--retries", "0"]).ends(outcome);
        assert_eq!((run.code, &run.row("a")["outcome"]), (code, &json!(outcome)));
        assert!(run.out.len() < 2000 && run.json()["advice"].is_null() == (outcome == "results"), "{run:?}");
    }
}

#[test]
fn each_answer_of_a_page_is_named() {
    let hit = |title: &str| format!("<li><a href='https://a.test/'>{title}</a>");
    for (page, outcome) in [
        (hit("Tide tables") + CHALLENGE, "results"),
        ("<p class=none>Nothing".into(), "no_results"),
        (hit("Printer drivers"), "irrelevant"),
        (hit("Tide detergent"), "irrelevant"),
        ("<div id=app></div>".into(), "bad_response"),
        ("<div>".repeat(100_000), "bad_response"),
        (CHALLENGE.into(), "blocked"),
        ("您的请求过于频繁".into(), "rate_limited"),
    ] {
        Lab::new().html_source("a", [reply(200, page)]).search(&[]).ends(outcome);
    }
}

#[test]
fn a_refusal_passes_on_the_services_code_and_reason() {
    let lab = Lab::with([reply(400, r#"{"code": "E17", "message": "country is not valid"}"#)]);
    let row = lab.search(&[]).ends("remote_error").says("country is not valid").row("a");
    assert_eq!((&row["http_status"], &row["remote_code"], &row["attempts"]), (&json!(400), &json!("E17"), &json!(1)));
}

#[test]
fn the_querys_own_words_in_an_error_prove_nothing() {
    for (query, status, message, outcome) in [
        ("credit limit exceeded AND", 400, "syntax error near credit limit exceeded", "http_error"),
        ("api key AND", 400, "cannot parse api key", "http_error"),
        ("fix rate limit errors", 404, "no index has 'rate limit'", "http_error"),
        ("余额不足怎么办", 404, "无法处理余额不足怎么办", "http_error"),
        ("rate limit isn't working", 404, "nothing for rate limit isn't working", "http_error"),
        ("why credit limit exceeded", 404, "unknown phrase credit limit exceeded", "http_error"),
        ("credit cards", 429, "Your credit is used up", "quota"),
        ("a", 403, "rate limit reached", "rate_limited"),
    ] {
        let lab = Lab::with([reply(status, json!({"message": message}).to_string())]);
        lab.run(&["search", "web", query]).ends(outcome);
    }
}

#[test]
fn an_error_beside_results_is_a_warning() {
    let lab = Lab::with([reply(200, json!({"code": 0, "items": rows(1, "a.test"), "timed_out": true}).to_string())]);
    assert_eq!(lab.search(&[]).ends("results").warnings(), ["source_incomplete"]);
}

#[test]
fn a_code_that_the_user_calls_success_is_no_error_beside_an_empty_list() {
    let mut lab = Lab::with([reply(200, r#"{"status": 404, "code": 20000, "items": []}"#)]);
    lab.set("source.a.code", "/status").set("source.a.ok", 404).search(&[]).ends("no_results");
}

#[test]
fn each_table_has_its_exit_codes() {
    let lab = Lab::with([items(1)]);
    for (outcomes, codes) in [
        ("invalid_request", [1, 1, 2]),
        ("network", [2, 2, 3]),
        ("timeout", [3, 3, 6]),
        ("no_results", [4, 0, 1]),
        ("bad_response irrelevant", [5, 5, 5]),
        ("blocked rate_limited", [6, 4, 4]),
        ("auth quota", [7, 4, 4]),
        ("http_error", [8, 2, 4]),
        ("remote_error", [8, 6, 4]),
    ] {
        for (outcome, (table, code)) in outcomes
            .split(' ')
            .flat_map(|outcome| ["default", "by-layer", "grep"].into_iter().zip(codes).map(move |pair| (outcome, pair)))
        {
            let run = lab.search(&["--simulate", outcome, "--exit-codes", table]).ends(outcome);
            assert_eq!((run.code, run.warnings()), (code, vec!["simulated".into()]));
        }
    }
    lab.search(&["--simulate", "results"]).ends("invalid_request");
    assert!(lab.server.asked("a").is_empty());
}

#[test]
fn a_missing_key_is_named_and_nothing_is_sent() {
    let mut lab = Lab::new();
    lab.built_in("brave", [items(0)]).search(&[]).ends("auth").says("BRAVE_API_KEY");
    lab.env.push(("BRAVE_API_KEY", String::new()));
    lab.search(&[]).ends("auth").says("BRAVE_API_KEY");
    assert!(lab.server.asked("brave").is_empty());
}

#[test]
fn filters_are_enforced_here_too_and_prove_no_absence() {
    let mut found = ["docs.a.test", "nota.test", "a.test.b.test", "old.a.test"].map(|host| rows(1, host).remove(0));
    found[3]["published_at"] = "2001-02-03".into();
    let lab = Lab::with([listing(found.to_vec())]);
    let run = lab.search(&["--site", "https://A.test/", "--since", "year"]).ends("results");
    assert_eq!((run.urls(), &run.row("a")["dropped"]), (vec!["https://docs.a.test/1".into()], &json!(3)));
    assert_eq!(lab.search(&["--exclude-site", "a.test"]).urls().len(), 2);
    assert_eq!(lab.search(&["--site", "c.test"]).ends("irrelevant").warnings(), ["filter_not_applied"]);
}

#[test]
fn a_sources_cap_on_results_is_stated() {
    let mut lab = Lab::new();
    let body = json!({"code": 0, "data": {"results": rows(10, "a.test")}}).to_string();
    lab.built_in("anysearch", [reply(200, body)]).set("limits.max_results", 30);
    assert_eq!(lab.search(&["-n", "25"]).ends("results").warnings(), ["result_cap"]);
}
