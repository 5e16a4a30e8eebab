//! Bing's result page. It serves clients that it dislikes well-formed results for another query, or its empty
//! page. From mainland China it redirects to `cn.bing.com`.

use bl_wire::HttpRequest;

use super::shared::layout::{Layout, with_leading_date};
use super::{About, Kind};
use crate::failure::Failure;
use crate::parser::html::css;
use crate::parser::{Exchange, Reading, Row};
use crate::request::{Ask, Operators, RequestExt};

pub struct Bing;

const ABOUT: About = About { none_is_reliable: false, ..About::engine("bing", "https://www.bing.com/search") };

impl Kind for Bing {
    fn about(&self) -> &'static About {
        &ABOUT
    }

    fn request(&self, ask: &mut Ask<'_>) -> HttpRequest {
        ask.add_site_operators(Operators::Full);
        let today = ask.now().as_second() / 86_400;
        let year = format!("ez5_{}_{today}", today - 365);
        let period = ask.since().map(|since| format!("ex1:\"{}\"", since.pick(["ez1", "ez2", "ez3", &year])));
        let language = ask.lang(|lang| Some(lang.tag()));
        let accepted =
            language.as_deref().unwrap_or(if ask.is_chinese() { "zh-CN,zh;q=0.9" } else { "en-US,en;q=0.9" });
        ask.request()
            .header("Accept-Language", accepted)
            .param("q", ask.query())
            .optional_param("setlang", language)
            // Sent only on request: a country that differs from the client's has brought decoys.
            .optional_param("cc", ask.region(|region| Some(region.lower())))
            .optional_param("filters", period)
    }

    fn read(&self, exchange: &Exchange<'_>) -> Result<Reading, Failure> {
        let layout = Layout {
            row: css!("#b_results > li.b_algo"),
            ad: Some(css!(".b_ad, .b_adSlug")),
            empty: Some(css!("#b_results > li.b_no")),
            blocked: Some(css!(".captcha, .captcha_header, #b_captcha")),
            correction: Some(css!("#sp_requery a")),
            noise: Some(css!(".algoSlug_icon")),
        };
        layout.read(exchange, |row| {
            let snippet = row.text(&[css!(".b_caption p"), css!("[class*=b_lineclamp]"), css!("p"), css!(".b_vList")]);
            with_leading_date(
                exchange,
                Row { link: row.link(css!("h2")), title: row.text(&[css!("h2")]), snippet, ..Row::default() },
            )
        })
    }
}
