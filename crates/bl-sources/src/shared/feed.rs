//! Reading RSS feeds.

use bl_parser::exchange::Exchange;
use bl_parser::reading::{Listing, Reading, Row};
use bl_text::plain;
use bl_wire::Failure;
use html_escape::decode_html_entities;
use quick_xml::Reader;
use quick_xml::events::Event;

pub const ACCEPT: &str = "application/rss+xml, application/xml;q=0.9";

/// No feed has more than 100 items, and the parser uses no more than 500.
const MAX_ITEMS: usize = 1000;
const MAX_DEPTH: usize = 32;

/// Only a whole feed with a channel and no item says "none".
pub fn read(exchange: &Exchange<'_>) -> Result<Reading, Failure> {
    match items(exchange.text()) {
        Ok(rows) if rows.is_empty() => Ok(Reading::Nothing),
        Ok(rows) => Ok(Reading::Rows(Listing { rows, ..Listing::default() })),
        Err(fault) => Err(exchange.unexpected(&format!("the reply is no whole RSS feed ({fault})"))),
    }
}

fn items(xml: &str) -> Result<Vec<Row>, String> {
    let mut reader = Reader::from_str(xml);
    reader.config_mut().allow_dangling_amp = true;
    let mut path: Vec<String> = Vec::new();
    let mut rows: Vec<Row> = Vec::new();
    let mut has_channel = false;
    loop {
        let piece = match reader.read_event().map_err(|error| plain::excerpt(&error.to_string(), 80))? {
            Event::Start(tag) => {
                path.push(tag.name().as_ref().to_owned());
                has_channel |= path == ["rss", "channel"];
                if tag.name().as_ref() == "item" {
                    rows.push(Row::default());
                }
                if path[0] != "rss" || path.len() > MAX_DEPTH || rows.len() > MAX_ITEMS {
                    return Err("its elements are not a feed's".into());
                }
                continue;
            }
            Event::End(_) if path.len() == 1 && has_channel => break,
            Event::End(_) => {
                path.pop();
                continue;
            }
            Event::Empty(tag) => {
                if tag.name().as_ref() == "item" && rows.len() < MAX_ITEMS {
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
        if let (Some(row), [_, _, item, field, ..]) = (rows.last_mut(), &path[..])
            && item == "item"
        {
            append_to_field(row, field, &piece);
        }
    }
    for row in &mut rows {
        row.snippet = plain::from_markup(&row.snippet);
    }
    Ok(rows)
}

fn append_to_field(row: &mut Row, field: &str, text: &str) {
    match field {
        "title" => row.title.push_str(text),
        "link" => row.link.push_str(text),
        "description" => row.snippet.push_str(text),
        "pubDate" => row.date.push_str(text),
        _ => {}
    }
}
