//! Bocha's (博查) API. Its code is a number with results, and a string with an error.

use bl_wire::HttpRequest;
use serde_json::json;

use super::shared::api::{self, Fields};
use super::{About, Kind};
use crate::failure::Failure;
use crate::outcome::Outcome::{Auth, Quota, RateLimited};
use crate::parser::complaint::Meanings;
use crate::parser::{Exchange, Reading, text};
use crate::request::{Ask, RequestExt};

pub struct Bocha;

const ABOUT: About = About::keyed("bocha", "https://api.bocha.cn/v1/web-search", &["BOCHA_API_KEY"]);

const MEANINGS: Meanings<'_> = &[("enough money", Quota), ("request limit", RateLimited), ("无接口调用权限", Auth)];

/// `dateLastCrawled` is Beijing time mislabelled as UTC, and no publication date either.
const FIELDS: Fields<'_> = Fields {
    link: &["/url"],
    title: &["/name"],
    snippet: &["/summary", "/snippet"],
    date: &["/datePublished"],
    plain: text::from_extract,
};

impl Kind for Bocha {
    fn about(&self) -> &'static About {
        &ABOUT
    }

    fn request(&self, ask: &mut Ask<'_>) -> HttpRequest {
        let body = json!({
            "freshness": ask.since().map(|since| since.pick(["oneDay", "oneWeek", "oneMonth", "oneYear"])),
            "include": ask.sites(100).map(|sites| sites.join("|")),
            "exclude": ask.excluded_sites().map(|sites| sites.join("|")),
            "query": ask.query(),
            "count": ask.count(),
            "summary": true,
        });
        ask.request().bearer(ask.key()).json(body)
    }

    fn read(&self, exchange: &Exchange<'_>) -> Result<Reading, Failure> {
        let body = api::accepted(exchange, MEANINGS)?;
        api::require_code(exchange, &body, "/code", "200", MEANINGS)?;
        if body["data"].is_object() && body["data"]["webPages"].is_null() {
            return api::nothing(exchange, &body);
        }
        FIELDS.read(exchange, &body, "/data/webPages/value")
    }
}
