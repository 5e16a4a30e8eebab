//! SerpApi's API for Google's results. The key travels in the URL, and "none" comes as an error.

use bl_wire::HttpRequest;
use serde_json::Value;

use super::shared::api::{self, Fields};
use super::shared::google;
use super::{About, Kind};
use crate::failure::Failure;
use crate::outcome::Outcome::Quota;
use crate::parser::complaint::Meanings;
use crate::parser::{Exchange, Reading};
use crate::request::{Ask, RequestExt};

pub struct SerpApi;

const ABOUT: About = About {
    page_size: 10,
    ..About::keyed("serpapi", "https://serpapi.com/search", &["SERPAPI_KEY", "SERPAPI_API_KEY"])
};

const MEANINGS: Meanings<'_> = &[("run out of searches", Quota)];

const FIELDS: Fields<'_> =
    Fields { link: &["/link"], title: &["/title"], snippet: &["/snippet"], date: &["/date"], plain: str::to_owned };

impl Kind for SerpApi {
    fn about(&self) -> &'static About {
        &ABOUT
    }

    fn request(&self, ask: &mut Ask<'_>) -> HttpRequest {
        let filters = google::filters(ask);
        let request =
            ask.request().param("engine", "google").param("q", ask.query()).optional_param("api_key", ask.key());
        filters.into_iter().fold(request, |request, (name, value)| request.optional_param(name, value))
    }

    fn read(&self, exchange: &Exchange<'_>) -> Result<Reading, Failure> {
        if let Some(mut body) = exchange.json().ok().filter(says_none) {
            body["error"].take();
            return api::nothing(exchange, &body);
        }
        let body = api::accepted(exchange, MEANINGS)?;
        api::require_code(exchange, &body, "/search_metadata/status", "Success", MEANINGS)?;
        let reading = FIELDS.read(exchange, &body, "/organic_results")?;
        Ok(api::with_correction(reading, &body, "/search_information/showing_results_for"))
    }
}

fn says_none(body: &Value) -> bool {
    let lower = |value: &Value| value.as_str().map(str::to_lowercase);
    let is_empty = match lower(&body["error"]) {
        Some(error) => error.contains("hasn't returned any results"),
        None => lower(&body["search_information"]["organic_results_state"]).as_deref() == Some("fully empty"),
    };
    is_empty && body["search_metadata"]["status"] == "Success" && body["organic_results"][0].is_null()
}
