//! Bing's news feed. In mainland China it has come back empty for every query.

use bl_wire::HttpRequest;

use super::shared::feed;
use super::{About, Kind};
use crate::failure::Failure;
use crate::parser::{Exchange, Reading};
use crate::request::{Ask, Operators, RequestExt};

pub struct BingNews;

const ABOUT: About = About {
    none_is_reliable: false,
    page_size: 10,
    ..About::specialist("bing_news", "https://www.bing.com/news/search")
};

impl Kind for BingNews {
    fn about(&self) -> &'static About {
        &ABOUT
    }

    fn request(&self, ask: &mut Ask<'_>) -> HttpRequest {
        ask.add_site_operators(Operators::Full);
        ask.request()
            .header("Accept", feed::ACCEPT)
            .param("q", ask.query())
            .param("format", "rss")
            .optional_param("setlang", ask.lang(|lang| Some(lang.tag())))
            .optional_param("cc", ask.region(|region| Some(region.lower())))
    }

    fn read(&self, exchange: &Exchange<'_>) -> Result<Reading, Failure> {
        feed::read(exchange)
    }
}
