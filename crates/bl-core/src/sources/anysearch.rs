//! AnySearch's anonymous API. Its quota error can carry the password and key of an account made for the caller.

use bl_wire::HttpRequest;
use serde_json::json;

use super::shared::api::{self, Fields};
use super::{About, Kind};
use crate::failure::Failure;
use crate::outcome::Outcome;
use crate::parser::complaint::Meanings;
use crate::parser::{Exchange, Reading, text};
use crate::request::{Ask, RequestExt};

pub struct AnySearch;

const ABOUT: About = About {
    errors_hold_secrets: true,
    page_size: 10,
    ..About::api("anysearch", "https://api.anysearch.com/v1/search")
};

const MEANINGS: Meanings<'_> = &[("quota_exhausted", Outcome::Quota), ("rate_limit_exceeded", Outcome::RateLimited)];

const FIELDS: Fields<'_> = Fields {
    link: &["/url"],
    title: &["/title"],
    snippet: &["/snippet", "/content"],
    date: &[],
    plain: text::from_markdown,
};

impl Kind for AnySearch {
    fn about(&self) -> &'static About {
        &ABOUT
    }

    fn request(&self, ask: &mut Ask<'_>) -> HttpRequest {
        let language = ask.lang(|lang| Some(if lang.is_chinese() { lang.tag() } else { lang.code.clone() }));
        // It knows two zones, so of all regions it can apply only China.
        let zone = ask.region(|region| (region.upper() == "CN").then_some("cn"));
        ask.request()
            .json(json!({"query": ask.query(), "max_results": ask.count(), "language": language, "zone": zone}))
    }

    fn read(&self, exchange: &Exchange<'_>) -> Result<Reading, Failure> {
        let body = api::accepted(exchange, MEANINGS)?;
        api::require_code(exchange, &body, "/code", "0", MEANINGS)?;
        FIELDS.read(exchange, &body, "/data/results")
    }
}
