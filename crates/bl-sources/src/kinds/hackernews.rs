//! Hacker News's stories, by Algolia's API. Every word must match.

use bl_request::builder::RequestBuilder;
use bl_request::http::RequestExt;
use bl_request::kind::{KindInfo, Pace};
use bl_text::links::percent_encode;
use bl_text::plain;
use bl_types::{Failure, HttpRequest};

use crate::kind::Kind;
use crate::reply::exchange::Exchange;
use crate::reply::reading::Reading;
use crate::reply::service_error::scalar;
use crate::shared::api::{self, Fields};

pub struct HackerNewsSearch;

const INFO: KindInfo = KindInfo {
    pace: &[Pace::per_hour(10_000)],
    ..KindInfo::specialist("hackernews", "https://hn.algolia.com/api/v1/search")
};

/// The date is the story's, which is later than that of a page it links to.
const FIELDS: Fields<'_> = Fields::new()
    .link(&["/url"])
    .title(&["/title"])
    .snippet(&["/story_text"])
    .date(&["/created_at", "/created_at_i"])
    .plain(plain::from_markup);

impl Kind for HackerNewsSearch {
    fn info(&self) -> &KindInfo {
        &INFO
    }

    fn request(&self, builder: &mut RequestBuilder<'_>) -> HttpRequest {
        let mut times = Vec::new();
        if let Some(since) = builder.since() {
            times.push(format!("created_at_i>={}", since.as_second()));
        }
        if let Some(until) = builder.until() {
            times.push(format!("created_at_i<={}", until.end().as_second()));
        }
        builder
            .request()
            .param("query", builder.query())
            .param("tags", "story")
            .param("hitsPerPage", builder.count())
            .optional_param("numericFilters", (!times.is_empty()).then(|| times.join(",")))
    }

    fn read(&self, exchange: &Exchange<'_>) -> Result<Reading, Failure> {
        let body = api::accepted(exchange, &[])?;
        let reading = FIELDS.read_and(exchange, &body, "/hits", |row, hit| {
            let Some(id) = scalar(&hit["objectID"]) else { return };
            let thread = format!("https://news.ycombinator.com/item?id={}", percent_encode(&id));
            if row.link.is_empty() {
                row.link = thread;
            } else if row.snippet.is_empty() {
                let comments = scalar(&hit["num_comments"]).map(|count| format!(", in {count} comments"));
                row.snippet = format!("Discussed at {thread}{}", comments.unwrap_or_default());
            }
        })?;
        api::with_total(reading, &body, "/nbHits")
    }
}
