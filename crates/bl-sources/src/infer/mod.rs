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
pub mod selectors;
mod targets;
mod titles;

use bl_parser::exchange::Exchange;
use bl_parser::reading::{Inference, Listing, Reading, Row};
use bl_text::challenge;
use bl_wire::{Failure, Outcome};
use scraper::Selector;

use self::flat::FlatPage;
use self::rows::{FoundRow, RowReader};
use crate::kind::Kind;

/// A page that says one of these just before a list offers that list instead of results.
#[rustfmt::skip]
const NONE_NOTICES: [&str; 22] = [
    "no results", "no search results", "no matches", "no matching", "nothing found", "nothing was found",
    "nothing matched", "not match any", "n't match any", "not find any", "n't find any", "not find results",
    "no pages found", " 0 results", "未找到", "没有找到", "没找到", "找不到", "沒有找到", "没有搜索到", "无搜索结果", "暂无结果",
];
/// How far before the first row such a notice counts.
const NOTICE_REACH_LINES: usize = 8;

/// The rows of a page, if it has a list of results. What matches `advert` is left out.
pub fn in_page(exchange: &Exchange<'_>, advert: Option<&Selector>) -> Result<Option<Vec<Row>>, Failure> {
    let Ok(page) = exchange.page() else { return Ok(None) };
    let found = rows_of(exchange, &FlatPage::of(page), advert);
    let rows: Vec<_> = found.into_iter().map(|found| found.row).collect();
    // Results may be about captchas, so only the words around them can make the page a challenge.
    let mut innocent = exchange.request.query.clone();
    for row in &rows {
        innocent += &format!(" {} {}", row.title, row.snippet);
    }
    if let Some(failure) = challenge::declared(exchange.reply, &innocent, Some(page)) {
        return Err(failure);
    }
    Ok(if rows.is_empty() { None } else { Some(rows) })
}

fn rows_of(exchange: &Exchange<'_>, page: &FlatPage<'_>, advert: Option<&Selector>) -> Vec<FoundRow> {
    if !exchange.reply.is_success() {
        return Vec::new();
    }
    let rows = groups::best_rows(&RowReader::new(exchange, page, advert), page, &exchange.request.terms);
    match rows.first() {
        Some(first) if follows_none_notice(page, first, &exchange.request.query) => Vec::new(),
        _ => rows,
    }
}

fn follows_none_notice(page: &FlatPage<'_>, first: &FoundRow, query: &str) -> bool {
    let query = query.to_lowercase();
    let before = page.lines_in(0..page.parts[first.title].text.start);
    before.iter().rev().take(NOTICE_REACH_LINES).any(|line| {
        let text = format!(" {}", page.text[line.text.clone()].to_lowercase().replace('’', "'"));
        NONE_NOTICES.iter().any(|notice| text.contains(notice) && !query.contains(notice.trim()))
    })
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
        None if is_scraped => in_page(exchange, None)?,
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
