//! Exa: its API with a key, else its free MCP server. Neither marks a cut.

use bl_sources::mcp;
use bl_types::Failure;
use serde_json::{Value, json};
use url::Url;

use super::second_hand::{finding, without_fragment};
use super::tool;
use crate::api;
use crate::ask;
use crate::reader::{Ask, Inquiry, Reader, ReaderStep};

const MAX_CHARS: usize = 100_000;

pub struct ExaReader;

impl Reader for ExaReader {
    fn name(&self) -> &'static str {
        "exa"
    }

    fn service(&self) -> Option<&'static str> {
        Some("exa")
    }

    fn start(&self, address: &Url, key: Option<&str>) -> Option<Ask> {
        let urls = [without_fragment(address)];
        let Some(key) = key else {
            return tool::call(
                "https://mcp.exa.ai/mcp",
                "web_fetch_exa",
                json!({"urls": urls, "maxCharacters": MAX_CHARS}),
            );
        };
        let body = json!({"urls": urls, "text": {"maxCharacters": MAX_CHARS}});
        Some(ask::post("https://api.exa.ai/contents", &body)?.header("x-api-key", key))
    }

    fn read(&self, inquiry: &Inquiry<'_>) -> Result<ReaderStep, Failure> {
        let page =
            if inquiry.key.is_some() { from_api(inquiry)? } else { from_tool(&mcp::text(&tool::result(inquiry)?))? };
        let text = api::required(&page, "/text")?;
        let mut found = finding(text, &page, &page["publishedDate"], inquiry.now);
        // It may count in UTF-16, and may trim what it has cut.
        if text.encode_utf16().count() >= MAX_CHARS - 100 {
            found.draft.gaps.push(format!("the reader cut the text after {MAX_CHARS} characters"));
        }
        Ok(ReaderStep::Done(found))
    }
}

fn from_api(inquiry: &Inquiry<'_>) -> Result<Value, Failure> {
    let body = inquiry.json(0)?;
    let failure = || api::page_failure(body["statuses"][0]["error"]["tag"].as_str().unwrap_or("it gave no text"));
    api::required_list(&body, "/results")?.first().cloned().ok_or_else(failure)
}

/// The tool's text, in the shape that the API has. Any other text is its way of complaining.
fn from_tool(answer: &str) -> Result<Value, Failure> {
    let (head, text) = answer.split_once("\n\n").unwrap_or((answer, ""));
    let field = |label: &str| head.lines().find_map(|line| line.strip_prefix(label));
    let url = field("URL: ").ok_or_else(|| api::page_failure(answer))?;
    let title = field("# ").filter(|title| *title != "(no title)");
    Ok(json!({"url": url, "title": title, "publishedDate": field("Published: "), "text": text}))
}
