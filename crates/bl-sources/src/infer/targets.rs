//! Where a link really leads: to a page, through a redirect, or to an advert or another search.

use std::collections::BTreeMap;

use base64::Engine as _;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use bl_text::links::{self, site_of};
use percent_encoding::percent_decode_str;
use scraper::ElementRef;
use serde_json::Value;
use url::Url;

use crate::reply::exchange::Exchange;
use crate::shared::addresses::{absolute, base_of};

#[rustfmt::skip]
const REDIRECT_PATHS: [&str; 13] =
    ["link", "url", "goto", "go", "redirect", "redir", "jump", "out", "away", "click", "clck", "ck", "rd"];
const ADVERT_PATHS: [&str; 5] = ["aclick", "aclk", "adclick", "pagead", "adclk"];
const ADVERT_PARAMETERS: [&str; 4] = ["adurl", "ad_provider", "ad_domain", "ad_type"];
const SEARCH_PATHS: [&str; 7] = ["search", "s", "web", "results", "find", "query", "so"];
#[rustfmt::skip]
pub const SEARCH_PARAMETERS: [&str; 12] =
    ["q", "query", "wd", "word", "keyword", "keywords", "search", "search_query", "searchtext", "text", "kw", "p"];
const PICTURE_ENDINGS: [&str; 9] = [".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg", ".ico", ".css", ".avif"];
/// An address in an attribute or a field with one of these in its name is not the result's own.
#[rustfmt::skip]
const OTHER_USES: [&str; 14] = [
    "img", "image", "icon", "thumb", "avatar", "logo", "src", "share", "ping", "cache", "author", "user", "feedback", "path",
];

pub enum Lead {
    Page(String),
    /// A redirect whose end only the engine knows.
    Hidden(String),
    NoResult,
}

pub struct Targets<'a> {
    base: Url,
    /// The engine's own: that of its address, and the one that its page links to most.
    own_sites: Vec<String>,
    query: &'a str,
    /// The parameter in which the query was sent.
    query_parameter: Option<String>,
}

impl<'a> Targets<'a> {
    pub fn new<'b>(exchange: &'a Exchange<'_>, all_links: impl Iterator<Item = &'b str>) -> Self {
        let base = base_of(exchange);
        let mut counts = BTreeMap::new();
        for host in all_links.filter_map(|link| link.split_once("//")?.1.split(['/', '?', ':']).next()) {
            *counts.entry(site_of(host)).or_insert(0) += 1;
        }
        let most_linked = counts.into_iter().max_by_key(|(_, count)| *count).map(|(site, _)| site);
        let own_sites = base.host_str().map(site_of).into_iter().chain(most_linked).map(str::to_owned).collect();
        let sent = exchange.sent.url.query_pairs().find(|(_, value)| *value == exchange.call.sent_query);
        let query_parameter = sent.map(|(name, _)| name.into_owned());
        Self { base, own_sites, query: &exchange.request.query, query_parameter }
    }

    /// `stated` gives the addresses in the row's attributes, where engines note a redirect's end.
    pub fn follow(&self, href: &str, title: &str, stated: impl FnOnce() -> Vec<String>) -> Lead {
        let Some((link, url)) = absolute(&self.base, href).and_then(|link| opened(&link)) else {
            return Lead::NoResult;
        };
        let is_own = self.is_own(&link.host);
        let is_redirect = link.opaque || is_own && looks_like_redirect(&url);
        let mut ends = Vec::new();
        if is_own || looks_like_redirect(&url) {
            ends.extend(wrapped_in(&url));
        }
        if is_redirect {
            ends.extend(stated());
        }
        for end in ends {
            let Some((end, end_url)) = opened(&end) else { return Lead::NoResult };
            let is_elsewhere = site_of(&end.host) != site_of(&link.host);
            if !end.opaque && (is_elsewhere || is_redirect && !looks_like_redirect(&end_url)) {
                return if self.is_search(&end_url, title) { Lead::NoResult } else { Lead::Page(end.url) };
            }
        }
        match (self.is_search(&url, title), is_redirect) {
            (true, _) => Lead::NoResult,
            (false, true) => Lead::Hidden(link.url),
            (false, false) => Lead::Page(link.url),
        }
    }

    fn is_own(&self, host: &str) -> bool {
        self.own_sites.iter().any(|site| site == site_of(host))
    }

    pub fn is_own_with_query(&self, link: &str) -> bool {
        let Ok(url) = Url::parse(link) else { return false };
        self.is_own(url.host_str().unwrap_or_default())
            && self.searched_in(&url).is_some_and(|words| words == self.query)
    }

    fn searched_in(&self, url: &Url) -> Option<String> {
        let (_, words) = url.query_pairs().find(|(name, value)| {
            let is_named = self.query_parameter.as_deref() == Some(name) || SEARCH_PARAMETERS.contains(&name.as_ref());
            is_named && value.contains(char::is_alphabetic) && !value.contains("://")
        })?;
        Some(words.into_owned())
    }

    /// A related search, the next page, or the same search elsewhere. Another site's search for other words is a page
    /// like any other.
    fn is_search(&self, url: &Url, title: &str) -> bool {
        let has_search_path = has_segment(url, &SEARCH_PATHS);
        if let Some(words) = self.searched_in(url) {
            let is_search_page = has_search_path || url.path() == self.base.path() || url.path() == "/";
            let is_ours = self.is_own(url.host_str().unwrap_or_default()) || words == self.query;
            return is_search_page && is_ours || letters(&words) == letters(title);
        }
        let last_segment = url.path().trim_end_matches('/').rsplit('/').next().unwrap_or_default();
        has_search_path && letters(&percent_decode_str(last_segment).decode_utf8_lossy()) == letters(title)
    }
}

