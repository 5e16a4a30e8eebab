//! Intermediate certificates that a site leaves out, and the words for each kind of refused certificate.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::sync::Arc;
use std::thread;

use rcgen::{
    BasicConstraints, CertificateParams, CertifiedIssuer, CustomExtension, DnType, IsCa, KeyPair, date_time_ymd,
};
use rustls::pki_types::PrivateKeyDer;
use serde_json::json;

use crate::lab::*;

type Signer = CertifiedIssuer<'static, KeyPair>;

/// One value of DER.
fn der(tag: u8, content: &[u8]) -> Vec<u8> {
    let length = match u16::try_from(content.len()).unwrap().to_be_bytes() {
        [0, low @ ..128] => vec![low],
        [0, low] => vec![0x81, low],
        [high, low] => vec![0x82, high, low],
    };
    [&[tag], &length[..], content].concat()
}

/// As PKCS #7.
fn bundle(certificate: &[u8]) -> Vec<u8> {
    let kind = |last| der(6, &[42, 134, 72, 134, 247, 13, 1, 7, last]);
    let parts = [der(2, &[1]), der(0x31, &[]), der(0x30, &kind(1)), der(0xa0, certificate), der(0x31, &[])];
    der(0x30, &[kind(2), der(0xa0, &der(0x30, &parts.concat()))].concat())
}

fn draft(name: &str, issuer_at: Option<&str>) -> CertificateParams {
    let mut params = CertificateParams::new([name.to_owned()]).unwrap();
    params.distinguished_name.push(DnType::CommonName, name);
    if let Some(address) = issuer_at {
        let entry = [der(6, &[43, 6, 1, 5, 5, 7, 48, 2]), der(0x86, address.as_bytes())].concat();
        let access = der(0x30, &der(0x30, &entry));
        params.custom_extensions.push(CustomExtension::from_oid_content(&[1, 3, 6, 1, 5, 5, 7, 1, 1], access));
    }
    params
}

fn authority(mut params: CertificateParams) -> CertificateParams {
    params.is_ca = IsCa::Ca(BasicConstraints::Unconstrained);
    params
}

/// With no `issuer` it signs itself.
fn signed(params: CertificateParams, issuer: Option<&Signer>) -> Signer {
    let key = KeyPair::generate().unwrap();
    match issuer {
        Some(issuer) => CertifiedIssuer::signed_by(params, key, issuer).unwrap(),
        None => CertifiedIssuer::self_signed(params, key).unwrap(),
    }
}

/// The address of a server that shows only this certificate. Its reply serves as a page and as a source's.
fn site(certificate: &Signer) -> String {
    let key = PrivateKeyDer::Pkcs8(certificate.key().serialize_der().into());
    let config = Arc::new(tls_server().with_single_cert(vec![certificate.der().clone()], key).unwrap());
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("https://{}", listener.local_addr().unwrap());
    let body = json!({"code": 0, "items": rows(3, "a.test")}).to_string();
    thread::spawn(move || {
        for stream in listener.incoming().flatten() {
            let connection = rustls::ServerConnection::new(Arc::clone(&config)).unwrap();
            let mut stream = rustls::StreamOwned::new(connection, stream);
            if BufReader::new(&mut stream).lines().map_while(Result::ok).any(|line| line.is_empty()) {
                let head = format!("HTTP/1.1 200 OK\r\nConnection: close\r\nContent-Length: {}\r\n\r\n", body.len());
                let _ = stream.write_all((head + &body).as_bytes()).and_then(|()| stream.flush());
            }
        }
    });
    address
}

fn trusting_lab() -> Lab {
    let mut lab = Lab::with([items(0)]);
    let roots = lab.pages().write("ca", AUTHORITY.pem());
    lab.env.push(("SSL_CERT_FILE", roots));
    lab
}

/// A site whose issuer is the script `issuer`, and that issuer.
fn site_with_no_chain(lab: &Lab, root: Option<&Signer>) -> (String, Signer) {
    let middle = signed(authority(draft("middle.test", None)), root);
    let issuer_at = lab.server.script("issuer", [reply(200, middle.der().to_vec())]);
    (site(&signed(draft("127.0.0.1", Some(&issuer_at)), Some(&middle))), middle)
}

