//! The rows of an RSS or Atom feed.

use bl_text::feed::{self, Feed, FeedKind};
use bl_text::html::fragment::without_hidden;
use bl_text::plain;
use bl_types::Failure;

use crate::reply::exchange::Exchange;
use crate::reply::reading::{Listing, Reading, Row};

pub const ACCEPT: &str = "application/rss+xml, application/xml;q=0.9";

/// No feed has more than 100 items, and the parser uses no more than 500.
const MAX_ITEMS: usize = 1000;

/// Only a whole feed with a channel and no item says "none".
pub fn read(exchange: &Exchange<'_>) -> Result<Reading, Failure> {
    let mut rows = Vec::new();
    for item in whole_feed(exchange, FeedKind::Rss, "RSS")?.entries {
        let title = without_hidden(&item.title).into_owned();
        rows.push(Row::new(item.link, title, plain::from_markup(&item.summary.text)).dated(item.published));
    }
    Ok(if rows.is_empty() { Reading::Nothing } else { Reading::Rows(Listing { rows, ..Listing::default() }) })
}

/// For a feed whose ids are its links. It says "none" by counting no matches.
pub fn read_atom(exchange: &Exchange<'_>) -> Result<Reading, Failure> {
    let feed = whole_feed(exchange, FeedKind::Atom, "Atom")?;
    let mut rows = Vec::new();
    for entry in feed.entries {
        rows.push(Row::new(entry.id, entry.title, entry.summary.text).dated(entry.published));
    }
    match (rows.is_empty(), feed.total.trim()) {
        (false, _) => Ok(Reading::Rows(Listing { rows, ..Listing::default() })),
        (true, "0") => Ok(Reading::Nothing),
        (true, _) => Err(exchange.unexpected("the feed has no entries, and does not say that nothing matched")),
    }
}

fn whole_feed(exchange: &Exchange<'_>, kind: FeedKind, name: &str) -> Result<Feed, Failure> {
    let fault = match feed::parse(exchange.text(), None, MAX_ITEMS) {
        Ok(feed) if feed.kind == kind => return Ok(feed),
        Ok(_) => "it is a feed of another kind".to_owned(),
        Err(fault) => fault,
    };
    Err(exchange.unexpected(&format!("the reply is no whole {name} feed ({fault})")))
}
