//! A product's price, which shops often show only by script but declare in their data.

use bl_document::Block;
use bl_text::html::tag::words;
use bl_text::plain::excerpt;
use serde_json::Value;

use crate::html::survey::{Survey, one_or_many};

/// A product in many sizes has an offer for each.
const MAX_OFFERS: usize = 8;

pub fn blocks(survey: &Survey<'_>) -> Vec<Block> {
    let mut lines = Vec::new();
    for product in survey.described(&["Product", "ProductGroup", "Book", "SoftwareApplication"]) {
        for variant in [product].into_iter().chain(one_or_many(&product["hasVariant"])) {
            let name = text(&variant["name"]).or_else(|| text(&product["name"]));
            lines.extend(one_or_many(&variant["offers"]).iter().filter_map(|offer| line(name.as_deref(), offer)));
        }
    }
    lines.extend(survey.described(&["Offer", "AggregateOffer"]).filter_map(|offer| line(None, offer)));
    if lines.is_empty()
        && let Some(amount) = survey.meta("product:price:amount")
    {
        let currency = survey.meta("product:price:currency").unwrap_or_default();
        lines.push(excerpt(&format!("Price: {amount} {currency}"), 100));
    }
    lines.dedup();
    if lines.len() > MAX_OFFERS {
        let more = lines.split_off(MAX_OFFERS).len();
        lines.push(format!("The page's data holds {more} more offers."));
    }
    lines.iter().map(|line| Block::paragraph(line)).collect()
}

fn line(product: Option<&str>, offer: &Value) -> Option<String> {
    let detail = one_or_many(&offer["priceSpecification"]).first().unwrap_or(&Value::Null);
    let field = |name: &str| text(&offer[name]).or_else(|| text(&detail[name]));
    let price = match (field("price"), field("lowPrice"), field("highPrice")) {
        (Some(price), ..) => price,
        (_, Some(low), Some(high)) if low == high => low,
        (_, Some(low), Some(high)) => format!("{low} to {high}"),
        (_, low, _) => format!("from {}", low?),
    };
    let mut line = match field("name").as_deref().or(product) {
        Some(name) => format!("Price of {name}: {price}"),
        None => format!("Price: {price}"),
    };
    if let Some(currency) = field("priceCurrency") {
        line.push_str(&format!(" {currency}"));
    }
    // It is an address that ends in a name such as `InStock`.
    if let Some(availability) = field("availability") {
        let name = availability.rsplit('/').next().unwrap_or_default();
        line.push_str(&format!(", {}", Vec::from_iter(words(name)).join(" ").to_lowercase()));
    }
    Some(line)
}

fn text(value: &Value) -> Option<String> {
    match value {
        Value::String(text) if !text.trim().is_empty() => Some(excerpt(&bl_text::plain::from_markup(text), 100)),
        Value::Number(number) => Some(number.to_string()),
        _ => None,
    }
}
