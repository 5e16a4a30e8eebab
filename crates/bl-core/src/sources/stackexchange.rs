//! Stack Overflow's questions, by the Stack Exchange API. Every error, its rate limit too, comes under HTTP 400.

use std::time::Duration;

use bl_wire::HttpRequest;

use super::shared::api::Fields;
use super::{About, Kind, Pace};
use crate::failure::Failure;
use crate::outcome::Outcome::RateLimited;
use crate::parser::complaint::{Complaint, Meanings};
use crate::parser::{Exchange, Reading, text, waits};
use crate::request::{Ask, RequestExt};

pub struct StackExchange;

const ABOUT: About = About {
    pace: &[Pace::per_second(10), Pace::per_day(300)],
    ..About::specialist("stackexchange", "https://api.stackexchange.com/2.3/search/advanced")
};

const MEANINGS: Meanings<'_> = &[("throttle_violation", RateLimited)];

const FIELDS: Fields<'_> = Fields {
    link: &["/link"],
    title: &["/title"],
    snippet: &["/body"],
    date: &["/creation_date"],
    plain: text::from_markup,
};

impl Kind for StackExchange {
    fn about(&self) -> &'static About {
        &ABOUT
    }

    fn request(&self, ask: &mut Ask<'_>) -> HttpRequest {
        ask.request()
            .param("q", ask.query())
            .param("site", "stackoverflow")
            .param("sort", "relevance")
            .param("order", "desc")
            .param("pagesize", ask.count())
            .param("filter", "withbody")
            .optional_param("fromdate", ask.since().map(|since| since.start(ask.now()).as_second()))
    }

    fn read(&self, exchange: &Exchange<'_>) -> Result<Reading, Failure> {
        let body = exchange.json()?;
        if !exchange.reply.is_success() || !body["error_id"].is_null() {
            return Err(Complaint::of(&body).failure(exchange, MEANINGS));
        }
        FIELDS.read(exchange, &body, "/items")
    }

    fn pause(&self, exchange: &Exchange<'_>) -> Option<Duration> {
        waits::seconds(exchange.json().ok()?["backoff"].as_f64()?)
    }
}
