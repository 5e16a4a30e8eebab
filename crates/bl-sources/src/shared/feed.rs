//! Reading RSS and Atom feeds.

use bl_text::html::fragment::without_hidden;
use bl_text::plain;
use bl_types::Failure;
use html_escape::decode_html_entities;
use quick_xml::Reader;
use quick_xml::events::Event;

use crate::reply::exchange::Exchange;
use crate::reply::reading::{Listing, Reading, Row};

pub const ACCEPT: &str = "application/rss+xml, application/xml;q=0.9";

/// No feed has more than 100 items, and the parser uses no more than 500.
const MAX_ITEMS: usize = 1000;
const MAX_DEPTH: usize = 32;

/// The names of a format's elements.
struct FeedFormat {
    name: &'static str,
    /// From the root down to the element that holds the items.
    list: &'static [&'static str],
    item: &'static str,
    /// An item's link, title, snippet and date.
    fields: [&'static str; 4],
}

const RSS: FeedFormat = FeedFormat {
    name: "RSS",
    list: &["rss", "channel"],
    item: "item",
    fields: ["link", "title", "description", "pubDate"],
};
const ATOM: FeedFormat =
    FeedFormat { name: "Atom", list: &["feed"], item: "entry", fields: ["id", "title", "summary", "published"] };

/// Only a whole feed with a channel and no item says "none".
pub fn read(exchange: &Exchange<'_>) -> Result<Reading, Failure> {
    let (mut rows, _) = items(exchange, &RSS)?;
    for row in &mut rows {
        row.title = without_hidden(&row.title).into_owned();
        row.snippet = plain::from_markup(&row.snippet);
    }
    Ok(if rows.is_empty() { Reading::Nothing } else { Reading::Rows(Listing { rows, ..Listing::default() }) })
}

/// For a feed whose ids are its links. It says "none" by counting no matches.
pub fn read_atom(exchange: &Exchange<'_>) -> Result<Reading, Failure> {
    let (rows, total) = items(exchange, &ATOM)?;
    match (rows.is_empty(), total.trim()) {
        (false, _) => Ok(Reading::Rows(Listing { rows, ..Listing::default() })),
        (true, "0") => Ok(Reading::Nothing),
        (true, _) => Err(exchange.unexpected("the feed has no entries, and does not say that nothing matched")),
    }
}

/// With the count of matches that the feed states.
fn items(exchange: &Exchange<'_>, format: &FeedFormat) -> Result<(Vec<Row>, String), Failure> {
    let items = items_in(exchange.text(), format);
    items.map_err(|fault| exchange.unexpected(&format!("the reply is no whole {} feed ({fault})", format.name)))
}

fn items_in(xml: &str, format: &FeedFormat) -> Result<(Vec<Row>, String), String> {
    let mut reader = Reader::from_str(xml);
    reader.config_mut().allow_dangling_amp = true;
    let mut path: Vec<String> = Vec::new();
    let mut rows: Vec<Row> = Vec::new();
    let mut total = String::new();
    let mut has_list = false;
    loop {
        let piece = match reader.read_event().map_err(|error| plain::excerpt(&error.to_string(), 80))? {
            Event::Start(tag) => {
                path.push(tag.name().as_ref().to_owned());
                has_list |= path == format.list;
                if tag.name().as_ref() == format.item {
                    rows.push(Row::default());
                }
                if path[0] != format.list[0] || path.len() > MAX_DEPTH || rows.len() > MAX_ITEMS {
                    return Err("its elements are not a feed's".into());
                }
                continue;
            }
            Event::End(_) if path.len() == 1 && has_list => break,
            Event::End(_) => {
                path.pop();
                continue;
            }
            Event::Empty(tag) => {
                if tag.name().as_ref() == format.item && rows.len() < MAX_ITEMS {
                    rows.push(Row::default());
                }
                continue;
            }
            Event::Text(text) => String::from(&*text),
            Event::CData(text) => String::from(&*text),
            Event::GeneralRef(name) => decode_html_entities(&format!("&{};", &*name)).into(),
            Event::Eof => return Err("it ends too soon".into()),
            _ => continue,
        };
        match (rows.last_mut(), path.get(format.list.len()..).unwrap_or_default()) {
            (Some(row), [item, field, ..]) if item == format.item => {
                if let Some(place) = format.fields.iter().position(|name| name == field) {
                    [&mut row.link, &mut row.title, &mut row.snippet, &mut row.date][place].push_str(&piece);
                }
            }
            (_, [name]) if name.ends_with(":totalResults") => total.push_str(&piece),
            _ => {}
        }
    }
    Ok((rows, total))
}
