//! The user's own search page, read by CSS selectors, or with none.

use bl_request::builder::RequestBuilder;
use bl_request::config::SourceTable;
use bl_request::kind::KindInfo;
use bl_text::secret::Redactor;
use bl_types::{Error, Failure, HttpRequest, Outcome};
use scraper::Selector;
use serde_json::Value;

use crate::infer::{self, Inferred};
use crate::kind::Kind;
use crate::reply::exchange::Exchange;
use crate::reply::reading::{Inference, Listing, Reading, Row};
use crate::shared::api;
use crate::shared::layout::Layout;
use crate::shared::template::Template;

pub struct Html {
    template: Template,
    /// Without them, the rows are inferred.
    selectors: Option<RowSelectors>,
    empty: Option<Selector>,
    ad: Option<Selector>,
}

struct RowSelectors {
    row: Selector,
    title: Selector,
    link: Option<Selector>,
    snippet: Option<Selector>,
    date: Option<Selector>,
}

impl Html {
    pub fn configure(table: &mut SourceTable, redactor: &mut Redactor) -> Result<Self, Error> {
        Ok(Self {
            template: Template::configure(table, redactor)?,
            selectors: RowSelectors::configure(table)?,
            empty: optional(table, "empty")?,
            ad: optional(table, "ad")?,
        })
    }

    fn read_selected(&self, exchange: &Exchange<'_>, selectors: &RowSelectors) -> Result<Reading, Failure> {
        let layout = Layout {
            row: &selectors.row,
            ad: self.ad.as_ref(),
            empty: self.empty.as_ref(),
            blocked: None,
            correction: None,
            noise: None,
        };
        let reading = layout.read(exchange, |row| {
            let link = row.link(selectors.link.as_ref().unwrap_or(&selectors.title));
            let title = row.text(&[&selectors.title]);
            let snippet = row.text(selectors.snippet.as_ref().as_slice());
            let date = row.text_even_if_hidden(selectors.date.as_ref().as_slice());
            Row::new(link, title, snippet).dated(date)
        });
        reading.map_err(|mut failure| {
            if failure.outcome == Outcome::BadResponse
                && let Some(advice) = infer::selectors::advice(exchange)
            {
                failure.reason += &format!("; {advice}");
            }
            failure
        })
    }

    fn read_inferred(&self, exchange: &Exchange<'_>) -> Result<Reading, Failure> {
        let inferred = match infer::json::data_of(exchange) {
            Some(data) => {
                Inferred::Rows(infer::json::find(exchange, &data).ok_or_else(|| no_list_in(exchange, &data))?.rows)
            }
            None => infer::in_page(exchange, self.ad.as_ref())?,
        };
        let says_none = |empty| exchange.parsed_page().is_some_and(|page| page.find(empty).is_some());
        let mut failure = match inferred {
            Inferred::Rows(rows) => {
                let inference = Some(Inference::AsConfigured);
                return Ok(Reading::Rows(Listing { rows, inference, ..Listing::default() }));
            }
            _ if self.empty.as_ref().is_some_and(says_none) => return Ok(Reading::Nothing),
            Inferred::OtherLinks(failure) => failure,
            Inferred::NoList => exchange.unexpected("it has no list of results for the query"),
        };
        if self.empty.is_none() && failure.outcome == Outcome::BadResponse && !exchange.text().trim().is_empty() {
            failure.reason += "; if this is its page for none, name the notice in `empty`";
        }
        Err(failure)
    }
}

/// The service's own error, if the JSON holds one.
fn no_list_in(exchange: &Exchange<'_>, data: &Value) -> Failure {
    let mut failure = api::missing(exchange, data, "list of results for the query");
    if failure.outcome == Outcome::BadResponse {
        failure.reason += "; with kind = \"json\" and its pointers, an empty list means no results";
    }
    failure
}

impl RowSelectors {
    fn configure(table: &mut SourceTable) -> Result<Option<Self>, Error> {
        let Some(row) = optional(table, "row")? else {
            return match ["title", "link", "snippet", "date"].into_iter().find(|key| table.own.contains_key(*key)) {
                Some(key) => Err(Error::config(format!("row is missing: {key} is looked for within each row"))),
                None => Ok(None),
            };
        };
        Ok(Some(Self {
            row,
            title: selector("title", &table.require("title")?)?,
            link: optional(table, "link")?,
            snippet: optional(table, "snippet")?,
            date: optional(table, "date")?,
        }))
    }
}

fn optional(table: &mut SourceTable, key: &str) -> Result<Option<Selector>, Error> {
    table.take::<String>(key)?.map(|text| selector(key, &text)).transpose()
}

fn selector(key: &str, text: &str) -> Result<Selector, Error> {
    Selector::parse(text).map_err(|_| Error::config(format!("{key} must be a CSS selector, not {text:?}")))
}

impl Kind for Html {
    fn info(&self) -> &KindInfo {
        &const { KindInfo { scraped: true, ..KindInfo::own("html") } }
    }

    fn request(&self, builder: &mut RequestBuilder<'_>) -> HttpRequest {
        self.template.request(builder)
    }

    fn read(&self, exchange: &Exchange<'_>) -> Result<Reading, Failure> {
        match &self.selectors {
            Some(selectors) => self.read_selected(exchange, selectors),
            None => self.read_inferred(exchange),
        }
    }
}
