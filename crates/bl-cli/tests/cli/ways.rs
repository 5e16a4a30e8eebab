//! The chain of ways to read a page, the policy, recordings of pages, and the worker process.

use serde_json::{Value, json};

use crate::lab::*;

const SHELL: &str = "<html><body><div id=app></div><script src=/app.js></script>";
/// It is public, and reaches only the lab's proxy. A name would be looked up before a remote reader is told of it.
const PUBLIC_HOST: &str = "203.0.113.9";

fn page(run: &Run) -> Value {
    run.json()["pages"][0].clone()
}

fn ways(run: &Run) -> Vec<String> {
    let name = |way: &Value| format!("{} {}", way["via"].as_str().unwrap(), way["outcome"].as_str().unwrap());
    page(run)["ways"].as_array().unwrap().iter().map(name).collect()
}

/// Every host is a script of the lab's.
fn behind_a_proxy() -> Lab {
    let mut lab = Lab::with([items(0)]);
    let authority = lab.write("ca", AUTHORITY.pem());
    lab.env.extend([("HTTPS_PROXY", lab.server.url.clone()), ("SSL_CERT_FILE", authority)]);
    lab
}

#[test]
fn a_sites_reader_comes_first_and_leaves_the_page_if_it_fails() {
    let mut lab = behind_a_proxy();
    lab.server.script("raw.githubusercontent.com", [reply(200, "cone = 6"), reply(404, "")]);
    lab.server.script("github.com", [article("")]);
    let fetch = |lab: &Lab| lab.run(&["fetch", "github.com/kiln/glaze/blob/main/a.py"]).ends("results");
    let run = fetch(&lab);
    assert_eq!((&page(&run)["via"], &page(&run)["content"]), (&json!("site"), &json!("```py\ncone = 6\n```")));
    assert_eq!(ways(&fetch(&lab)), ["site http_error", "page results"]);
    assert_eq!(ways(&fetch(lab.set("fetch.site_readers", false))), ["page results"]);
}

#[test]
fn a_sites_api_shares_its_sources_cooldown() {
    let mut lab = behind_a_proxy();
    lab.set("state.cooldown", true).set("search.sources", vec!["stackexchange"]);
    lab.server.script("api.stackexchange.com", [reply(429, "{}").header("Retry-After", 600)]);
    lab.server.script("superuser.com", [article("")]);
    assert_eq!(ways(&lab.run(&["fetch", "https://superuser.com/q/1"])), ["site rate_limited", "page results"]);
    lab.search(&["-s", "stackexchange"]).ends("rate_limited").says("cooldown");
    assert_eq!(lab.server.asked("api.stackexchange.com").len(), 1);
}

#[test]
fn cookies_last_for_one_read() {
    let mut lab = Lab::with([items(0)]);
    lab.server.script("gate", [reply(302, "").header("Location", "/p").header("Set-Cookie", "visit=1; Path=/")]);
    let paper = |seen: &Seen| match seen.headers.get("cookie") {
        Some(_) => article(""),
        None => reply(200, "").header("Refresh", "0; url=/gate"),
    };
    let url = lab.pages().server.script("p", [Step::by(paper)]);
    for reads in 1..=2 {
        lab.run(&["fetch", &url]).ends("results");
        assert_eq!(lab.server.asked("gate").len(), reads);
    }
    assert!(lab.server.asked("p")[0].headers["accept"].starts_with("text/markdown"));
}

#[test]
fn remote_readers_are_asked_only_when_listed_and_only_about_public_pages() {
    let mut lab = behind_a_proxy();
    let public = format!("https://{PUBLIC_HOST}/");
    lab.server.script(PUBLIC_HOST, [reply(200, SHELL)]);
    lab.server.script("r.jina.ai", [reply(503, "")]);
    lab.server.script("api.keenable.ai", [reply(200, json!({"content": PROSE.repeat(2)}).to_string())]);
    assert_eq!(page(&lab.run(&["fetch", &public]).ends("bad_response"))["cause"], "needs_scripts");

    let private = lab.pages().set("fetch.readers", vec!["jina", "keenable"]).server.script("p", [reply(200, SHELL)]);
    for address in [private, public.replace("://", "://me:secret@")] {
        lab.run(&["fetch", &address]).ends("bad_response");
    }
    assert!(lab.server.asked("r.jina.ai").is_empty());
    let run = lab.run(&["fetch", &public]).ends("results");
    assert_eq!(ways(&run), ["page bad_response", "embedded bad_response", "jina http_error", "keenable results"]);
    assert_eq!(run.warnings(), ["second_hand"]);

    lab.server.script(PUBLIC_HOST, [reply(404, "")]);
    assert_eq!(ways(&lab.run(&["fetch", &public]).ends("http_error")), ["page http_error"]);
    lab.set("fetch.readers", vec!["nobody"]).run(&["fetch", &public]).ends("invalid_request").says("the readers are");
}

