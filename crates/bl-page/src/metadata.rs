//! What a page declares about itself. A date anywhere else, in its text or its code, may be any date.

use bl_text::css;
use bl_text::dates::Published;
use bl_text::html::{self, HtmlPage};
use bl_text::plain::excerpt;
use jiff::Timestamp;
use serde_json::Value;

const MAX_TITLE_CHARS: usize = 300;
const MAX_LINKED_DATA_BYTES: usize = 256 << 10;

#[rustfmt::skip]
const DATE_NAMES: [&str; 12] = [
    "article:published_time", "og:article:published_time", "og:published_time", "datepublished", "pubdate", "publishdate",
    "publish_date", "citation_publication_date", "citation_date", "dc.date.issued", "dcterms.issued", "date",
];

pub struct Metadata {
    pub title: Option<String>,
    pub published_at: Option<String>,
    /// Without its region, as `en`.
    pub language: Option<String>,
    pub is_forum: bool,
}

impl Metadata {
    pub fn of(page: &HtmlPage, now: Timestamp) -> Self {
        let tags: Vec<_> = page.root().select(css!("meta[content]")).collect();
        let meta = |wanted: &str| {
            let is_it = |name: Option<&str>| name.is_some_and(|name| name.eq_ignore_ascii_case(wanted));
            let tag = tags.iter().find(|tag| ["property", "name", "itemprop"].iter().any(|key| is_it(tag.attr(key))));
            tag?.attr("content").map(str::to_owned)
        };
        let data: Vec<String> = page.root().select(css!("script")).map(|script| script.text().collect()).collect();
        let data = data.iter().filter(|text| text.len() <= MAX_LINKED_DATA_BYTES);
        let linked_dates = data.clone().filter_map(|text| date_in(&serde_json::from_str(text).ok()?, 3));
        let marked_date =
            page.find(css!("time[itemprop=datePublished], time[pubdate]")).and_then(|time| time.attr("datetime"));
        let dates = DATE_NAMES.into_iter().filter_map(meta).chain(linked_dates).chain(marked_date.map(str::to_owned));
        let heading = || page.find(css!("h1")).map(|heading| html::text_of(heading, |_| false));
        let titles = [Some(page.title()), meta("og:title"), heading()].into_iter().flatten();
        Self {
            title: titles.map(|title| excerpt(&title, MAX_TITLE_CHARS)).find(|title| !title.is_empty()),
            published_at: { dates }.find_map(|date| Published::parse(&date, now)).map(Published::iso),
            language: page.root().attr("lang").and_then(|tag| tag.get(..2)).map(str::to_ascii_lowercase),
            is_forum: { data }.any(|text| text.contains("\"DiscussionForumPosting\"")),
        }
    }
}

/// The page's own date, and not that of a review or a related article within it.
fn date_in(data: &Value, depth: u8) -> Option<String> {
    let within = |inner| date_in(inner, depth.checked_sub(1)?);
    match data {
        Value::Array(items) => items.iter().find_map(within),
        _ => data["datePublished"].as_str().map(str::to_owned).or_else(|| within(data.get("@graph")?)),
    }
}
