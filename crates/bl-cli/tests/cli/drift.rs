//! Sources as they are today, sources that have changed, and what a model may choose.

use std::convert::Infallible;
use std::sync::Arc;

use hyper_util::rt::{TokioExecutor, TokioIo};
use serde_json::{Value, json};

use crate::lab::*;

fn dated() -> Step {
    let mut rows = rows(3, "a.test");
    for (row, date) in rows.iter_mut().zip(["2025-12-31", "2026-01-31", "2026-02-01"]) {
        row["published_at"] = date.into();
    }
    rows[2]["url"] = "https://b.test/docs/3".into();
    listing(rows)
}

#[test]
fn a_changed_layout_raises_its_alert() {
    let mut lab = Lab::new();
    lab.built_in("keenable", [reply(200, json!({"found": rows(3, "a.test")}).to_string())]);
    assert_eq!(lab.search(&[]).ends("results").warnings(), ["layout_inferred"]);
    assert_eq!(lab.run(&["stats", "--json"]).each("alerts", "rule"), ["layout_inferred"]);
}

#[test]
fn a_model_gives_dates_paths_and_a_switch() {
    let lab = Lab::with([dated()]);
    let call = |mut arguments: Value| {
        arguments["keyword"] = QUERY.into();
        lab.run(&["tool", "call", &arguments.to_string()])
    };
    assert_eq!(call(json!({"since": "2026-01-01", "until": "2026-01-31"})).urls(), ["https://a.test/2"]);
    assert_eq!(call(json!({"sites": ["b.test/docs"], "fetch": false})).urls(), ["https://b.test/docs/3"]);
    assert_eq!(call(json!({"exclude_sites": "a.test"})).urls(), ["https://b.test/docs/3"]);
    assert_eq!(call(json!({"since": "2026-02-01", "until": "2026-01-01"})).code, 1);
    assert_eq!(call(json!({"since": "week", "until": "2020-01-01"})).code, 1);
    let warnings = call(json!({"category": "wiki"})).json()["warnings"].to_string();
    assert!(warnings.contains("no source of the category wiki"), "{warnings}");
}

#[test]
fn fetch_true_reads_three_pages() {
    let mut lab = Lab::new();
    let address = lab.server.script("page", [article("")]);
    let found = (0..5).map(|n| json!({"title": QUERY, "url": format!("{address}/{n}")})).collect::<Vec<_>>();
    lab.pages().source("a", [listing(found)]);
    assert_eq!(lab.run(&["tool", "call", r#"{"keyword": "tide tables", "fetch": true}"#]).code, 0);
    assert_eq!(lab.server.asked("page").len(), 3);
}

#[test]
fn the_borrowed_apis_apply_their_dates_categories_and_preferences() {
    let mut lab = Lab::with([dated()]);
    lab.built_in("hackernews", [reply(200, json!({"hits": rows(1, "news.test")}).to_string())]);
    let served = Served::start(&lab);
    let urls = |target: &str, body: &str| {
        let found = served.call(target, &[], body).json();
        found["results"].as_array().unwrap().iter().map(|result| result["url"].to_string()).collect::<String>()
    };
    let between = json!({"query": QUERY, "start_date": "2026-01-01", "end_date": "2026-01-31"});
    assert_eq!(urls("/search", &between.to_string()), r#""https://a.test/2""#);
    let preferring = json!({"query": QUERY, "include_domains": ["b.test"], "include_domains_mode": "prefer"});
    assert!(urls("/search", &preferring.to_string()).starts_with(r#""https://b.test/docs/3""https://a.test/1""#));
    assert!(urls("/?q=tide+tables&categories=general,it", "").contains("news.test"));
    assert!(urls("/search", &json!({"query": QUERY, "topic": "code"}).to_string()).contains("news.test"));
}

#[test]
fn a_limit_is_retried_only_where_that_helps() {
    let flagged = json!({"id": 1, "result": {"content": [], "_meta": {"ai.exa/rateLimited": true}}});
    let lasting = json!({"id": 1, "error": {"code": -32000, "message": "free-tier rate limit"}});
    let mut lab = Lab::new();
    lab.built_in("exa", [reply(200, flagged.to_string())]).built_in("parallel", [reply(429, lasting.to_string())]);
    let run = lab.search(&[]).ends("rate_limited");
    assert_eq!([&run.row("exa")["attempts"], &run.row("parallel")["attempts"]], [2, 1]);
}

#[test]
fn a_sources_cookie_lasts_for_one_search() {
    let page = "<li class=res-list><h3><a href='https://a.test/'>Tide tables</a></h3></li>";
    let engine = Step::by(move |seen| match seen.headers.get("cookie") {
        Some(cookie) if cookie == "visit=1" => reply(200, page),
        _ => reply(200, "").header("Set-Cookie", "visit=1; Path=/"),
    });
    let mut lab = Lab::new();
    lab.without_cache().built_in("so360", [engine]).set("source.so360.rate", 0);
    for _ in 0..2 {
        lab.search(&[]).ends("results");
    }
    assert_eq!(lab.server.asked("so360").len(), 4);
}

#[test]
fn a_contact_is_sent_and_raises_the_pace() {
    let mut lab = Lab::new();
    lab.built_in("wikipedia", [reply(200, "{}")]).set("source.wikipedia.contact", "ann@a.test");
    lab.search(&["-s", "wikipedia"]);
    assert!(lab.server.asked("wikipedia")[0].headers["user-agent"].ends_with(" (ann@a.test)"));
    assert!(lab.run(&["sources"]).out.contains("200/1m"));
}

#[tokio::test]
async fn http2_is_spoken_where_it_is_offered() {
    let identity = rcgen::generate_simple_self_signed(["127.0.0.1".to_owned()]).unwrap();
    let key = identity.signing_key.serialize_der().try_into().unwrap();
    let mut config = tls_server().with_single_cert(vec![identity.cert.der().clone()], key).unwrap();
    config.alpn_protocols = vec![b"h2".to_vec()];
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let mut lab = Lab::new();
    lab.source_at("a", &format!("https://{}", listener.local_addr().unwrap()));
    lab.env.push(("SSL_CERT_FILE", lab.write("ca.pem", identity.cert.pem())));
    tokio::spawn(async move {
        let (stream, _) = listener.accept().await.unwrap();
        let stream = tokio_rustls::TlsAcceptor::from(Arc::new(config)).accept(stream).await.unwrap();
        let body = json!({"code": 0, "items": rows(3, "a.test")}).to_string();
        let service =
            hyper::service::service_fn(|_| std::future::ready(Ok::<_, Infallible>(hyper::Response::new(body.clone()))));
        let server = hyper::server::conn::http2::Builder::new(TokioExecutor::new());
        // The client may leave without a goodbye.
        let _ = server.serve_connection(TokioIo::new(stream), service).await;
    });
    tokio::task::spawn_blocking(move || lab.search(&[]).ends("results")).await.unwrap();
}

#[test]
fn a_source_with_only_an_address_names_the_error_in_its_json() {
    for (body, outcome, words) in [
        (r#"{"code": 401, "message": "bad token"}"#, "auth", "bad token"),
        (r#"{"items": []}"#, "bad_response", "kind = \"json\""),
    ] {
        Lab::with([reply(200, body)]).set("source.a.kind", "html").search(&[]).ends(outcome).says(words);
    }
}
