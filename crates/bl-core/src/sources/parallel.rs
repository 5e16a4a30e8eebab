//! Parallel's free MCP server. It takes no count and no filter, and reports its rate limit under HTTP 200 too.

use bl_wire::HttpRequest;
use serde_json::json;

use super::shared::api::Fields;
use super::shared::mcp;
use super::{About, Kind, QueryLimit};
use crate::failure::Failure;
use crate::parser::{Exchange, Reading, text};
use crate::request::Ask;

pub struct Parallel;

const ABOUT: About = About {
    query_limit: Some(QueryLimit::Chars(200)),
    page_size: 10,
    ..About::api("parallel", "https://search.parallel.ai/mcp")
};

const FIELDS: Fields<'_> = Fields {
    link: &["/url"],
    title: &["/title"],
    snippet: &["/excerpts"],
    date: &["/publish_date"],
    plain: text::from_markdown,
};

impl Kind for Parallel {
    fn about(&self) -> &'static About {
        &ABOUT
    }

    fn request(&self, ask: &mut Ask<'_>) -> HttpRequest {
        let arguments =
            json!({"objective": ask.query(), "search_queries": [ask.query()], "session_id": ask.client_id()});
        mcp::call(ask.request(), "web_search", arguments)
    }

    fn read(&self, exchange: &Exchange<'_>) -> Result<Reading, Failure> {
        mcp::read(exchange, &[], |result| FIELDS.read(exchange, &mcp::payload(exchange, result, &[])?, "/results"))
    }
}
