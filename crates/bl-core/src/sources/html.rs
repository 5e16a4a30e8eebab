//! The user's own search page, read by CSS selectors.

use bl_wire::HttpRequest;
use scraper::Selector;

use super::shared::layout::Layout;
use super::shared::template::Template;
use super::{About, Kind};
use crate::config::SourceTable;
use crate::failure::{Failure, Refusal};
use crate::parser::{Exchange, Reading, Row};
use crate::request::Ask;
use crate::secret::Redactor;

pub struct Html {
    template: Template,
    row: Selector,
    title: Selector,
    link: Option<Selector>,
    snippet: Option<Selector>,
    date: Option<Selector>,
    empty: Option<Selector>,
    ad: Option<Selector>,
}

impl Html {
    pub fn configure(table: &mut SourceTable, redactor: &mut Redactor) -> Result<Self, Refusal> {
        Ok(Self {
            template: Template::configure(table, redactor)?,
            row: selector("row", &table.require("row")?)?,
            title: selector("title", &table.require("title")?)?,
            link: optional(table, "link")?,
            snippet: optional(table, "snippet")?,
            date: optional(table, "date")?,
            empty: optional(table, "empty")?,
            ad: optional(table, "ad")?,
        })
    }
}

fn optional(table: &mut SourceTable, key: &str) -> Result<Option<Selector>, Refusal> {
    table.take::<String>(key)?.map(|text| selector(key, &text)).transpose()
}

fn selector(key: &str, text: &str) -> Result<Selector, Refusal> {
    Selector::parse(text).map_err(|_| Refusal(format!("{key} must be a CSS selector, not {text:?}")))
}

impl Kind for Html {
    fn about(&self) -> &'static About {
        &const { About { scraped: true, ..About::own("html") } }
    }

    fn request(&self, ask: &mut Ask<'_>) -> HttpRequest {
        self.template.request(ask)
    }

    fn read(&self, exchange: &Exchange<'_>) -> Result<Reading, Failure> {
        let (ad, empty) = (self.ad.as_ref(), self.empty.as_ref());
        Layout { row: &self.row, ad, empty, blocked: None, correction: None, noise: None }.read(exchange, |row| Row {
            link: row.link(self.link.as_ref().unwrap_or(&self.title)),
            title: row.text(&[&self.title]),
            snippet: row.text(self.snippet.as_ref().as_slice()),
            date: row.text(self.date.as_ref().as_slice()),
        })
    }
}
