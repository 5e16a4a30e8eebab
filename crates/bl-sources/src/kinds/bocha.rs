//! Bocha's (博查) API. Its code is a number with results, and a string with an error.

use bl_request::builder::RequestBuilder;
use bl_request::http::RequestExt;
use bl_request::kind::KindInfo;
use bl_text::plain;
use bl_types::Outcome::{Auth, Quota, RateLimited};
use bl_types::{Failure, HttpRequest};
use serde_json::json;

use crate::infer::json::nothing_unless_moved;
use crate::kind::Kind;
use crate::reply::exchange::Exchange;
use crate::reply::reading::Reading;
use crate::reply::service_error::Meanings;
use crate::shared::api::{self, Fields};

pub struct Bocha;

const INFO: KindInfo = KindInfo::keyed("bocha", "https://api.bocha.cn/v1/web-search", &["BOCHA_API_KEY"]);

const MEANINGS: Meanings<'_> = &[("enough money", Quota), ("request limit", RateLimited), ("无接口调用权限", Auth)];

/// `dateLastCrawled` is Beijing time mislabelled as UTC, and no publication date either.
const FIELDS: Fields<'_> = Fields::new()
    .link(&["/url"])
    .title(&["/name"])
    .snippet(&["/summary", "/snippet"])
    .date(&["/datePublished"])
    .plain(plain::from_extract);

impl Kind for Bocha {
    fn info(&self) -> &KindInfo {
        &INFO
    }

    fn request(&self, builder: &mut RequestBuilder<'_>) -> HttpRequest {
        let freshness = match builder.days() {
            Some((first, last)) => Some(format!("{}..{}", first.iso(), last.iso())),
            None => builder.period_of(["oneDay", "oneWeek", "oneMonth", "oneYear"]).map(str::to_owned),
        };
        let body = json!({
            "freshness": freshness,
            "include": builder.sites(100).map(|sites| sites.join("|")),
            "exclude": builder.excluded_sites().map(|sites| sites.join("|")),
            "query": builder.query(),
            "count": builder.count(),
            "summary": true,
        });
        builder.request().bearer(builder.key()).json(body)
    }

    fn read(&self, exchange: &Exchange<'_>) -> Result<Reading, Failure> {
        let body = api::accepted(exchange, MEANINGS)?;
        api::require_code(exchange, &body, "/code", "200", MEANINGS)?;
        if body["data"].is_object() && body["data"]["webPages"].is_null() {
            return nothing_unless_moved(exchange, &body);
        }
        FIELDS.read(exchange, &body, "/data/webPages/value")
    }
}
