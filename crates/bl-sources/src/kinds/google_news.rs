//! Google News's feed. Its links are Google's own, and hide their targets.

use bl_parser::exchange::Exchange;
use bl_parser::reading::Reading;
use bl_request::builder::{Operators, RequestBuilder};
use bl_request::http::RequestExt;
use bl_request::kind::KindInfo;
use bl_wire::{Failure, HttpRequest};

use crate::kind::Kind;
use crate::shared::feed;

pub struct GoogleNews;

const INFO: KindInfo = KindInfo::specialist("google_news", "https://news.google.com/rss/search");

impl Kind for GoogleNews {
    fn info(&self) -> &KindInfo {
        &INFO
    }

    fn request(&self, builder: &mut RequestBuilder<'_>) -> HttpRequest {
        builder.add_site_operators(Operators::Full);
        builder.add_operators(|builder| match builder.days() {
            // `before` leaves its own day out.
            Some((first, last)) => Some(format!("after:{} before:{}", first.iso(), last.0.tomorrow().ok()?)),
            None => Some(format!("when:{}", builder.period_of(["1d", "7d", "30d", "1y"])?)),
        });
        let (tag, script, default_country) = match builder.lang(|lang| Some(lang.clone())) {
            Some(lang) if lang.traditional_chinese => {
                (lang.tag(), "zh-Hant".into(), lang.country.or(Some("TW".into())))
            }
            _ if builder.is_chinese() => ("zh-CN".into(), "zh-Hans".into(), Some("CN".into())),
            Some(lang) => (lang.tag(), lang.code, lang.country),
            None => ("en-US".into(), "en".into(), None),
        };
        let country =
            builder.region(|region| Some(region.upper().to_owned())).or(default_country).unwrap_or_else(|| "US".into());
        builder
            .request()
            .header("Accept", feed::ACCEPT)
            .param("q", builder.query())
            .param("hl", tag)
            .param("gl", &country)
            .param("ceid", format!("{country}:{script}"))
    }

    fn read(&self, exchange: &Exchange<'_>) -> Result<Reading, Failure> {
        let mut reading = feed::read(exchange)?;
        if let Reading::Rows(listing) = &mut reading {
            // A description only repeats the title and the publisher.
            for row in &mut listing.rows {
                row.snippet.clear();
            }
        }
        Ok(reading)
    }
}
