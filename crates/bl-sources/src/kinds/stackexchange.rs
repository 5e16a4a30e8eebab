//! Stack Overflow's questions, by the Stack Exchange API. Every error, its rate limit too, comes under HTTP 400.

use std::time::Duration;

use bl_request::builder::RequestBuilder;
use bl_request::http::RequestExt;
use bl_request::kind::{KindInfo, Pace};
use bl_text::{plain, waits};
use bl_types::Outcome::RateLimited;
use bl_types::{Failure, HttpRequest};

use crate::kind::Kind;
use crate::reply::exchange::Exchange;
use crate::reply::reading::Reading;
use crate::reply::service_error::{Meanings, ServiceError};
use crate::shared::api::Fields;

pub struct StackExchange;

const INFO: KindInfo = KindInfo {
    pace: &[Pace::per_second(10), Pace::per_day(300)],
    ..KindInfo::specialist("stackexchange", "https://api.stackexchange.com/2.3/search/advanced")
};

const MEANINGS: Meanings<'_> = &[("throttle_violation", RateLimited)];

const FIELDS: Fields<'_> = Fields::new()
    .link(&["/link"])
    .title(&["/title"])
    .snippet(&["/body"])
    .date(&["/creation_date"])
    .plain(plain::from_markup);

impl Kind for StackExchange {
    fn info(&self) -> &KindInfo {
        &INFO
    }

    fn request(&self, builder: &mut RequestBuilder<'_>) -> HttpRequest {
        builder
            .request()
            .param("q", builder.query())
            .param("site", "stackoverflow")
            .param("sort", "relevance")
            .param("order", "desc")
            .param("pagesize", builder.count())
            .param("filter", "withbody")
            .optional_param("fromdate", builder.since().map(|since| since.as_second().max(0)))
            .optional_param("todate", builder.until().map(|until| until.end().as_second().max(0)))
    }

    fn read(&self, exchange: &Exchange<'_>) -> Result<Reading, Failure> {
        let body = exchange.json()?;
        if !exchange.reply.is_success() || !body["error_id"].is_null() {
            return Err(ServiceError::of(&body).failure(exchange, MEANINGS));
        }
        FIELDS.read_and(exchange, &body, "/items", |row, question| {
            if let Some(reason) = question["closed_reason"].as_str() {
                row.title += &format!(" [closed: {}]", plain::from_markup(reason));
            }
        })
    }

    fn pause(&self, exchange: &Exchange<'_>) -> Option<Duration> {
        waits::seconds(exchange.json().ok()?["backoff"].as_f64()?)
    }
}