#[test]
fn the_policy_holds_for_results_and_for_every_hop() {
    let mut lab = behind_a_proxy();
    lab.source("a", [listing([rows(1, "a.test"), rows(2, "docs.b.test")].concat())]).set("policy.deny", vec!["b.test"]);
    assert_eq!(lab.search(&[]).ends("results").urls().len(), 1);
    lab.server.script("a.test", [reply(302, "").header("Location", "https://docs.b.test/")]);
    assert_eq!(page(&lab.run(&["fetch", "https://a.test/"]).ends("invalid_request"))["cause"], "denied");

    lab.set("policy.allow", vec!["github.com"]).server.script("github.com", [article("")]);
    assert_eq!(ways(&lab.run(&["fetch", "https://github.com/a/b/blob/c/d"])), ["site invalid_request", "page results"]);
    assert!(lab.server.asked("docs.b.test").is_empty() && lab.server.asked("raw.githubusercontent.com").is_empty());
}

#[test]
fn a_page_is_replayed_without_the_network() {
    let mut lab = Lab::with([items(0)]);
    lab.server.script("p", [article("")]);
    let url = lab.pages().server.script("moved", [reply(301, "").header("Location", "/p")]);
    let folder = lab.path("saved").display().to_string();
    let recorded = lab.run(&["fetch", &url, "--record", &folder]).ends("results");
    let replayed = lab.run(&["fetch", &url, "--replay", &folder]).ends("results");
    assert_eq!((&page(&replayed)["content"], lab.server.asked("p").len()), (&page(&recorded)["content"], 1));
    lab.run(&["fetch", "https://a.test/", "--replay", &folder]).ends("invalid_request").says("no recording");
}

#[test]
fn a_stored_recording_of_a_page_opens() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/formats/page-recording-1");
    let run = Lab::with([items(0)]).run(&["fetch", "https://a.test/old", "--replay", folder]).ends("results");
    assert_eq!(
        (&page(&run)["content"], &page(&run)["final_url"]),
        (&json!("High water is at noon."), &json!("https://a.test/new"))
    );
    assert_eq!(page(&run)["fetched_at"], "2026-12-26T12:00:00Z");
}

/// Each stream's length is the next object, which the reader follows by recursion.
fn pdf_chained_without_end() -> Vec<u8> {
    let mut file = String::from("%PDF-1.4\n");
    let mut table = String::from("0000000000 65535 f \n");
    for number in 1..20_000 {
        table.push_str(&format!("{:010} 00000 n \n", file.len()));
        file.push_str(&format!("{number} 0 obj\n<</Length {} 0 R>>\nstream\nx\nendstream\nendobj\n", number + 1));
    }
    format!("{file}xref\n0 20000\n{table}trailer\n<</Size 20000/Root 1 0 R>>\nstartxref\n{}\n%%EOF\n", file.len())
        .into()
}

#[test]
fn a_document_that_ends_its_reader_leaves_the_server() {
    let mut lab = Lab::with([items(0)]);
    let bad = lab.pages().server.script("bad", [reply(200, pdf_chained_without_end())]);
    let good = lab.server.script("good", [article("")]);
    let served = Served::start(&lab);
    let report = served.call("/v1/fetch", &[], json!({"url": bad})).json();
    assert_eq!(report["pages"][0]["cause"], "damaged", "{report}");
    assert_eq!(served.call("/v1/fetch", &[], json!({"url": good})).status, 200);
}
