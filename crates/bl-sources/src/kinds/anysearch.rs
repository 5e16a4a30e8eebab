//! AnySearch's anonymous API. Its quota error can carry the password and key of an account made for the caller.

use bl_request::builder::RequestBuilder;
use bl_request::http::RequestExt;
use bl_request::kind::KindInfo;
use bl_text::dates::Published;
use bl_text::plain;
use bl_types::{Failure, HttpRequest, Outcome};
use serde_json::json;

use crate::kind::Kind;
use crate::reply::exchange::Exchange;
use crate::reply::reading::Reading;
use crate::reply::service_error::Meanings;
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

const DATE_LABEL: &str = "date: ";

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
        let mut body = exchange.json()?;
        // `code` says only that it failed.
        if body["error_code"].as_str().is_some_and(|cause| !cause.is_empty()) {
            body["code"] = body["error_code"].clone();
        }
        let body = api::unless_refused(exchange, body, MEANINGS)?;
        api::require_code(exchange, &body, "/code", "0", MEANINGS)?;
        FIELDS.read_and(exchange, &body, "/data/results", |row, item| {
            let Some(date) = item["content"].as_str().and_then(|content| final_date(exchange, content)) else { return };
            row.date = date.to_owned();
            if let Some(text) = row.snippet.trim_end().strip_suffix(&format!("{DATE_LABEL}{date}")) {
                row.snippet = text.to_owned();
            }
        })
    }
}

/// A text may end in `date: Jan 13, 2025`, or in a vague `date: 1 year ago`. A "release date:" is the page's own text.
fn final_date<'a>(exchange: &Exchange<'_>, text: &'a str) -> Option<&'a str> {
    let (before, date) = text.trim_end().rsplit_once(DATE_LABEL)?;
    let is_date = Published::parse(date, exchange.now).is_some() || date.ends_with(" ago") && date.len() < 20;
    let continues_word = before.ends_with(char::is_alphanumeric);
    let is_named = ["release ", "due ", "expiry ", "expiration ", "end ", "start ", "birth "]
        .iter()
        .any(|name| before.to_lowercase().ends_with(name));
    (is_date && !continues_word && !is_named).then_some(date)
}
