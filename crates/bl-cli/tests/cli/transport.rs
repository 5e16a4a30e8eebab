//! Compression, charsets, proxies, certificates and redirects.

use std::io::Read;

use flate2::Compression;
use flate2::read::{DeflateEncoder, GzEncoder, ZlibEncoder};
use serde_json::json;

use crate::lab::*;

fn packed(coding: &str, body: &[u8]) -> Vec<u8> {
    let mut reader: Box<dyn Read> = match coding {
        "gzip" => Box::new(GzEncoder::new(body, Compression::fast())),
        "deflate" => Box::new(ZlibEncoder::new(body, Compression::fast())),
        "raw" => Box::new(DeflateEncoder::new(body, Compression::fast())),
        "br" => Box::new(brotli::CompressorReader::new(body, 4096, 1, 20)),
        _ => Box::new(zstd::stream::read::Encoder::new(body, 1).unwrap()),
    };
    let mut bytes = Vec::new();
    reader.read_to_end(&mut bytes).unwrap();
    bytes
}

#[test]
fn compressed_replies_are_decoded_within_the_cap() {
    let body = json!({"code": 0, "items": rows(3, "a.test")}).to_string();
    let bomb = body.clone() + &" ".repeat(9 << 20);
    for coding in ["gzip", "deflate", "br", "zstd"] {
        let whole = packed(coding, body.as_bytes());
        let bodies = [whole.clone(), whole[..whole.len() / 2].to_vec(), packed(coding, bomb.as_bytes())];
        let mut lab = Lab::with(bodies.map(|body| reply(200, body).header("Content-Encoding", coding)));
        lab.without_cache();
        lab.search(&[]).ends("results");
        lab.search(&[]).ends("bad_response");
        lab.search(&[]).ends("bad_response").says("8 MiB");
    }
    Lab::with([items(1).header("Content-Encoding", "lzma")]).search(&[]).ends("bad_response").says("lzma");
}

#[test]
fn what_ordinary_servers_send_is_read_whole() {
    let body = json!({"code": 0, "items": rows(3, "a.test")}).to_string().into_bytes();
    let (head, tail) = body.split_at(40);
    let coded = |coding, bytes: Vec<u8>| reply(200, bytes).header("Content-Encoding", coding);
    for step in [
        coded("GZIP", packed("gzip", &body)),
        coded("x-gzip", packed("gzip", &body)),
        coded("deflate", packed("raw", &body)),
        coded("gzip", [packed("gzip", head), packed("gzip", tail)].concat()),
        coded("zstd", [packed("zstd", head), packed("zstd", tail)].concat()),
        coded("gzip", [packed("gzip", &body), b"\n<!-- cached -->".to_vec()].concat()),
        coded("gzip, br", packed("br", &packed("gzip", &body))),
        (0..300).fold(items(3), |step, n| step.header("Set-Cookie", format!("c{n}=1"))),
        items(3).header("X-Policy", "one;\r\n  two"),
        reply(206, body.clone()).header("Content-Range", format!("bytes 0-{}/{}", body.len() - 1, body.len())),
    ] {
        assert_eq!(Lab::with([step]).search(&[]).ends("results").urls().len(), 3);
    }
    let lab = Lab::with([reply(429, "").header("Content-Encoding", "gzip")]);
    lab.search(&["--retries", "0"]).ends("rate_limited");
    assert!(lab.server.asked("a")[0].headers["accept-encoding"].contains("zstd"));
}

#[test]
fn a_part_of_a_body_never_passes_for_the_whole() {
    let mut steps = vec![reply(206, PROSE)];
    steps.extend([206, 200].map(|status| reply(status, PROSE).header("Content-Range", "bytes 0-179/900")));
    for coding in ["gzip", "deflate", "br", "zstd"] {
        let whole = packed(coding, PROSE.as_bytes());
        let cut = &whole[..whole.len() - 2];
        steps.push(reply(200, cut).header("Content-Encoding", coding));
        if coding != "br" {
            steps.push(reply(200, [&whole, cut].concat()).header("Content-Encoding", coding));
        }
    }
    let mut lab = Lab::new();
    for step in steps {
        let url = lab.pages().server.script("p", [step]);
        lab.run(&["fetch", &url]).ends("bad_response");
    }
}

#[test]
fn a_gbk_page_is_read_by_its_header_or_meta_and_never_guessed() {
    let page = |head: &str| [head.as_bytes(), b"<li><a href='https://a.test/'>\xb3\xb1\xcf\xab</a>"].concat();
    let declared = reply(200, page("")).header("Content-Type", "text/html; charset=GBK");
    let mut lab = Lab::new();
    lab.without_cache().html_source("a", [declared, reply(200, page("<meta charset=gb2312>")), reply(200, page(""))]);
    for _ in 0..2 {
        assert_eq!(lab.run(&["search", "web", "潮汐"]).each("results", "title"), ["潮汐"]);
    }
    lab.run(&["search", "web", "潮汐"]).ends("bad_response").says("encoding");
}

#[test]
fn a_proxy_and_a_private_authority_are_honoured() {
    for variable in ["HTTPS_PROXY", "https_proxy", "ALL_PROXY"] {
        let mut lab = Lab::new();
        lab.server.script("api.test", [items(1)]);
        lab.source_at("far", "https://api.test");
        lab.env.push((variable, lab.server.url.clone()));
        assert_eq!(lab.search(&[]).ends("network").says("SSL_CERT_FILE").row("far")["attempts"], 1);
        lab.env.push(("SSL_CERT_FILE", lab.write("ca.pem", AUTHORITY.pem())));
        lab.search(&[]).ends("results");
        lab.env.push(("SSL_CERT_FILE", "missing.pem".into()));
        lab.search(&[]).ends("invalid_request").says("missing.pem");
    }
}

#[test]
fn a_dead_proxy_is_named_and_loopback_goes_direct() {
    let mut lab = Lab::with([items(1)]);
    let dead = lab.closed_address().replace("://", "://user:CANARY@");
    lab.source_at("far", "https://api.test").env.push(("ALL_PROXY", dead));
    lab.search(&["-s", "a"]).ends("results");
    let run = lab.search(&["-s", "far", "--retries", "0", "-v"]).ends("network").says("proxy");
    assert!(!format!("{run:?}").contains("CANARY"));
}

#[test]
fn a_redirect_is_followed_but_never_with_a_key_to_another_origin() {
    let to = |place: &str| reply(302, "").header("Location", format!("{place}?q=tide+tables"));
    let other = Server::start();
    let mut lab = Lab::with([to("/a/moved"), items(1), to(&other.script("b", [items(1)])), to("/a/loop")]);
    lab.without_cache()
        .set("source.a.key_env", "KEY")
        .set("source.a.headers.X-Key", "{key}")
        .env
        .push(("KEY", "CANARY".into()));
    lab.search(&[]).ends("results");
    lab.search(&[]).ends("http_error").says("key");
    lab.search(&[]).ends("http_error").says("loop");
    assert!(other.asked("b").is_empty());
}
