//! Serper's API for Google's results. It refuses a bad key with 403, and spent credits with 400.

use bl_request::builder::RequestBuilder;
use bl_request::http::RequestExt;
use bl_request::kind::{KindInfo, Pace};
use bl_types::Outcome::{Auth, Quota};
use bl_types::{Failure, HttpRequest};
use serde_json::json;

use crate::kind::Kind;
use crate::reply::exchange::Exchange;
use crate::reply::reading::Reading;
use crate::reply::service_error::Meanings;
use crate::shared::api::{self, Fields};
use crate::shared::google;

pub struct Serper;

const INFO: KindInfo = KindInfo {
    // Free accounts are refused operators and quotes on a longer page.
    page_size: 10,
    pace: &[Pace::per_second(5)],
    ..KindInfo::keyed("serper", "https://google.serper.dev/search", &["SERPER_API_KEY"])
};

const MEANINGS: Meanings<'_> = &[("not enough credits", Quota), ("unauthorized", Auth)];

const FIELDS: Fields<'_> = Fields::new().link(&["/link"]).title(&["/title"]).snippet(&["/snippet"]).date(&["/date"]);

const BOX_FIELDS: Fields<'_> =
    FIELDS.link(&["/link", "/descriptionLink", "/website"]).snippet(&["/snippet", "/answer", "/description"]);

impl Kind for Serper {
    fn info(&self) -> &KindInfo {
        &INFO
    }

    fn request(&self, builder: &mut RequestBuilder<'_>) -> HttpRequest {
        let filters = google::filters(builder);
        let mut body = json!({"q": builder.query(), "num": builder.count()});
        for (name, value) in filters {
            body[name] = value.into();
        }
        builder.request().header("X-API-KEY", builder.key().unwrap_or_default()).json(body)
    }

    fn read(&self, exchange: &Exchange<'_>) -> Result<Reading, Failure> {
        let body = api::accepted(exchange, MEANINGS)?;
        let reading = match FIELDS.read(exchange, &body, "/organic")? {
            Reading::Nothing => BOX_FIELDS
                .read_boxes(&body, &["/answerBox", "/knowledgeGraph", "/topStories"])
                .unwrap_or(Reading::Nothing),
            rows => rows,
        };
        Ok(api::with_correction(google::with_whole_links(reading), &body, "/searchInformation/showingResultsFor"))
    }
}
