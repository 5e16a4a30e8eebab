//! Reading result pages by CSS selectors: rows first, then signs of a block, then the marker for "none".

use std::cell::OnceCell;
use std::collections::BTreeSet;

use bl_text::html::{self, HtmlPage, StyleSheet, Visit, hidden};
use bl_text::{challenge, css, dates, links, plain};
use bl_types::Failure;
use ego_tree::NodeId;
use scraper::{ElementRef, Selector};
use url::Url;

use super::addresses::{absolute, base_of};
use crate::reply::exchange::Exchange;
use crate::reply::reading::{Listing, Reading, Row};

pub struct Layout<'a> {
    pub row: &'a Selector,
    /// A row that is, holds or lies within one of these is an advert or a card, and no result.
    pub ad: Option<&'a Selector>,
    pub empty: Option<&'a Selector>,
    /// The source's own challenge.
    pub blocked: Option<&'a Selector>,
    /// Holds the query that the source searched for instead.
    pub correction: Option<&'a Selector>,
    /// Badges and the like, left out of any text.
    pub noise: Option<&'a Selector>,
}

impl Layout<'_> {
    /// `read_row` may give `None` for an advert that no selector can tell.
    pub fn read<R: Into<Option<Row>>>(
        &self,
        exchange: &Exchange<'_>,
        read_row: impl Fn(&RowElement<'_>) -> R,
    ) -> Result<Reading, Failure> {
        let page = exchange.page().map_err(|failure| exchange.unexpected(&failure.reason))?;
        let rows = if exchange.reply.is_success() {
            self.rows(exchange, page, |row| read_row(row).into())
        } else {
            Vec::new()
        };
        let find = |selector: Option<&Selector>| page.find(selector?);
        if rows.iter().any(|row| !row.link.is_empty()) {
            let corrected = find(self.correction).map(|element| html::text_of(element, |_| false));
            return Ok(Reading::Rows(Listing { rows, corrected, ..Listing::default() }));
        }
        if find(self.blocked).is_some() {
            return Err(challenge::blocked("its challenge page"));
        }
        if let Some(failure) = challenge::declared(exchange.reply, &exchange.request.query, Some(page)) {
            return Err(failure);
        }
        match (rows.len(), find(self.empty)) {
            (0, Some(_)) => Ok(Reading::Nothing),
            (0, None) => Err(exchange.unexpected("the page has neither results nor the source's marker for none")),
            (count, _) => Err(exchange.unexpected(&format!("none of its {count} rows has a link"))),
        }
    }

    fn rows(
        &self,
        exchange: &Exchange<'_>,
        page: &HtmlPage,
        read_row: impl Fn(&RowElement<'_>) -> Option<Row>,
    ) -> Vec<Row> {
        let mut elements = Vec::new();
        let mut has_adverts = false;
        html::walk(page.root(), |visit| {
            let Visit::Enter(element) = visit else { return true };
            let is_advert = self.ad.is_some_and(|ad| ad.matches(&element));
            has_adverts |= is_advert;
            if !is_advert && self.row.matches(&element) {
                elements.push(element);
            }
            !is_advert
        });
        let all_rows = elements.iter().map(|element| element.id()).collect();
        let base = OnceCell::new();
        let sheet = StyleSheet::of(page);
        let is_unread = &|element: ElementRef<'_>| hidden::is_unread(element, &sheet);
        let mut rows = Vec::new();
        for element in elements {
            let element =
                RowElement { element, all_rows: &all_rows, noise: self.noise, exchange, base: &base, is_unread };
            let holds = |selector: Option<&Selector>| selector.is_some_and(|selector| element.find(selector).is_some());
            let Some(row) = read_row(&element) else { continue };
            let is_no_result = has_adverts && holds(self.ad) || row.link.is_empty() && holds(self.empty);
            if !is_no_result && !links::is_advert(&row.link) {
                rows.push(row);
            }
        }
        rows
    }
}

/// One row of a page. It never reaches into a row nested within it, so no text is read twice.
pub struct RowElement<'a> {
    element: ElementRef<'a>,
    all_rows: &'a BTreeSet<NodeId>,
    noise: Option<&'a Selector>,
    exchange: &'a Exchange<'a>,
    base: &'a OnceCell<Url>,
    is_unread: &'a dyn Fn(ElementRef<'_>) -> bool,
}