#[test]
fn a_missing_intermediate_is_fetched_in_any_format_for_pages_and_sources() {
    let mut lab = trusting_lab();
    let (url, middle) = site_with_no_chain(&lab, Some(&AUTHORITY));
    let moved = reply(302, "").header("Location", lab.server.script("moved", [reply(200, middle.der().to_vec())]));
    for step in [reply(200, middle.pem()), reply(200, bundle(middle.der())), moved] {
        lab.server.script("issuer", [step]);
        lab.run(&["fetch", &url]).ends("results");
    }
    lab.source_at("far", &url).search(&["-s", "far"]).ends("results");

    let served = Served::start(&lab);
    let before = lab.server.asked("issuer").len();
    for path in ["a", "b"] {
        assert_eq!(served.call("/v1/fetch", &[], json!({"url": format!("{url}/{path}")})).status, 200);
    }
    assert_eq!(lab.server.asked("issuer").len(), before + 1);
}

#[test]
fn a_long_chain_is_followed_within_a_bound() {
    for (length, outcome) in [(2, "results"), (6, "network")] {
        let lab = trusting_lab();
        let mut issuer = signed(authority(draft("0.test", None)), Some(&AUTHORITY));
        for number in 1..=length {
            let issuer_at = lab.server.script(&number.to_string(), [reply(200, issuer.der().to_vec())]);
            let params = if number < length {
                authority(draft(&format!("{number}.test"), Some(&issuer_at)))
            } else {
                draft("127.0.0.1", Some(&issuer_at))
            };
            issuer = signed(params, Some(&issuer));
        }
        lab.run(&["fetch", &site(&issuer)]).ends(outcome);
    }
}

#[test]
fn a_fetched_certificate_is_never_a_root() {
    let lab = trusting_lab();
    let (url, _) = site_with_no_chain(&lab, None);
    lab.run(&["fetch", &url]).ends("network").says("unknown issuer");
    assert_eq!(lab.server.asked("issuer").len(), 1);
}

#[test]
fn an_issuer_is_fetched_within_the_guard_the_policy_and_the_limits() {
    let mut lab = trusting_lab();
    let (url, _) = site_with_no_chain(&lab, Some(&AUTHORITY));
    lab.set("fetch.allow", Vec::<&str>::new()).source_at("far", &url);
    lab.search(&["-s", "far"]).ends("network").says("[fetch] allow");
    assert!(lab.server.asked("issuer").is_empty());

    lab.pages().set("policy.deny", vec!["b.test"]);
    for (step, words) in [
        (reply(302, "").header("Location", "https://b.test/"), "[policy]"),
        (reply(302, "").header("Location", "/issuer"), "redirects more than"),
        (reply(404, ""), "HTTP 404"),
        (reply(200, "hello"), "no certificate"),
        (Step::Endless, "64 KiB"),
        (Step::Hang, "no reply"),
    ] {
        lab.server.script("issuer", [step]);
        lab.run(&["fetch", &url, "--read-timeout", "2"]).ends("network").says(words);
    }
}

#[test]
fn each_fault_has_its_words_and_only_an_unknown_issuer_advises_trust() {
    let valid_in = |year| {
        let mut params = draft("127.0.0.1", None);
        (params.not_before, params.not_after) = (date_time_ymd(year, 1, 1), date_time_ymd(year, 2, 1));
        signed(params, Some(&AUTHORITY))
    };
    for (certificate, words, fix) in [
        (valid_in(2001), "has expired", "renew"),
        (valid_in(2901), "not yet valid", "clock"),
        (signed(draft("other.test", None), Some(&AUTHORITY)), "another name", "host"),
        (signed(authority(draft("127.0.0.1", None)), Some(&AUTHORITY)), "breaks a rule", "replace"),
        (signed(draft("127.0.0.1", None), None), "self-signed", "SSL_CERT_FILE"),
        (signed(authority(draft("127.0.0.1", None)), None), "self-signed", "SSL_CERT_FILE"),
    ] {
        let mut lab = trusting_lab();
        let url = site(&certificate);
        let run = lab.run(&["fetch", &url]).ends("network").says(words);
        let checkup = lab.source_at("a", &url).run(&["doctor", "--json"]).json();
        let source = checkup["sources"].as_array().unwrap().iter().find(|source| source["name"] == "a").unwrap();
        assert!(source["fix"].as_str().unwrap().contains(fix), "{source}");
        for said in [run.out, source.to_string()] {
            assert_eq!(said.contains("SSL_CERT_FILE"), fix == "SSL_CERT_FILE", "{said}");
        }
    }
}
