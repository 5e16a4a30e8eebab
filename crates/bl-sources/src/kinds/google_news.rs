//! Google News's feed. Its links are Google's own, and hide their targets.

use bl_request::builder::{Operators, RequestBuilder};
use bl_request::filters::Lang;
use bl_request::http::RequestExt;
use bl_request::kind::KindInfo;
use bl_types::{Failure, HttpRequest};

use crate::kind::Kind;
use crate::reply::exchange::Exchange;
use crate::reply::reading::Reading;
use crate::shared::{feed, google};

pub struct GoogleNews;

const INFO: KindInfo = KindInfo::specialist("google_news", "https://news.google.com/rss/search");

/// It redirects any other pair, and so loses the country. The first for a language or a country is its main one.
const EDITIONS: &str = "US:en CN:zh-Hans TW:zh-Hant ES:es FR:fr DE:de NL:nl BR:pt-419 RU:ru EG:ar BD:bn \
    BG:bg CZ:cs GR:el HU:hu ID:id IL:he IT:it JP:ja KR:ko LT:lt LV:lv NO:no PL:pl RO:ro RS:sr SE:sv SI:sl SK:sk \
    TH:th TR:tr UA:uk VN:vi AU:en BW:en CA:en ET:en GB:en GH:en ID:en IE:en IL:en IN:en KE:en LV:en MY:en NA:en \
    NG:en NZ:en PH:en PK:en SG:en TZ:en UG:en ZA:en ZW:en IN:hi IN:bn IN:ml IN:mr IN:ta IN:te AT:de CH:de BE:nl \
    BE:fr CA:fr CH:fr MA:fr SN:fr AR:es-419 CL:es-419 CO:es-419 CU:es-419 MX:es-419 PE:es-419 US:es-419 VE:es-419 \
    AE:ar LB:ar SA:ar HK:zh-Hant PT:pt-150 UA:ru";

impl Kind for GoogleNews {
    fn info(&self) -> &KindInfo {
        &INFO
    }

    fn request(&self, builder: &mut RequestBuilder<'_>) -> HttpRequest {
        builder.add_site_operators(Operators::Full);
        builder.add_operators(|builder| {
            if builder.has_date() {
                return google::dates(builder);
            }
            Some(format!("when:{}", builder.period_of(["1d", "7d", "30d", "1y"])?))
        });
        let edition = Edition::choose(builder);
        builder
            .request()
            .header("Accept", feed::ACCEPT)
            .param("q", builder.query())
            .param("hl", edition.tag())
            .param("gl", edition.country)
            .param("ceid", format!("{}:{}", edition.country, edition.language))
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

#[derive(Clone, Copy)]
struct Edition {
    country: &'static str,
    language: &'static str,
}

impl Edition {
    const AMERICAN: Self = Self { country: "US", language: "en" };
    const CHINESE: Self = Self { country: "CN", language: "zh-Hans" };

    /// Where no edition has both the language and the region, the language wins and the region is not applied.
    fn choose(builder: &mut RequestBuilder<'_>) -> Self {
        let lang = builder.peek(|builder| builder.lang(|lang| Some(lang.clone())));
        let region = builder.peek(|builder| builder.region(|region| Some(region.upper().to_owned())));
        let speaks = |edition: Self| lang.as_ref().is_some_and(|lang| edition.speaks(lang));
        let is_in_region = |edition: Self| region.as_deref() == Some(edition.country);
        let home = lang.as_ref().and_then(|lang| lang.country.as_deref());

        let edition = Self::find(|edition| speaks(edition) && is_in_region(edition))
            .or_else(|| Self::find(|edition| speaks(edition) && home == Some(edition.country)))
            .or_else(|| Self::find(speaks))
            .or_else(|| Self::find(is_in_region))
            .unwrap_or(if builder.is_chinese() { Self::CHINESE } else { Self::AMERICAN });
        builder.lang(|_| speaks(edition).then_some(()));
        builder.region(|_| is_in_region(edition).then_some(()));
        edition
    }

    fn find(fits: impl Fn(Self) -> bool) -> Option<Self> {
        let pairs = EDITIONS.split(' ').filter_map(|pair| pair.split_once(':'));
        pairs.map(|(country, language)| Self { country, language }).find(|edition| fits(*edition))
    }

    fn code(self) -> &'static str {
        &self.language[..2]
    }

    fn speaks(self, lang: &Lang) -> bool {
        let code = if lang.code == "nb" { "no" } else { &lang.code };
        self.code() == code && (self.language == "zh-Hant") == lang.traditional_chinese
    }

    /// The value of `hl`.
    fn tag(self) -> String {
        match (self.code(), self.country) {
            ("en" | "pt" | "zh", _) | ("fr", "CA") => format!("{}-{}", self.code(), self.country),
            _ => self.language.to_owned(),
        }
    }
}