impl<'a> RowElement<'a> {
    /// The first match, which may be the row itself.
    pub fn find(&self, selector: &Selector) -> Option<ElementRef<'a>> {
        self.find_outside(selector, |element| self.is_skipped(element))
    }

    fn find_outside(&self, selector: &Selector, skip: impl Fn(ElementRef<'a>) -> bool) -> Option<ElementRef<'a>> {
        let mut found = None;
        html::walk(self.element, |visit| match visit {
            Visit::Enter(element) if found.is_none() && (element == self.element || !skip(element)) => {
                if selector.matches(&element) {
                    found = Some(element);
                }
                true
            }
            _ => false,
        });
        found
    }

    pub fn attribute(&self, name: &str) -> Option<&'a str> {
        self.element.attr(name).map(str::trim).filter(|value| !value.is_empty())
    }

    /// The text of the first of `selectors` that finds any, without what is hidden.
    pub fn text(&self, selectors: &[&Selector]) -> String {
        self.text_outside(selectors, |element| self.is_skipped(element) || (self.is_unread)(element))
    }

    /// For a value that is parsed and never shown, such as a date.
    pub fn text_even_if_hidden(&self, selectors: &[&Selector]) -> String {
        self.text_outside(selectors, |element| self.is_skipped(element))
    }

    fn text_outside(&self, selectors: &[&Selector], skip: impl Fn(ElementRef<'a>) -> bool) -> String {
        for selector in selectors {
            let Some(element) = self.find_shown(selector, &skip) else { continue };
            let text = plain::one_line(&html::text_of(element, &skip));
            if !text.is_empty() {
                return text;
            }
        }
        String::new()
    }

    /// `skip` is costly and the first match is nearly always shown, so at first only the way to it is checked.
    fn find_shown(&self, selector: &Selector, skip: impl Fn(ElementRef<'a>) -> bool) -> Option<ElementRef<'a>> {
        let first = self.find(selector)?;
        let outwards = std::iter::successors(Some(first), |inner| inner.parent().and_then(ElementRef::wrap));
        let is_hidden = outwards.take_while(|outer| *outer != self.element).any(&skip);
        if is_hidden { self.find_outside(selector, skip) } else { Some(first) }
    }

    /// The text of the first badge, which other texts leave out.
    pub fn noise_text(&self) -> String {
        self.noise.map(|noise| RowElement { noise: None, ..*self }.text(&[noise])).unwrap_or_default()
    }

    /// The link that the match is, holds or lies within, made absolute.
    pub fn link(&self, selector: &Selector) -> String {
        let anchor = css!("[href]");
        let href = self.find(selector).and_then(|element| {
            let inside = RowElement { element, ..*self }.find(anchor);
            let around = element.ancestors().filter_map(ElementRef::wrap).find(|outer| outer.value().name() == "a");
            inside.or(around)?.attr("href")
        });
        let base = self.base.get_or_init(|| base_of(self.exchange));
        href.and_then(|href| absolute(base, href)).unwrap_or_default()
    }

    fn is_skipped(&self, element: ElementRef<'_>) -> bool {
        self.all_rows.contains(&element.id()) || self.noise.is_some_and(|noise| noise.matches(&element))
    }
}

/// Moves a date from the front of the snippet to its own field.
pub fn with_leading_date(exchange: &Exchange<'_>, mut row: Row) -> Row {
    if let Some((date, snippet)) = dates::split_leading(&row.snippet, exchange.now) {
        row.date = date.to_owned();
        row.snippet = snippet.to_owned();
    }
    row
}
