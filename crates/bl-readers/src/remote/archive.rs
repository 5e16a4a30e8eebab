//! The Wayback Machine: its newest copy of a page, in the bytes that the site sent.

use bl_text::dates::Published;
use bl_types::Failure;
use url::Url;

use super::second_hand::without_fragment;
use crate::api::{self, list, text};
use crate::ask;
use crate::posts::is_number;
use crate::reader::{Ask, Inquiry, Reader, ReaderStep, ReaderText};

const INDEX: &str =
    "https://web.archive.org/cdx/search/cdx?output=json&fl=timestamp&filter=statuscode:200&limit=-1&fastLatest=true";

pub struct WaybackMachine;

impl Reader for WaybackMachine {
    fn name(&self) -> &'static str {
        "archive"
    }

    fn service(&self) -> Option<&'static str> {
        Some("archive")
    }

    fn start(&self, address: &Url, _: Option<&str>) -> Option<Ask> {
        ask::get("https://archive.org/wayback/available", &[("url", without_fragment(address))])
    }

    fn read(&self, inquiry: &Inquiry<'_>) -> Result<ReaderStep, Failure> {
        let address = without_fragment(inquiry.address);
        let lookup = inquiry.json(0).unwrap_or_default();
        let closest = &lookup["archived_snapshots"]["closest"];
        let mut time = text(&closest["timestamp"]).to_owned();
        let mut lookups = 1;
        // The quick lookup misses copies that the index has, and is often throttled while the index is not.
        if time.is_empty() || closest["status"].as_str().is_some_and(|status| status != "200") {
            if inquiry.replies.len() == 1 {
                return ReaderStep::ask(ask::get(INDEX, &[("url", address)]));
            }
            time = list(&inquiry.json(1)?).last().map(|row| text(&row[0]).to_owned()).unwrap_or_default();
            lookups = 2;
        }
        if !is_number(&time) || time.len() < 8 {
            return Err(api::page_failure("the archive has no copy of it"));
        }
        if inquiry.replies.len() == lookups {
            let copy = ask::get(&format!("https://web.archive.org/web/{time}id_/{address}"), &[]);
            return ReaderStep::ask(copy.map(|ask| ask.header("Accept", "*/*")));
        }
        let reply = &inquiry.last().reply;
        api::check_status(reply, inquiry.now)?;
        // It may have sent us on to a copy of another day.
        let stated = reply.header("memento-datetime").and_then(|date| Published::parse(date, inquiry.now));
        let copied_at =
            stated.map_or_else(|| format!("{}-{}-{}", &time[..4], &time[4..6], &time[6..8]), Published::iso);
        Ok(ReaderStep::Done(ReaderText { is_last_reply: true, copied_at: Some(copied_at), ..ReaderText::default() }))
    }
}
