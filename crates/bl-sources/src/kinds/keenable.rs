//! Keenable's API, with a key or public. It refuses a request that does not name its application.

use bl_request::builder::RequestBuilder;
use bl_request::filters::Day;
use bl_request::http::RequestExt;
use bl_request::kind::{Key, KindInfo, Pace};
use bl_text::plain;
use bl_types::{Cause, Failure, HttpRequest};
use serde_json::json;

use crate::kind::Kind;
use crate::reply::exchange::Exchange;
use crate::reply::reading::Reading;
use crate::shared::api::{self, Fields};

pub struct Keenable;

const INFO: KindInfo = KindInfo {
    key: Key::Optional(&["KEENABLE_API_KEY"]),
    pace: &[Pace::per_second(10), Pace::per_hour(1000)],
    ..KindInfo::api("keenable", "https://api.keenable.ai/v1/search/public")
};

const KEYED_ENDPOINT: &str = "https://api.keenable.ai/v1/search";

const FIELDS: Fields<'_> = Fields::new()
    .link(&["/url"])
    .title(&["/title"])
    .snippet(&["/snippet", "/description"])
    .date(&["/published_at"])
    .plain(plain::from_markdown);

impl Kind for Keenable {
    fn info(&self) -> &KindInfo {
        &INFO
    }

    fn request(&self, builder: &mut RequestBuilder<'_>) -> HttpRequest {
        let body = json!({
            "published_after": builder.since().map(|since| Day::of(since).iso()),
            "published_before": builder.until().map(Day::iso),
            "include_domains": builder.sites(50),
            "exclude_domains": builder.excluded_sites(),
            "query": builder.query(),
            "max_results": builder.count(),
        });
        let request = match builder.key() {
            Some(key) => builder.request_to(KEYED_ENDPOINT).header("X-API-Key", key),
            None => builder.request(),
        };
        request.header("X-Keenable-Title", "bl").json(body)
    }

    fn read(&self, exchange: &Exchange<'_>) -> Result<Reading, Failure> {
        let body = api::accepted(exchange, &[]).map_err(|failure| match failure.remote_code.as_deref() {
            // It comes under 429, and is no limit.
            Some("public_domain_requires_api_key") => failure.because(Cause::OneRequest),
            _ => failure,
        })?;
        let mut reading = FIELDS.read(exchange, &body, "/results")?;
        if let Reading::Rows(listing) = &mut reading {
            for row in &mut listing.rows {
                if !self.is_result(&row.link) {
                    row.link.clear();
                }
            }
        }
        Ok(reading)
    }

    /// Its own answer cards are no pages.
    fn is_result(&self, link: &str) -> bool {
        !link.contains("://cards.keenable.ai")
    }
}
