//! Google News's feed. Its links are Google's own, and hide their targets.

use bl_wire::HttpRequest;

use super::shared::feed;
use super::{About, Kind};
use crate::failure::Failure;
use crate::parser::{Exchange, Reading};
use crate::request::{Ask, Operators, RequestExt};

pub struct GoogleNews;

const ABOUT: About = About::specialist("google_news", "https://news.google.com/rss/search");

impl Kind for GoogleNews {
    fn about(&self) -> &'static About {
        &ABOUT
    }

    fn request(&self, ask: &mut Ask<'_>) -> HttpRequest {
        ask.add_site_operators(Operators::Full);
        ask.add_since_operator(|since| format!("when:{}", since.pick(["1d", "7d", "30d", "1y"])));
        let (tag, script, home) = match ask.lang(|lang| Some(lang.clone())) {
            Some(lang) if lang.traditional_chinese => {
                (lang.tag(), "zh-Hant".into(), lang.country.or(Some("TW".into())))
            }
            _ if ask.is_chinese() => ("zh-CN".into(), "zh-Hans".into(), Some("CN".into())),
            Some(lang) => (lang.tag(), lang.code, lang.country),
            None => ("en-US".into(), "en".into(), None),
        };
        let country = ask.region(|region| Some(region.upper().to_owned())).or(home).unwrap_or_else(|| "US".into());
        ask.request()
            .header("Accept", feed::ACCEPT)
            .param("q", ask.query())
            .param("hl", tag)
            .param("gl", &country)
            .param("ceid", format!("{country}:{script}"))
    }

    fn read(&self, exchange: &Exchange<'_>) -> Result<Reading, Failure> {
        let mut reading = feed::read(exchange)?;
        if let Reading::Rows(listing) = &mut reading {
            // A description only repeats the title and the publisher.
            listing.rows.iter_mut().for_each(|row| row.snippet.clear());
        }
        Ok(reading)
    }
}
