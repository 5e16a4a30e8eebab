//! Exa's free MCP server, which answers in plain text and can report its rate limit as a success.

use bl_wire::HttpRequest;
use serde_json::{Value, json};

use super::shared::mcp;
use super::{About, Kind, Pace};
use crate::failure::Failure;
use crate::outcome::Outcome;
use crate::parser::{Exchange, Listing, Reading, Row, text};
use crate::request::Ask;

pub struct Exa;

const ABOUT: About =
    About { pace: &[Pace::per_second(2), Pace::per_day(50)], ..About::api("exa", "https://mcp.exa.ai/mcp") };

impl Kind for Exa {
    fn about(&self) -> &'static About {
        &ABOUT
    }

    fn request(&self, ask: &mut Ask<'_>) -> HttpRequest {
        let arguments = json!({"query": ask.query(), "objective": ask.query(), "numResults": ask.count()});
        mcp::call(ask.request().header("x-exa-source", "bl"), "web_search_exa", arguments)
    }

    fn read(&self, exchange: &Exchange<'_>) -> Result<Reading, Failure> {
        mcp::read(exchange, &[], |result| read_text(exchange, result))
    }
}

fn read_text(exchange: &Exchange<'_>, result: &Value) -> Result<Reading, Failure> {
    if result["_meta"]["ai.exa/rateLimited"] == true {
        return Err(Failure::new(Outcome::RateLimited, "the rate limit on searches without a key is reached"));
    }
    let text = mcp::text(result);
    if text.starts_with("No search results found.") {
        return Ok(Reading::Nothing);
    }
    if !starts_record(&text) {
        return Err(mcp::unknown_text(exchange, text, &[]));
    }
    // Page text is not escaped and may hold the separator, so it counts only before a record's first two lines.
    const SEPARATOR: &str = "\n\n---\n\n";
    let ends =
        text.match_indices(SEPARATOR).map(|(at, _)| at).filter(|at| starts_record(&text[at + SEPARATOR.len()..]));
    let mut start = 0;
    let records = ends.chain([text.len()]).map(|end| &text[std::mem::replace(&mut start, end + SEPARATOR.len())..end]);
    Ok(Reading::Rows(Listing { rows: records.map(row).collect(), ..Listing::default() }))
}

fn starts_record(text: &str) -> bool {
    text.starts_with("Title: ") && text.lines().nth(1).is_some_and(|line| line.starts_with("URL: "))
}

fn row(record: &str) -> Row {
    let bodies = ["\nHighlights:", "\nText:"].into_iter().filter_map(|label| record.split_once(label));
    let (head, body) = bodies.min_by_key(|(head, _)| head.len()).unwrap_or((record, ""));
    let field = |label: &str| {
        let value = head.lines().find_map(|line| line.strip_prefix(label));
        value.filter(|value| *value != "N/A").unwrap_or_default().to_owned()
    };
    Row {
        link: field("URL: "),
        title: field("Title: "),
        snippet: text::from_markdown(body),
        date: field("Published: "),
    }
}
