//! Making a reply's relative links absolute.

use bl_text::css;
use url::Url;

use crate::reply::exchange::Exchange;

/// An engine's relative links mean its real site, even when `base_url` stands in for that.
pub fn base_of(exchange: &Exchange<'_>) -> Url {
    let info = exchange.call.source.info();
    let real = Url::parse(info.endpoint).ok().filter(|_| info.address_variable.is_none());
    let address = real.unwrap_or_else(|| exchange.sent.url.clone());
    let declared = exchange.parsed_page().and_then(|page| page.find(css!("base[href]"))?.attr("href"));
    declared.and_then(|href| address.join(href).ok()).unwrap_or(address)
}

/// `None` for a link to a place in the same page. The base's password never goes into a link.
pub fn absolute(base: &Url, href: &str) -> Option<String> {
    let href = href.trim();
    if href.is_empty() || href.starts_with('#') {
        return None;
    }
    if href.starts_with("https://") || Url::parse(href).is_ok() {
        return Some(href.to_owned());
    }
    let mut url = base.join(href).ok()?;
    url.set_username("").ok()?;
    url.set_password(None).ok()?;
    Some(url.into())
}

/// For a field of JSON, where an id, a word or `a.example/page` would resolve too, to a page that does not exist.
pub fn is_relative(link: &str) -> bool {
    if ["/", "./", "../", "?"].iter().any(|start| link.starts_with(start)) {
        return true;
    }
    let path = link.split(['?', '#']).next().unwrap_or_default();
    let is_path = match path.split_once('/') {
        Some((first, _)) => !first.contains(['.', ':']) && !link.eq_ignore_ascii_case("n/a"),
        None => [".html", ".htm", ".php", ".aspx", ".jsp", ".pdf"].iter().any(|ending| path.ends_with(ending)),
    };
    is_path && !link.contains(' ')
}
