//! Which of a file's links lead to the web.

use url::Url;

/// `None` for a place in the file itself, and for what is no web page.
pub fn web_link(target: &str, base: Option<&Url>) -> Option<String> {
    if target.is_empty() || target.starts_with(['#', '\\']) {
        return None;
    }
    let mut url = Url::options().base_url(base).parse(target).ok()?;
    // A relative link inherits the user and the password that the file was asked for with.
    url.set_username("").ok()?;
    url.set_password(None).ok()?;
    matches!(url.scheme(), "http" | "https").then(|| url.into())
}
