//! Parallel's MCP server. It takes no count and no filter, and reports its rate limit under HTTP 200 too.

use bl_request::builder::RequestBuilder;
use bl_request::http::RequestExt;
use bl_request::kind::{Key, KindInfo, QueryLimit};
use bl_text::plain;
use bl_types::{Failure, HttpRequest};
use serde_json::json;

use crate::kind::Kind;
use crate::mcp;
use crate::reply::exchange::Exchange;
use crate::reply::reading::Reading;
use crate::shared::api::Fields;
use crate::shared::tool;

pub struct Parallel;

const INFO: KindInfo = KindInfo {
    query_limit: Some(QueryLimit::Chars(200)),
    page_size: 10,
    key: Key::Optional(&["PARALLEL_API_KEY"]),
    limit_lasts: true,
    account_of: Some("https://search.parallel.ai/mcp"),
    ..KindInfo::api("parallel", "https://mcp.parallel.ai/mcp")
};

const FIELDS: Fields<'_> = Fields::new()
    .link(&["/url"])
    .title(&["/title"])
    .snippet(&["/excerpts"])
    .date(&["/publish_date"])
    .plain(plain::from_markdown);

impl Kind for Parallel {
    fn info(&self) -> &KindInfo {
        &INFO
    }

    fn request(&self, builder: &mut RequestBuilder<'_>) -> HttpRequest {
        let arguments = json!({
            "objective": builder.query(),
            "search_queries": [builder.query()],
            "session_id": builder.client_id(),
        });
        mcp::call(builder.request().bearer(builder.key()), "web_search", arguments)
    }

    fn read(&self, exchange: &Exchange<'_>) -> Result<Reading, Failure> {
        tool::read(exchange, &[], |result| FIELDS.read(exchange, &tool::payload(exchange, result, &[])?, "/results"))
    }
}
