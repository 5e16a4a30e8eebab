//! AnySearch's anonymous API. Its quota error can carry the password and key of an account made for the caller.

use bl_parser::exchange::Exchange;
use bl_parser::reading::Reading;
use bl_parser::service_error::Meanings;
use bl_request::builder::RequestBuilder;
use bl_request::http::RequestExt;
use bl_request::kind::KindInfo;
use bl_text::plain;
use bl_wire::{Failure, HttpRequest, Outcome};
use serde_json::json;

use crate::kind::Kind;
use crate::shared::api::{self, Fields};

pub struct AnySearch;

const INFO: KindInfo = KindInfo {
    errors_hold_secrets: true,
    page_size: 10,
    ..KindInfo::api("anysearch", "https://api.anysearch.com/v1/search")
};

const MEANINGS: Meanings<'_> = &[("quota_exhausted", Outcome::Quota), ("rate_limit_exceeded", Outcome::RateLimited)];

const FIELDS: Fields<'_> =
    Fields::new().link(&["/url"]).title(&["/title"]).snippet(&["/snippet", "/content"]).plain(plain::from_markdown);

impl Kind for AnySearch {
    fn info(&self) -> &KindInfo {
        &INFO
    }

    fn request(&self, builder: &mut RequestBuilder<'_>) -> HttpRequest {
        let language = builder.lang(|lang| Some(if lang.is_chinese() { lang.tag() } else { lang.code.clone() }));
        // It knows two zones, so of all regions it can apply only China.
        let zone = builder.region(|region| (region.upper() == "CN").then_some("cn"));
        builder
            .request()
            .json(json!({"query": builder.query(), "max_results": builder.count(), "language": language, "zone": zone}))
    }

    fn read(&self, exchange: &Exchange<'_>) -> Result<Reading, Failure> {
        let body = api::accepted(exchange, MEANINGS)?;
        api::require_code(exchange, &body, "/code", "0", MEANINGS)?;
        FIELDS.read(exchange, &body, "/data/results")
    }
}
