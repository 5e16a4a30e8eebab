//! Parallel's MCP server.

use bl_types::Failure;
use serde_json::{Value, json};
use url::Url;

use super::second_hand::{finding, without_fragment};
use super::tool;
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
        Some(tool::call("https://mcp.parallel.ai/mcp", "web_fetch", arguments)?.bearer(key))
    }

    fn read(&self, inquiry: &Inquiry<'_>) -> Result<ReaderStep, Failure> {
        let body = tool::data(inquiry)?;
        let Some(page) = api::required_list(&body, "/results")?.first() else {
            return Err(page_failure(&body["errors"][0]));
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

fn page_failure(error: &Value) -> Failure {
    let kind = error["error_type"].as_str().unwrap_or("it gave no text");
    match error["http_status_code"].as_u64() {
        Some(status) => api::page_failure(&format!("{kind} (HTTP {status})")),
        None => api::page_failure(kind),
    }
}
