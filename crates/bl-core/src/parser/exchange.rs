//! A request and its reply, with the reply readable as text, JSON or HTML.

use std::borrow::Cow;
use std::cell::OnceCell;

use bl_wire::{HttpRequest, RawReply};
use jiff::Timestamp;
use serde_json::Value;

use super::complaint::Complaint;
use super::html::Page;
use super::{challenge, decode, text};
use crate::failure::Failure;
use crate::request::{Call, SearchRequest};

/// A JSON tree takes up to hundreds of bytes a value, so a small body could otherwise fill memory.
const MAX_JSON_VALUES: usize = 100_000;

/// An error page with more text than this is summed up by its title.
const SHORT_PAGE_CHARS: usize = 300;

pub struct Exchange<'a> {
    pub request: &'a SearchRequest,
    pub call: &'a Call,
    pub sent: &'a HttpRequest,
    pub reply: &'a RawReply,
    pub now: Timestamp,
    text: Cow<'a, str>,
    page: OnceCell<Result<Page, Failure>>,
}

impl<'a> Exchange<'a> {
    pub(super) fn new(
        request: &'a SearchRequest,
        call: &'a Call,
        sent: &'a HttpRequest,
        reply: &'a RawReply,
        now: Timestamp,
    ) -> Self {
        let mut text = decode::text(&reply.body, reply.header("content-type"));
        if let Cow::Owned(masked) = call.source.redactor.bytes(text.as_bytes()) {
            text = String::from_utf8_lossy(&masked).into_owned().into();
        }
        Self { request, call, sent, reply, now, text, page: OnceCell::new() }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn has_key(&self) -> bool {
        self.call.source.key.is_some()
    }

    pub fn page(&self) -> Result<&Page, Failure> {
        self.page.get_or_init(|| Page::parse(&self.text)).as_ref().map_err(Clone::clone)
    }

    /// The body as JSON, under any status.
    pub fn json(&self) -> Result<Value, Failure> {
        self.json_in(&self.text)
    }

    /// JSON that is framed inside the body.
    pub fn json_in(&self, text: &str) -> Result<Value, Failure> {
        if count_json_values(text) > MAX_JSON_VALUES {
            return Err(self.unexpected(&format!("the reply holds more than {MAX_JSON_VALUES} JSON values")));
        }
        serde_json::from_str(text).map_err(|error| self.unexpected(&format!("the reply is not valid JSON ({error})")))
    }

    /// Names a reply that is not what the source sends with results: a challenge, else an HTTP error, else
    /// `bad_response` for the reason given.
    pub fn unexpected(&self, reason: &str) -> Failure {
        // Words in a broken piece of data are results' words, not the server's.
        let is_data =
            ["{", "[", "event:", "data:", "<rss"].iter().any(|start| self.text.trim_start().starts_with(start));
        let page = if is_data { None } else { self.page().ok() };
        if let Some(failure) = challenge::detect(self.reply, &self.request.query, page) {
            return failure;
        }
        if self.reply.is_success() {
            return Failure::bad_response(if self.text.trim().is_empty() { "the reply is empty" } else { reason });
        }
        let message = page.map(|page| if page.text_chars() <= SHORT_PAGE_CHARS { page.text() } else { page.title() });
        Complaint { code: None, message: message.map(|message| text::one_line(&message)) }.failure(self, &[])
    }

    /// What a reader would see of a page that has been parsed, else the whole body.
    pub(super) fn visible_text(&self) -> Cow<'_, str> {
        match self.page.get() {
            Some(Ok(page)) => page.text().into(),
            _ => self.text().into(),
        }
    }

    pub(super) fn text_chars(&self) -> usize {
        match self.page.get() {
            Some(Ok(page)) => page.text_chars(),
            _ => self.text.chars().count(),
        }
    }
}

fn count_json_values(text: &str) -> usize {
    let (mut count, mut in_string, mut escaped) = (0, false, false);
    for byte in text.bytes() {
        match byte {
            _ if escaped => escaped = false,
            b'\\' => escaped = true,
            b'"' => in_string = !in_string,
            b',' | b'[' | b'{' if !in_string => count += 1,
            _ => {}
        }
    }
    count
}
