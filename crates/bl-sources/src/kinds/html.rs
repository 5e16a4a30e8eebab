//! The user's own search page, read by CSS selectors.

use bl_parser::exchange::Exchange;
use bl_parser::reading::{Reading, Row};
use bl_request::builder::RequestBuilder;
use bl_request::config::SourceTable;
use bl_request::kind::KindInfo;
use bl_text::secret::Redactor;
use bl_wire::{Error, Failure, HttpRequest};
use scraper::Selector;

use crate::kind::Kind;
use crate::shared::layout::Layout;
use crate::shared::template::Template;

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
    pub fn configure(table: &mut SourceTable, redactor: &mut Redactor) -> Result<Self, Error> {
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
        let layout = Layout {
            row: &self.row,
            ad: self.ad.as_ref(),
            empty: self.empty.as_ref(),
            blocked: None,
            correction: None,
            noise: None,
        };
        layout.read(exchange, |row| {
            let link = row.link(self.link.as_ref().unwrap_or(&self.title));
            let title = row.text(&[&self.title]);
            let snippet = row.text(self.snippet.as_ref().as_slice());
            let date = row.text(self.date.as_ref().as_slice());
            Row::new(link, title, snippet).dated(date)
        })
    }
}
