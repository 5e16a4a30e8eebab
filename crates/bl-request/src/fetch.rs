//! A request to read pages, and the HTTP request for each.

use bl_text::plain;
use bl_text::terms::Terms;
use bl_wire::{Error, HttpRequest};
use url::Url;

use crate::config::Config;
use crate::input::Fetch;
use crate::options::{Scope, Settings};
use crate::query;
use crate::search::SearchRequest;

pub const DEFAULT_MAX_CHARS: usize = 20_000;
const MAX_URLS: usize = 20;
const MAX_URL_BYTES: usize = 8192;
const AGENT: &str = concat!("Mozilla/5.0 (compatible; bl/", env!("CARGO_PKG_VERSION"), ")");

#[non_exhaustive]
pub struct FetchRequest {
    /// Each is checked on its own, so that a bad one costs only its page.
    pub urls: Vec<String>,
    pub settings: Settings,
    pub focus: Option<Terms>,
}

impl FetchRequest {
    pub fn validate(fetch: &Fetch, config: &Config) -> Result<Self, Error> {
        if !(1..=MAX_URLS).contains(&fetch.urls.len()) {
            return Err(Error::request(format!("a fetch takes 1 to {MAX_URLS} addresses, not {}", fetch.urls.len())));
        }
        let settings = config.settings.with(&fetch.options, Scope::Fetch, &config.limits)?;
        let mut focus = None;
        if let Some(text) = &settings.focus {
            let (query, _) = query::validate(text).map_err(|error| error.within("focus (--focus)"))?;
            focus = Some(Terms::of(&query));
        }
        Ok(Self { urls: fetch.urls.clone(), settings, focus })
    }

    pub fn for_results(search: &SearchRequest, urls: Vec<String>) -> Self {
        Self { urls, settings: search.settings.clone(), focus: Some(Terms::of(&search.query)) }
    }
}

/// For the address that was given, and for each that a page redirects to.
pub fn page_request(address: &str) -> Result<HttpRequest, Error> {
    let is_web = |url: &Url| matches!(url.scheme(), "http" | "https") && address.len() <= MAX_URL_BYTES;
    let Some(url) = Url::parse(address).ok().filter(is_web) else {
        let shown = plain::excerpt(&shown(address), 60);
        let expected = format!("an http or https address of at most {MAX_URL_BYTES} bytes");
        return Err(Error::request(format!("url must be {expected}, not {shown:?}")));
    };
    let accepted = "text/html,application/xhtml+xml,text/plain;q=0.9,application/pdf;q=0.8,*/*;q=0.7";
    Ok(HttpRequest::get(url).header("User-Agent", AGENT).header("Accept", accepted))
}

/// The address without its password.
pub fn shown(address: &str) -> String {
    plain::excerpt(without_password(address).as_deref().unwrap_or(address), MAX_URL_BYTES)
}

/// `None` if it has none. A user with no password is how a token is written, so that goes too.
fn without_password(address: &str) -> Option<String> {
    if let Some(mut url) = Url::parse(address).ok().filter(Url::has_host) {
        match url.password() {
            Some(_) => url.set_password(None).ok()?,
            None if url.username().is_empty() => return None,
            None => url.set_username("").ok()?,
        }
        return Some(url.into());
    }
    // In what is no address, any text from a colon to an at sign may be one.
    let start = address.find("://").map_or(0, |at| at + 3);
    let colon = start + address[start..].find(':')?;
    let at_sign = colon + address[colon..].rfind('@')?;
    Some(format!("{}{}", &address[..colon], &address[at_sign..]))
}
