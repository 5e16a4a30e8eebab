//! What a site's reader and a remote reader have in common. Each is a pure function of the replies so far.

use bl_document::Draft;
use bl_text::refusal;
use bl_types::{Failure, HttpRequest, RawReply};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use url::Url;

use crate::api;

pub trait Reader: Sync {
    /// A remote reader's is the `via` of its text. Every site's `via` is `site`.
    fn name(&self) -> &'static str;

    /// The source, or the service, whose key, pace and cooldown its API calls share.
    fn service(&self) -> Option<&'static str> {
        None
    }

    /// Its first request, if the address alone tells that it can read the page. It parses no markup.
    fn start(&self, address: &Url, key: Option<&str>) -> Option<Ask>;

    /// Whether this page, which a plain GET has brought from `url`, is one of its site's. If so, that reply is the
    /// first one that `read` gets.
    fn knows_page(&self, _url: &Url, _markup: &str) -> bool {
        false
    }

    /// Called after each reply, with all the replies so far. A redirect has been followed already.
    fn read(&self, inquiry: &Inquiry<'_>) -> Result<ReaderStep, Failure>;

    /// [`Reader::read`], with the rules that hold for every reader. It is not for a reader to replace.
    fn step(&self, inquiry: &Inquiry<'_>) -> Result<ReaderStep, Failure> {
        let is_keyless = self.service().is_some() && inquiry.key.is_none();
        match self.read(inquiry) {
            Err(failure) if is_keyless => Err(refusal::without_key(failure, &inquiry.last().reply)),
            step => step,
        }
    }

    /// What the replies so far hold, after a later request has failed. The draft names what is missing.
    fn read_part(&self, _inquiry: &Inquiry<'_>, _failure: &Failure) -> Option<Draft> {
        None
    }
}

pub struct Inquiry<'a> {
    /// The page that is wanted.
    pub address: &'a Url,
    pub key: Option<&'a str>,
    /// Never empty.
    pub replies: &'a [Received],
    pub now: Timestamp,
}

impl Inquiry<'_> {
    pub(crate) fn last(&self) -> &Received {
        &self.replies[self.replies.len() - 1]
    }

    /// The reply at this place, unless it is a refusal or no JSON.
    pub(crate) fn json(&self, place: usize) -> Result<Value, Failure> {
        let received = self.replies.get(place).ok_or_else(|| Failure::bad_response("a reply is missing"))?;
        api::json(&received.reply, self.now)
    }
}

pub struct Received {
    /// Where it came from, after redirects.
    pub url: Url,
    pub reply: RawReply,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Ask {
    pub request: HttpRequest,
    /// It is a call to the reader's service, and so is paced and goes to its `base_url`. Only such a call may hold the key.
    pub is_api_call: bool,
}

impl Ask {
    pub(crate) fn header(self, name: &str, value: &str) -> Self {
        Self { request: self.request.header(name, value), ..self }
    }

    pub(crate) fn bearer(self, key: Option<&str>) -> Self {
        match key {
            Some(key) => self.header("Authorization", &format!("Bearer {key}")),
            None => self,
        }
    }
}

#[allow(clippy::large_enum_variant, reason = "a page has one")]
pub enum ReaderStep {
    Ask(Ask),
    Done(ReaderText),
}

impl ReaderStep {
    pub(crate) fn ask(ask: Option<Ask>) -> Result<Self, Failure> {
        ask.map(Self::Ask).ok_or_else(|| Failure::bad_response("the next request would have no valid address"))
    }
}

impl From<Draft> for ReaderStep {
    fn from(draft: Draft) -> Self {
        Self::Done(ReaderText { draft, ..ReaderText::default() })
    }
}

#[derive(Default)]
pub struct ReaderText {
    /// With `is_last_reply`, it has no pieces, and only adds a title, a date or gaps.
    pub draft: Draft,
    /// The last reply is the page itself, to be read as any page or file is.
    pub is_last_reply: bool,
    /// Where the text came from, if that is not the address that was asked for.
    pub final_url: Option<Url>,
    /// What the draft's links are relative to, if that is yet another address.
    pub link_base: Option<Url>,
    /// When a remote reader made its copy, in ISO 8601.
    pub copied_at: Option<String>,
    /// How long the service asked to be left alone all the same.
    pub pause: Option<std::time::Duration>,
}
