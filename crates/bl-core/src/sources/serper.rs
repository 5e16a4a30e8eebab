//! Serper's API for Google's results. It refuses a bad key with 403, and spent credits with 400.

use bl_wire::HttpRequest;
use serde_json::json;

use super::shared::api::{self, Fields};
use super::shared::google;
use super::{About, Kind, Pace};
use crate::failure::Failure;
use crate::outcome::Outcome::{Auth, Quota};
use crate::parser::complaint::Meanings;
use crate::parser::{Exchange, Reading};
use crate::request::{Ask, RequestExt};

pub struct Serper;

const ABOUT: About = About {
    // Free accounts are refused operators and quotes on a longer page.
    page_size: 10,
    pace: &[Pace::per_second(5)],
    ..About::keyed("serper", "https://google.serper.dev/search", &["SERPER_API_KEY"])
};

const MEANINGS: Meanings<'_> = &[("not enough credits", Quota), ("unauthorized", Auth)];

const FIELDS: Fields<'_> =
    Fields { link: &["/link"], title: &["/title"], snippet: &["/snippet"], date: &["/date"], plain: str::to_owned };

const BOX_FIELDS: Fields<'_> = Fields {
    link: &["/link", "/descriptionLink", "/website"],
    snippet: &["/snippet", "/answer", "/description"],
    ..FIELDS
};

impl Kind for Serper {
    fn about(&self) -> &'static About {
        &ABOUT
    }

    fn request(&self, ask: &mut Ask<'_>) -> HttpRequest {
        let filters = google::filters(ask);
        let mut body = json!({"q": ask.query(), "num": ask.count()});
        filters.into_iter().for_each(|(name, value)| body[name] = value.into());
        ask.request().header("X-API-KEY", ask.key().unwrap_or_default()).json(body)
    }

    fn read(&self, exchange: &Exchange<'_>) -> Result<Reading, Failure> {
        let body = api::accepted(exchange, MEANINGS)?;
        let reading = match FIELDS.read(exchange, &body, "/organic")? {
            Reading::Nothing => BOX_FIELDS
                .read_boxes(&body, &["/answerBox", "/knowledgeGraph", "/topStories"])
                .unwrap_or(Reading::Nothing),
            rows => rows,
        };
        Ok(api::with_correction(reading, &body, "/searchInformation/showingResultsFor"))
    }
}
