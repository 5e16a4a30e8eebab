//! Keenable, which gives its index's copy of a page.

use bl_types::{Cause, Failure, RawReply};
use serde_json::Value;
use url::Url;

use super::second_hand::{finding, without_fragment};
use crate::api;
use crate::ask;
use crate::reader::{Ask, Inquiry, Reader, ReaderStep};

pub struct KeenableReader;

impl Reader for KeenableReader {
    fn name(&self) -> &'static str {
        "keenable"
    }

    fn service(&self) -> Option<&'static str> {
        Some("keenable")
    }

    fn start(&self, address: &Url, key: Option<&str>) -> Option<Ask> {
        let parameters = [("url", without_fragment(address))];
        let ask = match key {
            Some(key) => ask::get("https://api.keenable.ai/v1/fetch", &parameters)?.header("X-API-Key", key),
            None => ask::get("https://api.keenable.ai/v1/fetch/public", &parameters)?,
        };
        Some(ask.header("X-Keenable-Title", "bl"))
    }

    fn read(&self, inquiry: &Inquiry<'_>) -> Result<ReaderStep, Failure> {
        let page = match inquiry.json(0) {
            Err(failure) if is_about_the_page(&inquiry.last().reply) => return Err(failure.because(Cause::OneRequest)),
            page => page?,
        };
        let content = api::required(&page, "/content")?;
        let mut found = finding(content, &page, &page["published_at"], inquiry.now);
        if page["truncated"] == true {
            found.draft.gaps.push(format!("the reader cut the text after {} characters", content.chars().count()));
        }
        Ok(ReaderStep::Done(found))
    }
}

/// These come under 429 too, and are no limit on us. Its older replies have the code in `error`.
fn is_about_the_page(refusal: &RawReply) -> bool {
    let body: Value = bl_text::json::parse(&refusal.body).unwrap_or_default();
    let codes = [api::text(&body["code"]), api::text(&body["error"])];
    codes.iter().any(|code| *code == "public_domain_requires_api_key" || code.starts_with("target_"))
}
