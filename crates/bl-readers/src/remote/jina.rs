//! Jina's reader, which runs scripts. It answers 200 where the page itself failed, and says so only in a warning.

use bl_types::Failure;
use url::Url;

use super::second_hand::{finding, without_fragment};
use crate::api::{self, text};
use crate::ask;
use crate::reader::{Ask, Inquiry, Reader, ReaderStep};

pub struct JinaReader;

impl Reader for JinaReader {
    fn name(&self) -> &'static str {
        "jina"
    }

    fn service(&self) -> Option<&'static str> {
        Some("jina")
    }

    fn start(&self, address: &Url, key: Option<&str>) -> Option<Ask> {
        let ask = ask::get(&format!("https://r.jina.ai/{}", without_fragment(address)), &[])?;
        // `DNT` asks it not to store the page.
        Some(ask.header("X-Retain-Images", "none").header("DNT", "1").bearer(key))
    }

    fn read(&self, inquiry: &Inquiry<'_>) -> Result<ReaderStep, Failure> {
        let body = inquiry.json(0)?;
        let page = &body["data"];
        let warnings = text(&page["warning"]);
        if warnings.contains("returned error") || warnings.contains("CAPTCHA") {
            return Err(api::page_failure(warnings));
        }
        let mut found = finding(api::required(&body, "/data/content")?, page, &page["publishedTime"], inquiry.now);
        for warning in warnings.lines().filter(|warning| !warning.contains("cached snapshot")) {
            found.draft.gaps.push(format!("the reader warns: {warning}"));
        }
        Ok(ReaderStep::Done(found))
    }
}
