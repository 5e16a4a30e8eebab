//! Keenable's public API. It refuses a request that does not name its application.

use bl_wire::HttpRequest;
use serde_json::json;

use super::shared::api::{self, Fields};
use super::{About, Kind, Pace};
use crate::failure::Failure;
use crate::parser::{Exchange, Reading, text};
use crate::request::{Ask, RequestExt};

pub struct Keenable;

const ABOUT: About = About {
    pace: &[Pace::per_second(10), Pace::per_hour(1000)],
    ..About::api("keenable", "https://api.keenable.ai/v1/search/public")
};

const FIELDS: Fields<'_> = Fields {
    link: &["/url"],
    title: &["/title"],
    snippet: &["/snippet", "/description"],
    date: &["/published_at"],
    plain: text::from_markdown,
};

impl Kind for Keenable {
    fn about(&self) -> &'static About {
        &ABOUT
    }

    fn request(&self, ask: &mut Ask<'_>) -> HttpRequest {
        let after = ask.since().map(|since| since.start(ask.now()).strftime("%F").to_string());
        let body = json!({"query": ask.query(), "max_results": ask.count(), "published_after": after});
        ask.request().header("X-Keenable-Title", "bl").json(body)
    }

    fn read(&self, exchange: &Exchange<'_>) -> Result<Reading, Failure> {
        let body = api::accepted(exchange, &[]).map_err(|failure| Failure {
            // It comes under 429, and is no limit.
            concerns_one_request: failure.remote_code.as_deref() == Some("public_domain_requires_api_key"),
            ..failure
        })?;
        let mut reading = FIELDS.read(exchange, &body, "/results")?;
        if let Reading::Rows(listing) = &mut reading {
            // Its own answer cards are no pages.
            listing
                .rows
                .iter_mut()
                .filter(|row| row.link.contains("://cards.keenable.ai"))
                .for_each(|row| row.link.clear());
        }
        Ok(reading)
    }
}
