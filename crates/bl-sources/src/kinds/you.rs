//! You.com's free MCP server, which allows about 100 searches a day.

use bl_parser::exchange::Exchange;
use bl_parser::reading::Reading;
use bl_parser::service_error::Meanings;
use bl_request::builder::RequestBuilder;
use bl_request::kind::{KindInfo, Pace};
use bl_text::plain;
use bl_wire::{Failure, HttpRequest, Outcome};
use serde_json::json;

use crate::kind::Kind;
use crate::shared::api::Fields;
use crate::shared::mcp;

pub struct You;

const INFO: KindInfo = KindInfo {
    page_size: 20,
    pace: &[Pace::per_day(100)],
    limit_lasts: true,
    ..KindInfo::api("you", "https://api.you.com/mcp?profile=free")
};

const MEANINGS: Meanings<'_> = &[("daily limit", Outcome::Quota), ("free tier limit", Outcome::Quota)];

const FIELDS: Fields<'_> = Fields::new()
    .link(&["/url"])
    .title(&["/title"])
    .snippet(&["/snippets", "/description"])
    .date(&["/page_age"])
    .plain(plain::from_markup);

impl Kind for You {
    fn info(&self) -> &KindInfo {
        &INFO
    }

    fn request(&self, builder: &mut RequestBuilder<'_>) -> HttpRequest {
        let freshness = builder.period(|period| period.pick([Some("day"), Some("week"), Some("month"), None]));
        let arguments = json!({"query": builder.query(), "count": builder.count(), "freshness": freshness});
        mcp::call(builder.request(), "you-search", arguments)
    }

    fn read(&self, exchange: &Exchange<'_>) -> Result<Reading, Failure> {
        mcp::read(exchange, MEANINGS, |result| {
            let payload = mcp::payload(exchange, result, MEANINGS)?;
            if payload["results"]["web"][0].is_null()
                && let Some(news) = FIELDS.read_boxes(&payload, &["/results/news"])
            {
                return Ok(news);
            }
            FIELDS.read(exchange, &payload, "/results/web")
        })
    }
}
