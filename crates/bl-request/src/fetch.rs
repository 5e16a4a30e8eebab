//! A request to read pages, and the HTTP request for each.

use bl_text::{credentials, digest, links, plain};
use bl_types::{Error, Failure, HttpRequest, Outcome, Page, PageCause};
use url::Url;

use crate::config::{Config, Policy};
use crate::input::Fetch;
use crate::local_file::{FILE_WAY, LocalFile};
use crate::options::{Settings, View};
use crate::query;
use crate::search::SearchRequest;

const MAX_FIND_CHARS: usize = 2000;
const MAX_URLS: usize = 20;
const MAX_URL_BYTES: usize = 8192;
/// A site's own Markdown is shorter than its HTML, and has no menus.
pub const ACCEPT_MARKDOWN: &str = "text/markdown, text/html;q=0.9, */*;q=0.8";
pub const ACCEPT_HTML: &str = "text/html, */*;q=0.8";
/// A host of pictures sends a web page around one to those who accept HTML.
pub const ACCEPT_PICTURE: &str = "image/png, image/jpeg, image/gif, image/webp, application/pdf, */*;q=0.5";
pub const PAGE_AGENT: &str = concat!("Mozilla/5.0 (compatible; bl/", env!("CARGO_PKG_VERSION"), ")");

#[non_exhaustive]
pub struct FetchRequest {
    /// Each is checked on its own, so that a bad one costs only its page.
    pub urls: Vec<String>,
    /// Their pages come after those of the addresses.
    pub files: Vec<LocalFile>,
    pub settings: Settings,
    pub focus: Option<String>,
    /// The caller gave these addresses, and no source did.
    pub is_asked_for: bool,
}

impl FetchRequest {
    pub fn validate(fetch: &Fetch, config: &Config) -> Result<Self, Error> {
        let settings = config.settings_of(&fetch.input)?;
        let urls: Vec<_> =
            fetch.urls().iter().chain(&settings.also).map(|url| links::unquoted(url).to_owned()).collect();
        let files = fetch.input.files.clone();
        let count = urls.len() + files.len();
        if !(1..=MAX_URLS).contains(&count) {
            let what = if files.is_empty() { "addresses" } else { "addresses and files" };
            return Err(Error::request(format!("a fetch takes 1 to {MAX_URLS} {what}, not {count}")));
        }
        if files.iter().filter(|file| file.is_standard_input()).count() > 1 {
            return Err(Error::request("standard input can be read only once, so give the file - only once"));
        }
        let file_names = files.iter().map(|file| file.name().display().to_string());
        check_what_is_wanted(&settings, &Vec::from_iter(urls.iter().cloned().chain(file_names)))?;
        let mut focus = None;
        if let Some(text) = &settings.focus {
            let (query, _) = query::validate(text).map_err(|error| error.within("focus (--focus)"))?;
            focus = Some(query);
        }
        Ok(Self { urls, files, settings, focus, is_asked_for: true })
    }

    pub fn for_results(search: &SearchRequest, urls: Vec<String>) -> Self {
        let focus = Some(search.all_queries());
        Self { urls, files: Vec::new(), settings: search.settings.clone(), focus, is_asked_for: false }
    }

    pub fn for_citations(settings: Settings, urls: Vec<String>) -> Self {
        Self { urls, files: Vec::new(), settings, focus: None, is_asked_for: true }
    }

    /// Whether it moves about a page, and so wants the text that an earlier read gave.
    pub fn reads_on(&self) -> bool {
        self.settings.find.is_some() || self.settings.view.is_some() || self.settings.offset > 0
    }

    /// The same for two reads only if either may be given the other's text. Reading on needs no `--render` again.
    pub fn cache_key(&self, address: &Url, config: &Config, format: &str) -> String {
        let fetch = &config.fetch;
        let uses_ocr = fetch.uses_ocr(&self.settings);
        let rules =
            format!("{:?}", (&self.settings.encoding, uses_ocr, &fetch.allowed, fetch.site_readers, &fetch.readers));
        digest::of([format, &config.digest, &rules, without_anchor(address)])
    }
}

/// What names the page. An app's route is in its fragment, so that stays.
pub fn without_anchor(address: &Url) -> &str {
    let is_a_route = address.fragment().is_some_and(|fragment| fragment.starts_with(['/', '!']));
    if is_a_route { address.as_str() } else { &address[..url::Position::AfterQuery] }
}

