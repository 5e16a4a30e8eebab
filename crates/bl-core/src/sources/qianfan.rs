//! Baidu's search API on Qianfan (千帆). It cuts a long query without saying so, and sends errors under HTTP 200.

use bl_wire::HttpRequest;
use jiff::Timestamp;
use jiff::tz::Offset;
use serde_json::json;

use super::shared::api::{self, Fields};
use super::{About, Group, Kind, QueryLimit};
use crate::failure::Failure;
use crate::outcome::Outcome::{Auth, Quota, RateLimited};
use crate::parser::complaint::{Complaint, Meanings};
use crate::parser::{Exchange, Reading, text};
use crate::request::filters::Since;
use crate::request::{Ask, RequestExt};

pub struct Qianfan;

const ABOUT: About = About {
    group: Group::Listed,
    query_limit: Some(QueryLimit::Width(72)),
    ..About::keyed(
        "qianfan",
        "https://qianfan.baidubce.com/v2/ai_search/web_search",
        &["QIANFAN_API_KEY", "BAIDU_API_KEY", "APPBUILDER_TOKEN"],
    )
};

const MEANINGS: Meanings<'_> = &[
    ("216003", Auth),
    // These three are the gateway's, which all of Baidu's APIs share: by the day, by the second, and in all.
    ("17", Quota),
    ("18", RateLimited),
    ("19", Quota),
    ("QUOTA_USER_DAILY_FREE", Quota),
    ("BILLING_INSUFFICIENT_BALANCE", Quota),
    ("RATE_LIMIT_SEARCH_QPS", RateLimited),
];

const FIELDS: Fields<'_> = Fields {
    link: &["/url"],
    title: &["/title"],
    snippet: &["/content", "/snippet"],
    date: &["/date"],
    plain: text::from_extract,
};

impl Kind for Qianfan {
    fn about(&self) -> &'static About {
        &ABOUT
    }

    fn request(&self, ask: &mut Ask<'_>) -> HttpRequest {
        let since = ask.since();
        let mut body = json!({
            "messages": [{"role": "user", "content": ask.query()}],
            "search_source": "baidu_search_v2",
            "resource_type_filter": [{"type": "web", "top_k": ask.count()}],
            "search_recency_filter": since.filter(|since| *since != Since::Day).map(Since::name),
            "block_websites": ask.excluded_sites(),
        });
        // It has no name for a day, and ignores a range with one bound.
        if since == Some(Since::Day) {
            let day = |time: Timestamp| Offset::constant(8).to_datetime(time).date().to_string();
            let range = json!({"gte": day(Since::Day.start(ask.now())), "lte": day(ask.now())});
            body["search_filter"]["range"] = json!({"page_time": range});
        }
        if let Some(sites) = ask.sites(100) {
            body["search_filter"]["match"] = json!({"site": sites});
        }
        ask.request().bearer(ask.key()).json(body)
    }

    fn read(&self, exchange: &Exchange<'_>) -> Result<Reading, Failure> {
        let mut body = api::accepted(exchange, MEANINGS)?;
        // Its documentation makes the list optional; an error spells the id `requestId`.
        if body["request_id"].is_string() && body["references"].is_null() && Complaint::of(&body).message.is_none() {
            return Ok(Reading::Nothing);
        }
        let references = body.get_mut("references").and_then(|list| list.as_array_mut()).into_iter().flatten();
        for other in references.filter(|item| item["type"].as_str().is_some_and(|kind| kind != "web")) {
            other.take();
        }
        FIELDS.read(exchange, &body, "/references")
    }
}
