//! The library takes a number near the top or the foot of a page for the page's own, and drops it, though it may be
//! a cell or an exponent. We find the pages where that has happened, and draw them smaller, away from the edges.

use std::collections::{BTreeMap, BTreeSet};

use lopdf::content::Operation;
use lopdf::{Document, Object};
use pdf_inspector::TextItem;

use super::edit;

/// In points from the foot. Numbers between these heights are safe.
const SAFE_FROM: f32 = 100.0;
const SAFE_UP_TO: f32 = 720.0;
/// An exponent is within this many points of its line.
const LINE_HEIGHT: f32 = 6.0;

/// `digits_read` counts those in a page's text as it has been read.
pub fn pages_with_lost_numbers(bytes: &[u8], digits_read: impl Fn(u32) -> usize) -> BTreeSet<u32> {
    let mut pages: BTreeMap<u32, Vec<TextItem>> = BTreeMap::new();
    // If this fails, so has the reading itself, which says so.
    for item in pdf_inspector::extract_text_with_positions_mem(bytes).unwrap_or_default() {
        pages.entry(item.page).or_default().push(item);
    }
    pages.retain(|page, items| {
        items.retain(|item| matches!(item.item_type, pdf_inspector::types::ItemType::Text));
        let at_risk: Vec<_> = items.iter().filter(|item| is_at_risk(item)).collect();
        let own_number = match at_risk[..] {
            [] => return false,
            [only] if is_on_an_outer_line(only, items) => return false,
            _ => at_risk
                .iter()
                .find(|number| is_on_an_outer_line(number, items) && at_risk_beside(number, &at_risk) == 1),
        };
        let drawn: usize = items.iter().map(|item| digits(&item.text)).sum();
        digits_read(*page) + own_number.map_or(0, |number| digits(&number.text)) < drawn
    });
    pages.into_keys().collect()
}

pub fn digits(text: &str) -> usize {
    text.chars().filter(|c| c.is_numeric()).count()
}

fn is_at_risk(item: &TextItem) -> bool {
    let text = item.text.trim();
    (1..=4).contains(&text.len()) && digits(text) == text.len() && !(SAFE_FROM..=SAFE_UP_TO).contains(&item.y)
}

fn at_risk_beside(number: &TextItem, at_risk: &[&TextItem]) -> usize {
    at_risk.iter().filter(|other| (other.y - number.y).abs() < LINE_HEIGHT).count()
}

fn is_on_an_outer_line(number: &TextItem, page: &[TextItem]) -> bool {
    let towards_edge = if number.y > SAFE_UP_TO { 1.0 } else { -1.0 };
    page.iter().all(|item| towards_edge * (item.y - number.y) < LINE_HEIGHT)
}

/// A copy in which these pages, if no taller than A4, lie within the safe heights.
pub fn with_pages_shrunk(bytes: &[u8], pages: &BTreeSet<u32>) -> Option<Vec<u8>> {
    let mut pdf = Document::load_mem(bytes).ok()?;
    let matrix = [0.72, 0.0, 0.0, 0.72, 0.0, SAFE_FROM].map(Object::Real);
    edit::pages(
        &mut pdf,
        |page| pages.contains(&page),
        |operations, _| {
            operations.insert(0, Operation::new("cm", matrix.to_vec()));
        },
    )?;
    edit::saved(pdf)
}
