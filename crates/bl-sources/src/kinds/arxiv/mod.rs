//! arXiv's API, which answers in Atom. An error is an entry of the feed.

mod syntax;
mod tokens;

use std::time::Duration;

use bl_request::builder::RequestBuilder;
use bl_request::http::RequestExt;
use bl_request::kind::{KindInfo, Pace};
use bl_types::{Failure, HttpRequest, Outcome};

use crate::kind::Kind;
use crate::reply::exchange::Exchange;
use crate::reply::reading::Reading;
use crate::reply::service_error::ServiceError;
use crate::shared::feed;

pub struct ArxivSearch;

const INFO: KindInfo = KindInfo {
    pace: &[Pace { requests: 1, per: Duration::from_secs(3) }],
    limit_lasts: true,
    ..KindInfo::specialist("arxiv", "https://export.arxiv.org/api/query")
};

impl Kind for ArxivSearch {
    fn info(&self) -> &KindInfo {
        &INFO
    }

    fn request(&self, builder: &mut RequestBuilder<'_>) -> HttpRequest {
        let mut search = syntax::spell(builder.query());
        if let Some((first, last)) = builder.all_days() {
            let [first, last] = [first, last].map(|day| day.0.strftime("%Y%m%d"));
            search = format!("({search}) AND submittedDate:[{first}0000 TO {last}2359]");
        }
        builder
            .request()
            .header("Accept", "application/atom+xml")
            .param("search_query", search)
            .param("max_results", builder.count())
            .param("sortBy", "relevance")
    }

    fn read(&self, exchange: &Exchange<'_>) -> Result<Reading, Failure> {
        // It throttles with either, and says so under any status.
        if exchange.reply.status == 406 || exchange.text().trim_start().starts_with("Rate exceeded") {
            return Err(Failure::new(Outcome::RateLimited, format!("HTTP {}: rate exceeded", exchange.reply.status)));
        }
        let mut reading = feed::read_atom(exchange)?;
        if let Reading::Rows(listing) = &mut reading {
            if let Some(error) = listing.rows.iter().find(|row| row.link.contains("arxiv.org/api/errors")) {
                return Err(ServiceError { code: None, message: Some(error.snippet.clone()) }.failure(exchange, &[]));
            }
            for row in &mut listing.rows {
                row.link = row.link.trim().replacen("http://arxiv.org/", "https://arxiv.org/", 1);
            }
        }
        Ok(reading)
    }
}
