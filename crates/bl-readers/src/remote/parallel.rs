//! Parallel's MCP server.

use bl_types::Failure;
use serde_json::{Value, json};
use url::Url;

use super::mcp;
use super::second_hand::{finding, without_fragment};
use crate::api::{self, list, text};
use crate::reader::{Ask, Inquiry, Reader, ReaderStep};

pub struct ParallelReader;

impl Reader for ParallelReader {
    fn name(&self) -> &'static str {
        "parallel"
    }

    fn service(&self) -> Option<&'static str> {
        Some("parallel")
    }

    fn start(&self, address: &Url, key: Option<&str>) -> Option<Ask> {
        let arguments = json!({"urls": [without_fragment(address)], "full_content": true});
        Some(mcp::call("https://mcp.parallel.ai/mcp", "web_fetch", arguments)?.bearer(key))
    }

    fn read(&self, inquiry: &Inquiry<'_>) -> Result<ReaderStep, Failure> {
        let result = mcp::result(inquiry)?;
        let body = match &result["structuredContent"] {
            data @ Value::Object(_) => data.clone(),
            _ => bl_text::json::parse(mcp::text(&result)).map_err(|_| api::page_failure(&mcp::text(&result)))?,
        };
        let Some(page) = api::required_list(&body, "/results")?.first() else {
            let error = &body["errors"][0];
            let status =
                error["http_status_code"].as_u64().map(|status| format!(" (HTTP {status})")).unwrap_or_default();
            return Err(api::page_failure(&format!(
                "{}{status}",
                error["error_type"].as_str().unwrap_or("it gave no text")
            )));
        };
        let excerpts = || list(&page["excerpts"]).iter().map(text).collect::<Vec<_>>().join("\n\n…\n\n");
        let whole = page["full_content"].as_str().filter(|content| !content.is_empty());
        let mut found = finding(&whole.map_or_else(excerpts, str::to_owned), page, &page["publish_date"], inquiry.now);
        if whole.is_none() {
            found.draft.gaps.push("the reader gave only excerpts".into());
        }
        Ok(ReaderStep::Done(found))
    }
}
