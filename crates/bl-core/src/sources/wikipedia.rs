//! Wikipedia's search API, in the edition for the language. Its errors come under HTTP 200.

use bl_wire::HttpRequest;
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};

use super::shared::api::{self, Fields};
use super::{About, Kind, Pace, QueryLimit};
use crate::failure::Failure;
use crate::outcome::Outcome::RateLimited;
use crate::parser::complaint::Meanings;
use crate::parser::{Exchange, Reading, text};
use crate::request::filters::Lang;
use crate::request::{Ask, RequestExt, SearchRequest};

pub struct Wikipedia;

const ABOUT: About = About {
    query_limit: Some(QueryLimit::Chars(300)),
    // Its limit for a client that gives no contact address.
    pace: &[Pace::per_minute(10)],
    ..About::specialist("wikipedia", "https://en.wikipedia.org/w/api.php")
};

const MEANINGS: Meanings<'_> = &[("ratelimited", RateLimited)];

/// Its `timestamp` is the last edit, not a publication date. The link is made from the title.
const FIELDS: Fields<'_> =
    Fields { link: &["/title"], title: &["/title"], snippet: &["/snippet"], date: &[], plain: text::from_markup };

/// What would end or change the path.
const NOT_IN_PATH: &AsciiSet = &CONTROLS.add(b'%').add(b'?').add(b'#').add(b'"').add(b'\\');

impl Kind for Wikipedia {
    fn about(&self) -> &'static About {
        &ABOUT
    }

    fn request(&self, ask: &mut Ask<'_>) -> HttpRequest {
        let edition = edition(ask.lang(|lang| Some(lang.clone())).as_ref(), ask.is_chinese()).to_owned();
        ask.request_to(&format!("https://{edition}.wikipedia.org/w/api.php"))
            .param("action", "query")
            .param("list", "search")
            .param("srsearch", ask.query())
            .param("srlimit", ask.count())
            .param("format", "json")
            .param("formatversion", 2)
    }

    fn read(&self, exchange: &Exchange<'_>) -> Result<Reading, Failure> {
        let body = api::accepted(exchange, MEANINGS)?;
        let mut reading = FIELDS.read(exchange, &body, "/query/search")?;
        if let Reading::Rows(listing) = &mut reading {
            for row in listing.rows.iter_mut().filter(|row| !row.link.is_empty()) {
                row.link = article(exchange.request, &row.link);
            }
        }
        api::with_total(reading, &body, "/query/searchinfo/totalhits")
    }
}

fn edition(lang: Option<&Lang>, is_chinese: bool) -> &str {
    lang.map_or(if is_chinese { "zh" } else { "en" }, |lang| &lang.code)
}

fn article(request: &SearchRequest, title: &str) -> String {
    let edition = edition(request.settings.lang.as_ref(), request.is_chinese());
    format!("https://{edition}.wikipedia.org/wiki/{}", utf8_percent_encode(&title.replace(' ', "_"), NOT_IN_PATH))
}
