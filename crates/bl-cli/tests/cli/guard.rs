//! The address guard behind a proxy, and the names that `[fetch] allow` opens.

use crate::lab::*;

fn behind_a_proxy() -> Lab {
    let mut lab = Lab::with([items(0)]);
    let authority = lab.write("ca", AUTHORITY.pem());
    lab.env.extend([("ALL_PROXY", lab.server.url.clone()), ("SSL_CERT_FILE", authority)]);
    lab
}

#[track_caller]
fn is_refused(lab: &Lab, address: &str) {
    let run = lab.run(&["fetch", address]).ends("invalid_request").says("[fetch] allow");
    assert_eq!(run.each("pages", "cause"), ["refused_address"]);
}

#[test]
fn a_name_that_can_only_be_private_is_refused_behind_any_proxy_and_at_every_hop() {
    let mut lab = behind_a_proxy();
    lab.server.script("web.test", [reply(302, "").header("Location", "https://wiki.corp/")]);
    is_refused(&lab, "https://web.test/");
    for scheme in ["http", "socks5h", "socks5", "socks4a"] {
        lab.env.push(("ALL_PROXY", lab.server.url.replace("http", scheme)));
        for host in ["intranet", "intranet.", "Wiki.CORP", "printer.local.", "a.b.internal", "nas.lan", "a.home.arpa"] {
            is_refused(&lab, &format!("http://{host}/"));
        }
    }
    assert!(lab.server.asked("wiki.corp").is_empty());
}

#[test]
fn allow_opens_a_name_but_tells_no_remote_reader_of_it() {
    let mut lab = behind_a_proxy();
    lab.set("fetch.allow", vec!["Wiki.corp", "docs.test", "localhost"]).set("fetch.readers", vec!["jina"]);
    for host in ["wiki.corp", "old.wiki.corp", "docs.test"] {
        lab.server.script(host, [article(""), reply(500, "")]);
        lab.run(&["fetch", &format!("https://{host}/")]).ends("results");
        lab.run(&["fetch", &format!("https://{host}/")]).ends("http_error");
    }
    is_refused(&lab, "https://otherwiki.corp/");
    assert!(lab.server.asked("r.jina.ai").is_empty());

    let by_number = lab.server.script("p", [article("")]);
    lab.run(&["fetch", &by_number.replace("127.0.0.1", "localhost")]).ends("results");
    is_refused(&lab, &by_number);
}

#[test]
fn allow_takes_nothing_that_is_wider_than_it_looks() {
    for entry in ["10.0.0.0/33", "10.0.1", "wiki.corp:8080", "wiki.corp/docs", "*", ""] {
        let mut lab = Lab::with([items(1)]);
        lab.set("fetch.allow", vec![entry]).search(&[]).ends("invalid_request").says("[fetch] allow");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_plain_http_name_is_looked_up_before_a_proxy_gets_it() {
    if !crate::isolation::is_isolated() {
        return;
    }
    let mut lab = behind_a_proxy();
    for host in ["inner.test", "outer.test", "fake.test", "unknown.test"] {
        lab.server.script(host, [article("")]);
    }
    is_refused(&lab, "http://inner.test/");
    assert!(lab.server.asked("inner.test").is_empty());
    for host in ["outer.test", "fake.test", "unknown.test"] {
        lab.run(&["fetch", &format!("http://{host}/")]).ends("results");
    }
    for entry in ["10.0.0.0/8", "inner.test"] {
        lab.set("fetch.allow", vec![entry]).run(&["fetch", "http://inner.test/"]).ends("results");
    }
}
