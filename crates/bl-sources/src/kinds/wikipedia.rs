//! Wikipedia's search API, in the edition for the language. Its errors come under HTTP 200.

use bl_request::builder::RequestBuilder;
use bl_request::filters::Lang;
use bl_request::http::RequestExt;
use bl_request::kind::{KindInfo, Pace, QueryLimit};
use bl_request::search::SearchRequest;
use bl_text::plain;
use bl_types::Outcome::RateLimited;
use bl_types::{Failure, HttpRequest};
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};

use crate::kind::Kind;
use crate::reply::exchange::Exchange;
use crate::reply::reading::Reading;
use crate::reply::service_error::Meanings;
use crate::shared::api::{self, Fields};

pub struct Wikipedia;

const INFO: KindInfo = KindInfo {
    query_limit: Some(QueryLimit::Chars(300)),
    pace: &[Pace::per_minute(10)],
    pace_with_contact: Some(&[Pace::per_minute(200)]),
    hints: &[(429, "it allows twenty times more if its table in the configuration has a contact")],
    ..KindInfo::specialist("wikipedia", "https://en.wikipedia.org/w/api.php")
};

const MEANINGS: Meanings<'_> = &[("ratelimited", RateLimited)];

/// Its `timestamp` is the last edit, not a publication date. The link is made from the title.
const FIELDS: Fields<'_> =
    Fields::new().link(&["/title"]).title(&["/title"]).snippet(&["/snippet"]).plain(plain::from_markup);

/// What would end or change the path.
const NOT_IN_PATH: &AsciiSet = &CONTROLS.add(b'%').add(b'?').add(b'#').add(b'"').add(b'\\');

impl Kind for Wikipedia {
    fn info(&self) -> &KindInfo {
        &INFO
    }

    fn request(&self, builder: &mut RequestBuilder<'_>) -> HttpRequest {
        let edition = edition(builder.lang(|lang| Some(lang.clone())).as_ref(), builder.is_chinese()).to_owned();
        builder
            .request_to(&format!("https://{edition}.wikipedia.org/w/api.php"))
            .param("action", "query")
            .param("list", "search")
            .param("srsearch", builder.query())
            .param("srlimit", builder.count())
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
    match lang {
        Some(lang) => &lang.code,
        None if is_chinese => "zh",
        None => "en",
    }
}

fn article(request: &SearchRequest, title: &str) -> String {
    let edition = edition(request.settings.lang.as_ref(), request.is_chinese());
    format!("https://{edition}.wikipedia.org/wiki/{}", utf8_percent_encode(&title.replace(' ', "_"), NOT_IN_PATH))
}
