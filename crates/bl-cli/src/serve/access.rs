//! Who gets in.

use std::net::IpAddr;

use axum::http::HeaderMap;
use axum::http::uri::Authority;
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde::Deserialize;
use subtle::ConstantTimeEq;

pub struct Access {
    pub token: Option<String>,
    /// On loopback, the other names that it answers to. Elsewhere it answers to any.
    pub hosts: Option<Vec<String>>,
}

fn text<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    headers.get(name).map(|value| value.to_str().unwrap_or("?"))
}

impl Access {
    /// Why this may be a web page that is using its visitor's browser.
    pub fn foreign(&self, headers: &HeaderMap) -> Option<&'static str> {
        let host = text(headers, "host");
        let is_own = |origin: &str| origin.split_once("://").map(|(_, place)| place) == host && host.is_some();
        if text(headers, "origin").is_some_and(|origin| !is_own(origin))
            || text(headers, "sec-fetch-site") == Some("cross-site")
        {
            return Some("requests from other origins are refused");
        }
        let is_known = |host: &str, others: &[String]| {
            let Ok(authority) = host.parse::<Authority>() else { return false };
            let name = authority.host().trim_matches(['[', ']']);
            name.parse().is_ok_and(|address: IpAddr| address.to_canonical().is_loopback())
                || others.iter().map(String::as_str).chain(["localhost"]).any(|known| known.eq_ignore_ascii_case(name))
        };
        let is_foreign = host.zip(self.hosts.as_deref()).is_some_and(|(host, others)| !is_known(host, others));
        is_foreign.then_some("this Host is refused; list it in [serve] hosts")
    }

    /// Not every host can send a bearer token, so it is also taken in the places where they put a key.
    pub fn admits_headers(&self, headers: &HeaderMap) -> bool {
        let is_token = |given: &[u8]| self.is_token(given);
        let (scheme, given) =
            text(headers, "authorization").and_then(|value| value.split_once(' ')).unwrap_or_default();
        let password = || Some(BASE64_STANDARD.decode(given).ok()?.splitn(2, |byte| *byte == b':').nth(1)?.to_vec());
        self.token.is_none()
            || scheme.eq_ignore_ascii_case("bearer") && is_token(given.trim().as_bytes())
            || scheme.eq_ignore_ascii_case("basic") && password().is_some_and(|password| is_token(&password))
            || headers.get("x-api-key").is_some_and(|key| is_token(key.as_bytes()))
    }

    /// Older clients of Tavily send their key in the body.
    pub fn admits_body(&self, body: &[u8]) -> bool {
        #[derive(Deserialize)]
        struct WithKey {
            api_key: String,
        }
        serde_json::from_slice(body).is_ok_and(|body: WithKey| self.is_token(body.api_key.as_bytes()))
    }

    fn is_token(&self, given: &[u8]) -> bool {
        self.token.as_ref().is_some_and(|token| given.ct_eq(token.as_bytes()).into())
    }
}
