//! Alibaba Bailian's (百炼) WebSearch, an MCP server that must be activated first and wants the whole handshake.

use bl_request::builder::RequestBuilder;
use bl_request::http::RequestExt;
use bl_request::kind::{Group, KindInfo};
use bl_text::plain;
use bl_types::{Failure, HttpRequest, Outcome};
use serde_json::json;

use crate::kind::Kind;
use crate::mcp;
use crate::reply::exchange::Exchange;
use crate::reply::reading::Reading;
use crate::shared::api::{self, Fields};
use crate::shared::tool;

pub struct Bailian;

const INFO: KindInfo = KindInfo {
    group: Group::Listed,
    page_size: 20,
    hints: &[
        (404, "activate WebSearch in Bailian's MCP marketplace"),
        (405, "activate WebSearch in Bailian's MCP marketplace again, as older activations take no POST"),
    ],
    ..KindInfo::keyed("bailian", "https://dashscope.aliyuncs.com/api/v1/mcps/WebSearch/mcp", &["DASHSCOPE_API_KEY"])
};

const NOT_ACTIVATED: [&str; 3] = ["未开通", "MCP不存在", "MCP_IS_INVALID"];

const FIELDS: Fields<'_> = Fields::new().link(&["/url"]).title(&["/title"]).snippet(&["/snippet"]).plain(snippet_text);

/// A snippet is a piece of a page's HTML, and may end inside a tag.
fn snippet_text(piece: &str) -> String {
    let is_start_of_tag = |tail: &str| tail.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'/');
    match piece.rsplit_once('<') {
        Some((whole, tail)) if whole.contains("</") && is_start_of_tag(tail) => plain::from_markup(whole),
        _ => plain::from_markup(piece),
    }
}

impl Kind for Bailian {
    fn info(&self) -> &KindInfo {
        &INFO
    }

    fn request(&self, builder: &mut RequestBuilder<'_>) -> HttpRequest {
        let arguments = json!({"query": builder.query(), "count": builder.count()});
        mcp::call(builder.request().bearer(builder.key()), "bailian_web_search", arguments)
    }

    fn read(&self, exchange: &Exchange<'_>) -> Result<Reading, Failure> {
        if exchange.reply.status == 404 && NOT_ACTIVATED.iter().any(|words| exchange.text().contains(words)) {
            return Err(Failure::new(Outcome::Auth, "HTTP 404: the key's account has no WebSearch"));
        }
        tool::read(exchange, &[], |result| {
            let payload = tool::payload(exchange, result, &[])?;
            api::require_code(exchange, &payload, "/status", "0", &[])?;
            FIELDS.read(exchange, &payload, "/pages")
        })
    }

    fn handshake(&self, search: &HttpRequest) -> Option<HttpRequest> {
        Some(mcp::initialize(search, "2025-03-26"))
    }
}
