//! You.com's free MCP server, which allows about 100 searches a day.

use bl_request::builder::{Operators, RequestBuilder};
use bl_request::filters::{Lang, Period};
use bl_request::kind::{KindInfo, Pace, QueryLimit};
use bl_text::plain;
use bl_types::{Failure, HttpRequest, Outcome};
use serde_json::{Value, json};

use crate::kind::Kind;
use crate::mcp;
use crate::reply::exchange::Exchange;
use crate::reply::reading::Reading;
use crate::reply::service_error::Meanings;
use crate::shared::api::{self, Fields};
use crate::shared::tool;

pub struct You;

const INFO: KindInfo = KindInfo {
    query_limit: Some(QueryLimit::CharsAndWords(400, 50)),
    page_size: 50,
    pace: &[Pace::per_day(100)],
    limit_lasts: true,
    ..KindInfo::api("you", "https://api.you.com/mcp?profile=free")
};

const MAX_SITES: usize = 500;

/// It refuses any other country or language.
const COUNTRIES: &str =
    "AR AT AU BE BR CA CH CL CN DE DK ES FI FR GB HK ID IN IT JP KR MX MY NL NO NZ PH PL PT RU SA SE TR TW US ZA";
const LANGUAGES: &str = "AR BG BN CA CS DA DE EL EN ES ET EU FI FR GL GU HE HI HR HU IS IT JA KN KO LT LV ML MR MS \
    NB NL PA PL PT-BR PT-PT RO RU SK SL SR SV TA TE TH TR UK VI ZH-HANS ZH-HANT";

const MEANINGS: Meanings<'_> = &[("daily limit", Outcome::Quota), ("free tier limit", Outcome::Quota)];

const FIELDS: Fields<'_> = Fields::new()
    .link(&["/url"])
    .title(&["/title"])
    .snippet(&["/contents/highlights", "/snippets", "/description"])
    .date(&["/page_age"])
    .plain(plain::from_markup);

impl Kind for You {
    fn info(&self) -> &KindInfo {
        &INFO
    }

    fn request(&self, builder: &mut RequestBuilder<'_>) -> HttpRequest {
        let freshness = match builder.days() {
            Some((first, last)) => Some(format!("{}to{}", first.iso(), last.iso())),
            None => builder.period_of(Period::NAMES).map(str::to_owned),
        };
        // One `site:` works, and several do not.
        if !names_site(builder.query()) {
            builder.add_site_operators(Operators::OneSite);
        }
        let has_site = names_site(builder.query());
        let overrides = builder.peek(|builder| overrides(builder, has_site));
        // It refuses sites to leave out beside sites to keep to.
        let may_exclude = !has_site && overrides["include_domains"].is_null();
        let arguments = json!({
            "query": builder.query(),
            "count": builder.count(),
            "freshness": freshness,
            "exclude_domains": if may_exclude { builder.excluded_sites_up_to(MAX_SITES) } else { None },
        });
        let mut params = json!({"name": "you-search", "arguments": arguments});
        if overrides.as_object().is_some_and(|fields| !fields.values().all(Value::is_null)) {
            params["_meta"] = json!({"com.you.com/search": overrides});
        }
        mcp::call_with(builder.request(), params)
    }

    fn read(&self, exchange: &Exchange<'_>) -> Result<Reading, Failure> {
        tool::read(exchange, MEANINGS, |result| {
            let payload = tool::payload(exchange, result, MEANINGS)?;
            if payload["results"]["web"][0].is_null()
                && let Some(news) = FIELDS.read_boxes(&payload, &["/results/news"])
            {
                return Ok(news);
            }
            if has_no_pages(&payload["results"]) {
                return api::nothing(exchange, &payload);
            }
            FIELDS.read(exchange, &payload, "/results/web")
        })
    }
}

fn names_site(query: &str) -> bool {
    query.split(' ').any(|word| word.to_ascii_lowercase().starts_with("site:"))
}

/// The filters that are no arguments of the tool. Its free profile is not known to honour them.
fn overrides(builder: &mut RequestBuilder<'_>, has_site: bool) -> Value {
    json!({
        "include_domains": if has_site { None } else { builder.sites(MAX_SITES) },
        "language": builder.lang(language),
        "country": builder.region(|region| COUNTRIES.split(' ').find(|known| *known == region.upper())),
    })
}

fn language(lang: &Lang) -> Option<&'static str> {
    let code = match lang.code.as_str() {
        "zh" if lang.traditional_chinese => "zh-hant",
        "zh" => "zh-hans",
        "pt" if lang.country.as_deref() == Some("PT") => "pt-pt",
        "pt" => "pt-br",
        "no" => "nb",
        code => code,
    };
    LANGUAGES.split(' ').find(|known| known.eq_ignore_ascii_case(code))
}

/// It leaves an empty section out, and `knowledge` holds facts with no links. Any other section may be a renamed list.
fn has_no_pages(results: &Value) -> bool {
    let Some(sections) = results.as_object() else { return false };
    let is_empty = |section: &Value| section.is_null() || section.as_array().is_some_and(Vec::is_empty);
    sections.iter().all(|(name, section)| name == "knowledge" || is_empty(section))
}