/// With the wrappers that we know opened. `None` for an advert, and for what is no web page.
fn opened(link: &str) -> Option<(links::Link, Url)> {
    let link = links::clean(link).ok()?;
    let url = Url::parse(&link.url).ok()?;
    let is_advert = has_segment(&url, &ADVERT_PATHS)
        || url.query_pairs().any(|(name, _)| ADVERT_PARAMETERS.contains(&name.as_ref()));
    if is_advert { None } else { Some((link, url)) }
}

/// It ends in a word such as `link`, and has a long token for the engine to look up.
fn looks_like_redirect(url: &Url) -> bool {
    const TOKEN_BYTES: usize = 20;
    let last_segments = url.path().rsplit('/').filter(|segment| !segment.is_empty()).take(2);
    let is_named = last_segments.map(stem).any(|segment| REDIRECT_PATHS.contains(&segment));
    is_named && url.query_pairs().any(|(_, value)| value.len() >= TOKEN_BYTES || value.starts_with("http"))
}

/// An address in a parameter, or in a segment of the path, escaped or in base64.
fn wrapped_in(url: &Url) -> Option<String> {
    let parameters = url.query().unwrap_or_default().split('&');
    for pair in parameters.chain(url.path().split('/')) {
        let (name, value) = pair.split_once('=').unwrap_or(("", pair));
        let mut target = percent_decode_str(value).decode_utf8_lossy().into_owned();
        // "http" in base64.
        if let Some(start) = target.find("aHR0c").filter(|start| *start <= 2) {
            let bytes = BASE64_URL_SAFE_NO_PAD.decode(target[start..].trim_end_matches('='));
            target = bytes.ok().and_then(|bytes| String::from_utf8(bytes).ok()).unwrap_or_default();
        }
        if is_page_address(name, &target) && !name.starts_with("ref") {
            return Some(target);
        }
    }
    None
}

/// A page's address in one of the element's attributes, or in JSON there.
pub fn in_attributes(element: ElementRef<'_>) -> Option<String> {
    if matches!(element.value().name(), "img" | "link" | "source" | "video" | "form") {
        return None;
    }
    let mut in_json = None;
    for (name, value) in element.value().attrs() {
        if name != "href" && is_page_address(name, value) {
            return Some(value.to_owned());
        }
        if in_json.is_none()
            && value.starts_with('{')
            && value.contains("\"http")
            && let Ok(Value::Object(fields)) = bl_text::json::parse(value)
        {
            let mut addresses = fields.iter().filter_map(|(name, value)| Some((name, value.as_str()?)));
            in_json = addresses.find(|(name, value)| is_page_address(name, value)).map(|(_, value)| value.to_owned());
        }
    }
    in_json
}

/// `name` is that of the attribute, parameter or field that holds `value`.
pub fn is_page_address(name: &str, value: &str) -> bool {
    if !value.starts_with("https://") && !value.starts_with("http://") || value.contains([' ', '…']) {
        return false;
    }
    let name = name.to_ascii_lowercase();
    let path = value.split('?').next().unwrap_or_default().to_ascii_lowercase();
    !OTHER_USES.iter().any(|other| name.contains(other)) && !PICTURE_ENDINGS.iter().any(|end| path.ends_with(end))
}

fn has_segment(url: &Url, names: &[&str]) -> bool {
    url.path().split('/').any(|segment| names.contains(&stem(segment)))
}

fn stem(segment: &str) -> &str {
    segment.split(['.', ';']).next().unwrap_or_default()
}

fn letters(text: &str) -> String {
    text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