fn check_what_is_wanted(settings: &Settings, urls: &[String]) -> Result<(), Error> {
    let is_a_list = settings.view == Some(View::Outline) || settings.wants_links() && settings.focus.is_none();
    let given = [("focus", settings.focus.is_some()), ("find", settings.find.is_some()), ("view", is_a_list)];
    let given: Vec<_> = given.into_iter().filter(|(_, is_given)| *is_given).map(|(name, _)| name).collect();
    if given.len() > 1 {
        return Err(Error::request(format!("give only one of {}", given.join(" and "))));
    }
    if let Some(text) = &settings.find {
        // These are not compared, so a text of nothing else would be absent from every page.
        let has_words = text.contains(|c: char| !c.is_whitespace() && !"|\"'`“”‘’「」…".contains(c));
        if !has_words || text.chars().count() > MAX_FIND_CHARS {
            let expected = format!("a text of 1 to {MAX_FIND_CHARS} characters, beside quotation marks and gaps");
            return Err(Error::request(format!("find (--find) must be {expected}")));
        }
    }
    if settings.wants_image() && (settings.focus.is_some() || settings.find.is_some() || settings.offset > 0) {
        return Err(Error::request("the view image takes no focus, find or offset; #page=N names a PDF's page"));
    }
    if settings.view == Some(View::Section) && !urls.iter().any(|url| url.contains('#')) {
        return Err(Error::request("the view section needs an address with a #fragment; the view outline has offsets"));
    }
    Ok(())
}

/// The address that the page was asked for by, with its fragment. For a file that is its `file:` address.
pub fn asked_address(page: &Page) -> Option<Url> {
    if page.via.as_deref() == Some(FILE_WAY) {
        return Url::parse(page.final_url.as_ref()?).ok();
    }
    page_address(&page.url).ok()
}

/// An address as a user or a model writes it. One with no scheme is `https`.
pub fn page_address(written: &str) -> Result<Url, Failure> {
    let written = written.trim();
    let bare = written.strip_prefix("//").unwrap_or(written);
    let address = if starts_with_host(bare) { Url::parse(&format!("https://{bare}")) } else { Url::parse(written) };
    address.map_err(|_| no_web_address(written))
}

/// The place in its page that an address names. `#/x` and `#!x` are an app's routes, and `#:~:text=` is for a browser.
pub fn fragment_of(address: Url) -> Option<String> {
    let name = address.fragment()?.split(":~:").next()?;
    (!name.is_empty() && !name.starts_with(['/', '!'])).then(|| name.to_owned())
}

/// `a.example:8080/x` does, and `mailto:me@a.example` or a lone word does not.
fn starts_with_host(text: &str) -> bool {
    let start = text.split(['/', '?', '#']).next().unwrap_or_default();
    let host = match start.rsplit_once(':') {
        Some((host, port)) if port.parse::<u16>().is_ok() => host,
        _ => start,
    };
    let is_name = host.trim_matches('.').contains('.') || host.eq_ignore_ascii_case("localhost");
    host.starts_with('[') || is_name && !host.contains([':', '@', '\\'])
}

/// Every request for a page passes this, at each hop of each way.
pub fn check_hop(url: &Url, policy: &Policy) -> Result<(), Failure> {
    if !matches!(url.scheme(), "http" | "https") || url.as_str().len() > MAX_URL_BYTES {
        return Err(no_web_address(url.as_str()));
    }
    let host = url.host_str().unwrap_or_default();
    if !policy.allows(host) {
        return Err(Failure::of_page(PageCause::Denied, format!("[policy] does not allow {host}")));
    }
    Ok(())
}

fn no_web_address(address: &str) -> Failure {
    let shown = plain::excerpt(&shown(address), 60);
    let reason = format!("url must be an http or https address of at most {MAX_URL_BYTES} bytes, not {shown:?}");
    Failure::new(Outcome::InvalidRequest, reason)
}

pub fn page_request(url: Url) -> HttpRequest {
    HttpRequest::get(url).header("User-Agent", PAGE_AGENT).header("Accept", ACCEPT_MARKDOWN)
}

pub fn holds_a_secret(url: &Url) -> bool {
    credentials::is_in_address(url)
}

/// The address as a log or a recording may have it.
pub fn logged(address: &str) -> String {
    credentials::masked_address(&shown(address))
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_with_no_scheme_is_https() {
        for (written, address) in [
            (" www.a.test/tides?day=1\n", "https://www.a.test/tides?day=1"),
            ("a.test:8443/x", "https://a.test:8443/x"),
            ("//a.test", "https://a.test/"),
            ("例子.test", "https://xn--fsqu00a.test/"),
            ("a.test/?next=http://b.test", "https://a.test/?next=http://b.test"),
            ("[2001:db8::1]:8443", "https://[2001:db8::1]:8443/"),
            ("HTTP://a.test", "http://a.test/"),
            ("mailto:me@a.test", "mailto:me@a.test"),
        ] {
            assert_eq!(page_address(written).unwrap().as_str(), address);
        }
        for written in ["", "tides", "tide tables.pdf", "/guide/a.html", "../a.html", "me@a.test"] {
            assert!(page_address(written).is_err(), "{written}");
        }
    }
}
