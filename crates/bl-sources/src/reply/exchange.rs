//! A request and its reply, with the reply readable as text, JSON or HTML.

use std::borrow::Cow;
use std::cell::OnceCell;

use bl_request::kind::Group;
use bl_request::plan::Call;
use bl_request::search::SearchRequest;
use bl_text::decode;
use bl_text::html::HtmlPage;
use bl_types::{Failure, HttpRequest, RawReply};
use jiff::Timestamp;

pub struct Exchange<'a> {
    pub request: &'a SearchRequest,
    pub call: &'a Call,
    pub sent: &'a HttpRequest,
    pub reply: &'a RawReply,
    pub now: Timestamp,
    text: Cow<'a, str>,
    page: OnceCell<Result<HtmlPage, Failure>>,
}

impl<'a> Exchange<'a> {
    pub fn new(
        request: &'a SearchRequest,
        call: &'a Call,
        sent: &'a HttpRequest,
        reply: &'a RawReply,
        now: Timestamp,
    ) -> Self {
        let text = call.source.redactor.reply_text(decode::text(&reply.body, reply.header("content-type")));
        Self { request, call, sent, reply, now, text, page: OnceCell::new() }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn has_key(&self) -> bool {
        self.call.source.key.is_some()
    }

    /// Whether it asks a public service's free tier. A server that the user runs may well want a password.
    pub(crate) fn is_keyless(&self) -> bool {
        let source = &self.call.source;
        let is_public = source.info().group != Group::Own && source.info().address_variable.is_none();
        is_public && !self.has_key() && !source.needs_key
    }

    pub fn page(&self) -> Result<&HtmlPage, Failure> {
        self.page.get_or_init(|| HtmlPage::parse(&self.text)).as_ref().map_err(Clone::clone)
    }

    /// The page, if the reply has been read as one.
    pub fn parsed_page(&self) -> Option<&HtmlPage> {
        self.page.get()?.as_ref().ok()
    }

    /// What a reader would see of a page that has been parsed, else the whole body.
    pub(crate) fn visible_text(&self) -> Cow<'_, str> {
        match self.parsed_page() {
            Some(page) => page.text().into(),
            None => self.text().into(),
        }
    }

    pub(crate) fn text_chars(&self) -> usize {
        match self.parsed_page() {
            Some(page) => page.text_chars(),
            None => self.text.chars().count(),
        }
    }
}
