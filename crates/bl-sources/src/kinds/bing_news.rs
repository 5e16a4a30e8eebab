//! Bing's news feed. In mainland China it has come back empty for every query.

use bl_request::builder::{Operators, RequestBuilder};
use bl_request::http::RequestExt;
use bl_request::kind::KindInfo;
use bl_types::{Failure, HttpRequest};

use crate::kind::Kind;
use crate::reply::exchange::Exchange;
use crate::reply::reading::Reading;
use crate::shared::feed;

pub struct BingNews;

const INFO: KindInfo = KindInfo {
    none_is_reliable: false,
    page_size: 10,
    ..KindInfo::specialist("bing_news", "https://www.bing.com/news/search")
};

impl Kind for BingNews {
    fn info(&self) -> &KindInfo {
        &INFO
    }

    fn request(&self, builder: &mut RequestBuilder<'_>) -> HttpRequest {
        builder.add_site_operators(Operators::Full);
        builder
            .request()
            .header("Accept", feed::ACCEPT)
            .param("q", builder.query())
            .param("format", "rss")
            .optional_param("setlang", builder.lang(|lang| Some(lang.tag())))
            .optional_param("cc", builder.region(|region| Some(region.lower())))
    }

    fn read(&self, exchange: &Exchange<'_>) -> Result<Reading, Failure> {
        feed::read(exchange)
    }
}
