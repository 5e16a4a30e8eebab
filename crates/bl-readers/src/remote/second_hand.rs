//! What the remote readers that answer in Markdown share.

use bl_document::{About, Draft, Piece};
use jiff::Timestamp;
use serde_json::Value;
use url::Url;

use crate::posts;
use crate::reader::ReaderText;

/// A fragment never reaches a site, so a service is not told of it either.
pub fn without_fragment(address: &Url) -> &str {
    &address[..url::Position::AfterQuery]
}

/// `page` may have a `title` and a `url`.
pub fn finding(markdown: &str, page: &Value, published: &Value, now: Timestamp) -> ReaderText {
    let about = About {
        title: page["title"].as_str().filter(|title| !title.is_empty()).map(str::to_owned),
        published_at: posts::date(published, now),
        ..About::default()
    };
    let draft = Draft { about, pieces: vec![Piece::Markdown(markdown.to_owned())], ..Draft::default() };
    let final_url = page["url"].as_str().and_then(|url| Url::parse(url).ok());
    ReaderText { draft, final_url: final_url.filter(|url| url.scheme().starts_with("http")), ..ReaderText::default() }
}
