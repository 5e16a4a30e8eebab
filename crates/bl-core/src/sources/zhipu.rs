//! Zhipu's (智谱) web search API. A spent balance and a rate limit both come under 429.

use bl_wire::HttpRequest;
use serde_json::json;

use super::shared::api::{self, Fields};
use super::{About, Group, Kind, QueryLimit};
use crate::failure::Failure;
use crate::outcome::Outcome::{Auth, Quota, RateLimited, RemoteError};
use crate::parser::complaint::Meanings;
use crate::parser::{Exchange, Reading, text};
use crate::request::{Ask, RequestExt};

pub struct Zhipu;

const ABOUT: About = About {
    group: Group::Listed,
    query_limit: Some(QueryLimit::Chars(70)),
    ..About::keyed(
        "zhipu",
        "https://open.bigmodel.cn/api/paas/v4/web_search",
        &["ZAI_API_KEY", "ZHIPUAI_API_KEY", "ZHIPU_API_KEY"],
    )
};

const MEANINGS: Meanings<'_> = &[
    ("1000", Auth),
    ("1001", Auth),
    ("1003", Auth),
    ("1113", Quota),
    ("1308", Quota),
    ("1309", Quota),
    ("1310", Quota),
    ("1302", RateLimited),
    ("1305", RateLimited),
    ("1701", RateLimited),
    // "The engine gave no valid data" is no evidence that there is none.
    ("1703", RemoteError),
];

const FIELDS: Fields<'_> = Fields {
    link: &["/link"],
    title: &["/title"],
    snippet: &["/content"],
    date: &["/publish_date"],
    plain: text::from_extract,
};

impl Kind for Zhipu {
    fn about(&self) -> &'static About {
        &ABOUT
    }

    fn request(&self, ask: &mut Ask<'_>) -> HttpRequest {
        let body = json!({
            "search_recency_filter": ask.since().map(|since| since.pick(["oneDay", "oneWeek", "oneMonth", "oneYear"])),
            "search_domain_filter": ask.sites(1).map(|sites| sites.concat()),
            "search_query": ask.query(),
            "count": ask.count(),
            "search_engine": "search_std",
            // With this on, it may decide not to search.
            "search_intent": false,
        });
        ask.request().bearer(ask.key()).json(body)
    }

    fn read(&self, exchange: &Exchange<'_>) -> Result<Reading, Failure> {
        FIELDS.read(exchange, &api::accepted(exchange, MEANINGS)?, "/search_result")
    }
}
