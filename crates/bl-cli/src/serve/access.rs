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

fn is_known(host: &str, others: &[String]) -> bool {
    let Ok(authority) = host.parse::<Authority>() else { return false };
    let name = authority.host().trim_matches(['[', ']']);
    name.parse().is_ok_and(|address: IpAddr| address.to_canonical().is_loopback())
        || name.eq_ignore_ascii_case("localhost")
        || others.iter().any(|other| other.eq_ignore_ascii_case(name))
}

fn basic_password(encoded: &str) -> Option<Vec<u8>> {
    let user_and_password = BASE64_STANDARD.decode(encoded).ok()?;
    let colon = user_and_password.iter().position(|byte| *byte == b':')?;
    Some(user_and_password[colon + 1..].to_vec())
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
        if let (Some(host), Some(others)) = (host, &self.hosts)
            && !is_known(host, others)
        {
            return Some("this Host is refused; list it in [serve] hosts");
        }
        None
    }

    /// Not every host can send a bearer token, so it is also taken in the places where they put a key.
    pub fn admits_headers(&self, headers: &HeaderMap) -> bool {
        if self.token.is_none() || headers.get("x-api-key").is_some_and(|key| self.is_token(key.as_bytes())) {
            return true;
        }
        let authorization = text(headers, "authorization").unwrap_or_default();
        let Some((scheme, given)) = authorization.split_once(' ') else { return false };
        if scheme.eq_ignore_ascii_case("basic") {
            return basic_password(given).is_some_and(|password| self.is_token(&password));
        }
        scheme.eq_ignore_ascii_case("bearer") && self.is_token(given.trim().as_bytes())
    }

    /// Older clients of Tavily send their key in the body.
    pub fn admits_body(&self, body: &[u8]) -> bool {
        #[derive(Deserialize)]
        struct WithKey {
            api_key: String,
        }
        bl_text::json::parse(body).is_ok_and(|body: WithKey| self.is_token(body.api_key.as_bytes()))
    }

    fn is_token(&self, given: &[u8]) -> bool {
        self.token.as_ref().is_some_and(|token| given.ct_eq(token.as_bytes()).into())
    }
}
