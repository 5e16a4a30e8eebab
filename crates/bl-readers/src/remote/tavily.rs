//! Tavily's extraction, which answers 200 even if the page failed.

use bl_types::Failure;
use serde_json::{Value, json};
use url::Url;

use super::second_hand::{finding, without_fragment};
use crate::api;
use crate::ask;
use crate::reader::{Ask, Inquiry, Reader, ReaderStep};

pub struct TavilyReader;

impl Reader for TavilyReader {
    fn name(&self) -> &'static str {
        "tavily"
    }

    fn service(&self) -> Option<&'static str> {
        Some("tavily")
    }

    fn start(&self, address: &Url, key: Option<&str>) -> Option<Ask> {
        let ask = ask::post(
            "https://api.tavily.com/extract",
            &json!({"urls": [without_fragment(address)], "format": "markdown"}),
        )?;
        Some(if key.is_some() { ask.bearer(key) } else { ask.header("X-Tavily-Access-Mode", "keyless") })
    }

    fn read(&self, inquiry: &Inquiry<'_>) -> Result<ReaderStep, Failure> {
        let body = inquiry.json(0)?;
        let Some(page) = api::required_list(&body, "/results")?.first() else {
            return Err(api::page_failure(body["failed_results"][0]["error"].as_str().unwrap_or("it gave no text")));
        };
        Ok(ReaderStep::Done(finding(api::required(page, "/raw_content")?, page, &Value::Null, inquiry.now)))
    }
}
