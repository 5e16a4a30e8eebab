//! What all threads share: a title, and posts under their authors' names.

use bl_document::{About, Block, Draft, Piece};
use bl_text::dates::Published;
use bl_text::plain::one_line;
use jiff::Timestamp;
use serde_json::Value;
use url::Url;

pub fn titled(title: &str, published_at: Option<String>) -> Draft {
    let title = one_line(title);
    let about = About { title: Some(title.clone()), published_at, ..About::default() };
    let mut draft = Draft { about, ..Draft::default() };
    draft.push(Block::heading(1, &title));
    draft
}

/// `name` is empty if it is not known.
pub fn credit(draft: &mut Draft, name: &str) {
    draft.about.author = Some(one_line(name)).filter(|name| !name.is_empty());
}

/// Those of `facts` that are known, on one line.
pub fn add_facts(draft: &mut Draft, facts: &[&str]) {
    draft.push(Block::paragraph(&joined(facts)));
}

/// A post is headed by its `facts`, such as its author and its day.
pub fn add_post(draft: &mut Draft, facts: &[&str], body: Piece) {
    draft.push(Block::heading(2, &joined(facts)));
    draft.pieces.push(body);
}

pub fn joined(facts: &[&str]) -> String {
    let known: Vec<_> = facts.iter().copied().filter(|fact| !fact.is_empty()).collect();
    one_line(&known.join(", "))
}

/// In ISO 8601, from text or from seconds since 1970.
pub fn date(value: &Value, now: Timestamp) -> Option<String> {
    let written = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    Published::parse(&written, now).map(Published::iso)
}

/// Empty if it is not known.
pub fn day(value: &Value, now: Timestamp) -> String {
    date(value, now).unwrap_or_default().chars().take(10).collect()
}

/// The parts of its path, still percent-encoded, if it is an ordinary address on one of `hosts`.
pub fn path_on<'a>(address: &'a Url, hosts: &[&str]) -> Option<Vec<&'a str>> {
    let host = address.host_str()?;
    let is_on_site = hosts.contains(&host.strip_prefix("www.").unwrap_or(host)) && address.port().is_none();
    is_on_site.then(|| address.path().split('/').filter(|part| !part.is_empty()).collect())
}

pub fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
