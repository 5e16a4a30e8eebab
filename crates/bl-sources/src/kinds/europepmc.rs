//! Europe PMC's papers on the life sciences, PubMed's among them. Its failures come under HTTP 200, and one of them
//! is a reply with only a version.

use bl_request::builder::RequestBuilder;
use bl_request::http::RequestExt;
use bl_request::kind::{KindInfo, Pace};
use bl_text::links::percent_encode;
use bl_text::plain;
use bl_types::{Failure, HttpRequest};

use crate::kind::Kind;
use crate::reply::exchange::Exchange;
use crate::reply::reading::Reading;
use crate::reply::service_error::{ServiceError, scalar};
use crate::shared::api::{self, Fields};

pub struct EuropePmc;

const INFO: KindInfo = KindInfo {
    pace: &[Pace::per_second(5)],
    ..KindInfo::specialist("europepmc", "https://www.ebi.ac.uk/europepmc/webservices/rest/search")
};

const FIELDS: Fields<'_> = Fields::new()
    .title(&["/title"])
    .snippet(&["/abstractText", "/authorString"])
    .date(&["/firstPublicationDate"])
    .plain(plain::from_markup);

impl Kind for EuropePmc {
    fn info(&self) -> &KindInfo {
        &INFO
    }

    fn request(&self, builder: &mut RequestBuilder<'_>) -> HttpRequest {
        builder.add_operators(|builder| {
            let (first, last) = builder.all_days()?;
            Some(format!("AND FIRST_PDATE:[{} TO {}]", first.iso(), last.iso()))
        });
        builder
            .request()
            .param("query", builder.query())
            .param("format", "json")
            .param("resultType", "core")
            .param("pageSize", builder.count())
    }

    fn read(&self, exchange: &Exchange<'_>) -> Result<Reading, Failure> {
        let body = api::accepted(exchange, &[])?;
        if let Some(code) = scalar(&body["errCode"]) {
            return Err(ServiceError { code: Some(code), message: scalar(&body["errMsg"]) }.failure(exchange, &[]));
        }
        let reading = FIELDS.read_and(exchange, &body, "/resultList/result", |row, paper| {
            if let (Some(source), Some(id)) = (scalar(&paper["source"]), scalar(&paper["id"])) {
                row.link = format!("https://europepmc.org/article/{}/{}", percent_encode(&source), percent_encode(&id));
            }
        })?;
        api::with_total(reading, &body, "/hitCount")
    }
}
