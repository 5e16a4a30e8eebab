//! What a page declares about itself. A date anywhere else, in its text or its code, may be any date.

use bl_text::css;
use bl_text::dates::Published;
use bl_text::html::{self, HtmlPage};
use bl_text::plain::excerpt;
use jiff::Timestamp;
use scraper::ElementRef;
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
        let linked_data = linked_data(page);
        Self {
            title: title(page, &tags),
            published_at: published(page, &tags, &linked_data, now).map(Published::iso),
            language: page.root().attr("lang").and_then(|tag| tag.get(..2)).map(str::to_ascii_lowercase),
            is_forum: linked_data.iter().any(|text| text.contains("\"DiscussionForumPosting\"")),
        }
    }
}

/// The page's JSON-LD, which is the only script whose text the tree keeps.
fn linked_data(page: &HtmlPage) -> Vec<String> {
    let texts = page.root().select(css!("script")).map(|script| script.text().collect::<String>());
    texts.filter(|text| text.len() <= MAX_LINKED_DATA_BYTES).collect()
}

fn meta_content(tags: &[ElementRef<'_>], wanted: &str) -> Option<String> {
    for tag in tags {
        let mut names = ["property", "name", "itemprop"].into_iter().filter_map(|key| tag.attr(key));
        if names.any(|name| name.eq_ignore_ascii_case(wanted)) {
            return tag.attr("content").map(str::to_owned);
        }
    }
    None
}

fn title(page: &HtmlPage, tags: &[ElementRef<'_>]) -> Option<String> {
    let heading = page.find(css!("h1")).map(|heading| html::text_of(heading, |_| false));
    let titles = [Some(page.title()), meta_content(tags, "og:title"), heading].into_iter().flatten();
    titles.map(|title| excerpt(&title, MAX_TITLE_CHARS)).find(|title| !title.is_empty())
}

fn published(page: &HtmlPage, tags: &[ElementRef<'_>], linked_data: &[String], now: Timestamp) -> Option<Published> {
    for name in DATE_NAMES {
        if let Some(date) = meta_content(tags, name)
            && let Some(published) = Published::parse(&date, now)
        {
            return Some(published);
        }
    }
    for text in linked_data {
        if let Ok(data) = serde_json::from_str(text)
            && let Some(date) = date_in(&data, 3)
            && let Some(published) = Published::parse(&date, now)
        {
            return Some(published);
        }
    }
    let time = page.find(css!("time[itemprop=datePublished], time[pubdate]"))?;
    Published::parse(time.attr("datetime")?, now)
}

/// The page's own date, and not that of a review or a related article within it.
fn date_in(data: &Value, depth: u8) -> Option<String> {
    let within = |inner| date_in(inner, depth.checked_sub(1)?);
    match data {
        Value::Array(items) => items.iter().find_map(within),
        _ => data["datePublished"].as_str().map(str::to_owned).or_else(|| within(data.get("@graph")?)),
    }
}
