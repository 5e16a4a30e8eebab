//! Zhipu's (智谱) web search API. A spent balance and a rate limit both come under 429.

use bl_request::builder::RequestBuilder;
use bl_request::http::RequestExt;
use bl_request::kind::{Group, KindInfo, QueryLimit};
use bl_text::plain;
use bl_types::Outcome::{Auth, Quota, RateLimited, RemoteError};
use bl_types::{Failure, HttpRequest};
use serde_json::json;

use crate::kind::Kind;
use crate::reply::exchange::Exchange;
use crate::reply::reading::Reading;
use crate::reply::service_error::Meanings;
use crate::shared::api::{self, Fields};

pub struct Zhipu;

const INFO: KindInfo = KindInfo {
    group: Group::Listed,
    query_limit: Some(QueryLimit::Chars(70)),
    ..KindInfo::keyed(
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

const FIELDS: Fields<'_> = Fields::new()
    .link(&["/link"])
    .title(&["/title"])
    .snippet(&["/content"])
    .date(&["/publish_date"])
    .plain(plain::from_extract);

impl Kind for Zhipu {
    fn info(&self) -> &KindInfo {
        &INFO
    }

    fn request(&self, builder: &mut RequestBuilder<'_>) -> HttpRequest {
        let body = json!({
            "search_recency_filter": builder.period_of(["oneDay", "oneWeek", "oneMonth", "oneYear"]),
            "search_domain_filter": builder.sites(1).map(|sites| sites.concat()),
            "search_query": builder.query(),
            "count": builder.count(),
            "search_engine": "search_std",
            // With this on, it may decide not to search.
            "search_intent": false,
        });
        builder.request().bearer(builder.key()).json(body)
    }

    fn read(&self, exchange: &Exchange<'_>) -> Result<Reading, Failure> {
        FIELDS.read(exchange, &api::accepted(exchange, MEANINGS)?, "/search_result")
    }
}
