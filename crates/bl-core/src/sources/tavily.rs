//! Tavily's API: with a key, or in its keyless mode, which has a daily cap.

use bl_wire::HttpRequest;
use serde_json::json;

use super::shared::api::{self, Fields};
use super::{About, Key, Kind, QueryLimit};
use crate::failure::Failure;
use crate::outcome::Outcome;
use crate::parser::complaint::Meanings;
use crate::parser::{Exchange, Reading, text};
use crate::request::{Ask, RequestExt};

pub struct Tavily;

pub const ABOUT: About = About {
    key: Key::Optional(&["TAVILY_API_KEY"]),
    query_limit: Some(QueryLimit::Chars(400)),
    page_size: 20,
    ..About::api("tavily", "https://api.tavily.com/search")
};

const MEANINGS: Meanings<'_> = &[("cap_reached", Outcome::Quota)];

const FIELDS: Fields<'_> = Fields {
    link: &["/url"],
    title: &["/title"],
    snippet: &["/content"],
    date: &["/published_date"],
    plain: text::from_markdown,
};

impl Kind for Tavily {
    fn about(&self) -> &'static About {
        &ABOUT
    }

    fn request(&self, ask: &mut Ask<'_>) -> HttpRequest {
        let body = json!({
            "time_range": ask.since().map(|since| since.name()),
            "include_domains": ask.sites(300),
            "exclude_domains": ask.excluded_sites(),
            // Its spelling of Chinese is not known, and a wrong one would fail the search.
            "language": ask.lang(|lang| (!lang.is_chinese()).then(|| lang.code.clone())),
            "country": ask.region(|region| country(region.upper())),
            "query": ask.query(),
            "max_results": ask.count(),
        });
        match ask.key() {
            None => ask.request().header("X-Tavily-Access-Mode", "keyless").json(body),
            key => ask.request().bearer(key).json(body),
        }
    }

    fn read(&self, exchange: &Exchange<'_>) -> Result<Reading, Failure> {
        let body = api::accepted(exchange, MEANINGS).map_err(|failure| {
            // Its own statuses, for a spent plan and a spent pay-as-you-go cap.
            let outcome = if matches!(exchange.reply.status, 432 | 433) { Outcome::Quota } else { failure.outcome };
            Failure { outcome, ..failure }
        })?;
        FIELDS.read(exchange, &body, "/results")
    }
}

/// It takes a country's name, from a closed list.
fn country(code: &str) -> Option<&'static str> {
    const NAMES: &str = "AU australia,BR brazil,CA canada,CN china,DE germany,ES spain,FR france,GB united kingdom,\
        ID indonesia,IN india,IT italy,JP japan,KR south korea,MX mexico,MY malaysia,NL netherlands,NZ new zealand,\
        RU russia,SG singapore,TH thailand,TW taiwan,US united states,VN vietnam";
    NAMES.split(',').find_map(|entry| entry.strip_prefix(code)?.strip_prefix(' '))
}
