//! DuckDuckGo's page for browsers without scripts. It blocks with HTTP 202, a challenge or an empty body.

use bl_wire::HttpRequest;

use super::shared::layout::Layout;
use super::{About, Kind, QueryLimit};
use crate::failure::Failure;
use crate::parser::html::css;
use crate::parser::{Exchange, Reading, Row, challenge};
use crate::request::filters::Region;
use crate::request::{Ask, Operators, RequestExt};

pub struct DuckDuckGo;

const ABOUT: About = About {
    query_limit: Some(QueryLimit::Chars(499)),
    ..About::engine("duckduckgo", "https://html.duckduckgo.com/html/")
};

/// Its regions, each a country and a language.
const REGIONS: &str = "ar-es at-de au-en be-nl br-pt ca-en ch-de cl-es cn-zh co-es cz-cs de-de dk-da es-es fi-fi fr-fr \
    gr-el hk-tzh hu-hu id-en ie-en in-en it-it jp-jp kr-kr mx-es my-en nl-nl no-no nz-en ph-en pl-pl pt-pt ro-ro ru-ru \
    se-sv sg-en th-en tr-tr tw-tzh ua-uk uk-en us-en vn-en za-en";

impl Kind for DuckDuckGo {
    fn about(&self) -> &'static About {
        &ABOUT
    }

    fn request(&self, ask: &mut Ask<'_>) -> HttpRequest {
        // A bare `!word` would redirect to another site.
        ask.quote_words(|word| word.strip_prefix('!').is_some_and(|bang| bang.starts_with(char::is_alphanumeric)));
        ask.add_site_operators(Operators::Full);
        let (region, period) = (ask.region(region), ask.since().map(|since| since.pick(["d", "w", "m", "y"])));
        let language = ask.lang(|lang| Some(lang.tag()));
        ask.request()
            .header("Accept-Language", language.as_deref().unwrap_or("en-US,en;q=0.9"))
            .header("Referer", ABOUT.endpoint)
            .form(&[("q", Some(ask.query())), ("b", Some("")), ("kl", region.or(Some("wt-wt"))), ("df", period)])
    }

    fn read(&self, exchange: &Exchange<'_>) -> Result<Reading, Failure> {
        if exchange.reply.status == 202 {
            return Err(challenge::blocked("HTTP 202, which is how it refuses automated clients"));
        }
        let layout = Layout {
            row: css!("#links .web-result:not(.result--no-result)"),
            ad: Some(css!(".result--ad")),
            empty: Some(css!(".result--no-result, .no-results")),
            blocked: Some(css!("#challenge-form, [class*=anomaly-modal]")),
            correction: Some(css!("#did_you_mean a")),
            noise: None,
        };
        layout.read(exchange, |row| Row {
            link: row.link(css!("a.result__a")),
            title: row.text(&[css!("a.result__a")]),
            snippet: row.text(&[css!(".result__snippet")]),
            date: row.text(&[css!(".result__extras__url > span:not(.result__icon)")]),
        })
    }
}

fn region(region: &Region) -> Option<&'static str> {
    let country = if region.upper() == "GB" { "uk".into() } else { region.lower() };
    REGIONS.split(' ').find(|known| known.starts_with(&country))
}
