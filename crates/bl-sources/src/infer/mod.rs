//! Finding results with no selectors or pointers, from a reply's own repeated structure.
//!
//! It finds rows or nothing, and never says that a source has no results. No rule here names a site.

mod adverts;
mod fields;
mod flat;
mod groups;
pub mod json;
mod lines;
mod rows;
mod search_page;
pub mod selectors;
mod sight;
mod targets;
mod titles;

use bl_text::challenge;
use bl_types::{Failure, Outcome};
use scraper::Selector;

use self::flat::FlatPage;
use self::rows::{FoundRow, RowReader};
use crate::kind::Kind;
use crate::reply::exchange::Exchange;
use crate::reply::reading::{Inference, Listing, Reading, Row};

pub enum Inferred {
    Rows(Vec<Row>),
    NoList,
    /// It offers links in place of results, as a page that found none may.
    OtherLinks(Failure),
}

/// The rows of a page of results. What matches `advert` is left out.
pub fn in_page(exchange: &Exchange<'_>, advert: Option<&Selector>) -> Result<Inferred, Failure> {
    let Ok(html) = exchange.page() else { return Ok(Inferred::NoList) };
    let page = FlatPage::of(html);
    let found = rows_of(exchange, &page, advert)?;
    match search_page::objection(exchange, html, &page, &found) {
        Some(objection) if objection.may_mean_none => Ok(Inferred::OtherLinks(objection.failure)),
        Some(objection) => Err(objection.failure),
        None if found.is_empty() => Ok(Inferred::NoList),
        None => Ok(Inferred::Rows(found.into_iter().map(|found| found.row).collect())),
    }
}

/// The list that is most like one of results, on a page of any kind but a challenge.
fn rows_of(exchange: &Exchange<'_>, page: &FlatPage<'_>, advert: Option<&Selector>) -> Result<Vec<FoundRow>, Failure> {
    let mut rows = Vec::new();
    if exchange.reply.is_success() {
        rows = groups::best_rows(&RowReader::new(exchange, page, advert), page, &exchange.request.terms);
    }
    // Results may be about captchas, so only the words around them can make the page a challenge.
    let mut innocent = exchange.request.query.clone();
    for FoundRow { row, .. } in &rows {
        innocent += &format!(" {} {}", row.title, row.snippet);
    }
    match challenge::declared(exchange.reply, &innocent, exchange.parsed_page()) {
        Some(failure) => Err(failure),
        None => Ok(rows),
    }
}

/// A built-in source's reading of its reply, or the inferred one if the source's own rules no longer fit.
pub fn or_inferred(
    kind: &dyn Kind,
    exchange: &Exchange<'_>,
    known: Result<Reading, Failure>,
) -> Result<Reading, Failure> {
    let is_scraped = kind.info().scraped;
    let lost_field = match &known {
        Err(failure) if failure.outcome == Outcome::BadResponse => link,
        Ok(Reading::Rows(listing)) => match lost_field(&listing.rows, is_scraped) {
            Some(field) => field,
            None => return known,
        },
        _ => return known,
    };
    let found = match json::data_of(exchange) {
        Some(data) => json::find(exchange, &data).map(|found| found.rows),
        // Rows of the source's own layout already show that it is a page of results.
        None if is_scraped && known.is_ok() => {
            let found = rows_of(exchange, &FlatPage::of(exchange.page()?), None)?;
            Some(found.into_iter().map(|found| found.row).collect())
        }
        None if is_scraped => match in_page(exchange, None)? {
            Inferred::Rows(rows) => Some(rows),
            Inferred::NoList => None,
            Inferred::OtherLinks(failure) => return Err(failure),
        },
        None => None,
    };
    let mut rows = found.unwrap_or_default();
    rows.retain(|row| kind.is_result(&row.link));
    if rows.iter().all(|row| lost_field(row).is_empty()) {
        return known;
    }
    let listing = match known {
        Ok(Reading::Rows(listing)) => listing,
        _ => Listing::default(),
    };
    Ok(Reading::Rows(Listing { rows, inference: Some(Inference::AfterChange), ..listing }))
}

type RowField = fn(&Row) -> &str;

fn link(row: &Row) -> &str {
    &row.link
}

/// A field that is empty in every row has been renamed. Only an API may give no snippets at all.
fn lost_field(rows: &[Row], is_scraped: bool) -> Option<RowField> {
    let mut fields: Vec<RowField> = vec![link];
    if rows.len() > 1 {
        fields.push(|row| &row.title);
    }
    if rows.len() > 1 && is_scraped {
        fields.push(|row| &row.snippet);
    }
    fields.into_iter().find(|field| rows.iter().all(|row| field(row).is_empty()))
}
