//! A request to read pages, and the HTTP request for each.

use std::fmt::Display;
use std::time::Duration;

use bl_wire::HttpRequest;
use url::Url;

use super::settings::{Settings, whole};
use super::{SearchRequest, label_of, query};
use crate::config::Config;
use crate::failure::Refusal;
use crate::parser::terms::Terms;
use crate::parser::text;

pub const DEFAULT_MAX_CHARS: usize = 20_000;
pub const MAX_OFFSET: usize = 100_000_000;
const MAX_URLS: usize = 20;
const MAX_URL_BYTES: usize = 8192;
const AGENT: &str = concat!("Mozilla/5.0 (compatible; bl/", env!("CARGO_PKG_VERSION"), ")");

/// The settings that a fetch shares with a search.
const SETTINGS: [&str; 7] =
    ["max_chars", "timeout", "source_timeout", "connect_timeout", "read_timeout", "retries", "exit_codes"];

/// Addresses to read, and their options, not yet validated.
#[derive(Clone, Debug)]
pub struct Fetch {
    urls: Vec<String>,
    pub(super) options: Vec<(String, String)>,
}

impl Fetch {
    /// A fetch of up to 20 pages.
    pub fn new(urls: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { urls: urls.into_iter().map(Into::into).collect(), options: Vec::new() }
    }

    /// Sets an option, named and written as the command's flag is, in snake case: `focus`, `max_chars`, `offset`,
    /// `timeout`, `source_timeout`, `connect_timeout`, `read_timeout`, `retries` or `exit_codes`.
    ///
    /// An unknown name or a bad value makes the fetch `invalid_request`.
    #[must_use]
    pub fn option(mut self, name: &str, value: impl Display) -> Self {
        self.options.push((name.to_owned(), value.to_string()));
        self
    }
}

impl From<&str> for Fetch {
    fn from(url: &str) -> Self {
        Self::new([url])
    }
}

#[non_exhaustive]
pub struct FetchRequest {
    /// Each is checked on its own, so that a bad one costs only its page.
    pub urls: Vec<String>,
    pub settings: Settings,
    pub focus: Option<Terms>,
    pub offset: usize,
}

impl FetchRequest {
    pub fn for_results(search: &SearchRequest, urls: Vec<String>) -> Self {
        Self { urls, settings: search.settings.clone(), focus: Some(Terms::of(&search.query)), offset: 0 }
    }

    /// A page is no source, so it may take the whole time unless a flag says otherwise.
    pub fn time_for_a_page(&self) -> Duration {
        if self.settings.source_timeout_is_binding { self.settings.source_timeout } else { self.settings.timeout }
    }
}

pub fn validate(fetch: &Fetch, config: &Config) -> Result<FetchRequest, Refusal> {
    if !(1..=MAX_URLS).contains(&fetch.urls.len()) {
        return Err(Refusal(format!("a fetch takes 1 to {MAX_URLS} addresses, not {}", fetch.urls.len())));
    }
    let mut request =
        FetchRequest { urls: fetch.urls.clone(), settings: config.settings.clone(), focus: None, offset: 0 };
    for (name, value) in &fetch.options {
        let label = label_of(name);
        let set = match name.as_str() {
            "focus" => {
                request.focus = Some(Terms::of(&query::validate(value).map_err(|refusal| refusal.within(&label))?.0));
                Ok(())
            }
            "offset" => whole(value.trim(), 0..=MAX_OFFSET).map(|offset| request.offset = offset),
            name if SETTINGS.contains(&name) => request.settings.set(name, value, &config.limits),
            _ => return Err(Refusal(format!("a fetch has no option {name}"))),
        };
        request.settings.source_timeout_is_binding |= name == "source_timeout";
        set.map_err(|expected| expected.refusal(&label, value))?;
    }
    Ok(request)
}

/// For the address that was given, and for each that a page redirects to.
pub fn page_request(address: &str) -> Result<HttpRequest, Refusal> {
    let is_web = |url: &Url| matches!(url.scheme(), "http" | "https") && address.len() <= MAX_URL_BYTES;
    let url = Url::parse(address).ok().filter(is_web).ok_or_else(|| {
        let shown = text::excerpt(&shown(address), 60);
        Refusal(format!("url must be an http or https address of at most {MAX_URL_BYTES} bytes, not {shown:?}"))
    })?;
    let accepted = "text/html,application/xhtml+xml,text/plain;q=0.9,application/pdf;q=0.8,*/*;q=0.7";
    Ok(HttpRequest::get(url).header("User-Agent", AGENT).header("Accept", accepted))
}

/// The address without its password.
pub fn shown(address: &str) -> String {
    let without = match Url::parse(address) {
        Ok(mut url) if url.has_host() => match url.password().is_some() && url.set_password(None).is_ok() {
            true => url.into(),
            false => address.to_owned(),
        },
        // In what is no address, any text from a colon to an at sign may be one.
        _ => {
            let start = address.find("://").map_or(0, |at| at + 3);
            match (address[start..].find(':'), address[start..].rfind('@')) {
                (Some(colon), Some(at)) if colon < at => [&address[..start + colon], &address[start + at..]].concat(),
                _ => address.to_owned(),
            }
        }
    };
    text::excerpt(&without, MAX_URL_BYTES)
}
