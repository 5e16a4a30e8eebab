//! The parser: a raw reply to results, a confirmed "none", or a typed failure.
//!
//! A source reads its own reply into rows. All that must hold for every source happens here, around it.

pub mod challenge;
pub mod complaint;
pub mod dates;
pub mod decode;
mod exchange;
pub mod html;
pub mod invisible;
pub mod links;
pub mod merge;
pub mod passages;
mod redirect;
pub mod relevance;
mod rows;
pub mod terms;
pub mod text;
pub mod waits;

use std::time::Duration;

use bl_wire::{HttpRequest, RawReply};
use jiff::Timestamp;

pub use self::exchange::Exchange;
pub use self::rows::{Hit, Hits};
use crate::failure::Failure;
use crate::outcome::Outcome;
use crate::report::Warning;
use crate::request::{Call, SearchRequest};

/// The most requests that one attempt may take, redirects and handshakes included.
pub const MAX_STEPS: usize = 8;

/// A result as its source gave it: plain text, not yet checked. What is missing is empty.
#[derive(Clone, Debug, Default)]
pub struct Row {
    pub link: String,
    pub title: String,
    pub snippet: String,
    pub date: String,
}

#[derive(Default)]
pub struct Listing {
    pub rows: Vec<Row>,
    /// The query that the source says it searched for instead.
    pub corrected: Option<String>,
    /// Why the source says that its own list is incomplete.
    pub incomplete: Option<String>,
}

/// What a source found in its reply.
pub enum Reading {
    Rows(Listing),
    /// The source's marker for "none", or a well-formed empty list. Never a default.
    Nothing,
    /// The protocol needs another request.
    Next(HttpRequest),
}

#[derive(Clone)]
pub enum Verdict {
    Results(Hits),
    Nothing,
    Failed(Failure),
}

impl Verdict {
    pub fn outcome(&self) -> Outcome {
        match self {
            Self::Results(_) => Outcome::Results,
            Self::Nothing => Outcome::NoResults,
            Self::Failed(failure) => failure.outcome,
        }
    }
}

pub struct Parsed {
    pub verdict: Verdict,
    pub warnings: Vec<Warning>,
    pub dropped: usize,
    pub text_chars: usize,
    /// How long the source asked to be left alone, although it answered.
    pub pause: Option<Duration>,
}

impl From<Verdict> for Parsed {
    fn from(verdict: Verdict) -> Self {
        Self { verdict, warnings: Vec::new(), dropped: 0, text_chars: 0, pause: None }
    }
}

impl From<Failure> for Parsed {
    fn from(failure: Failure) -> Self {
        Verdict::Failed(failure).into()
    }
}

pub enum Step {
    Next(HttpRequest),
    Done(Parsed),
}

/// Judges the reply to `sent`, which came at `now`.
pub fn parse(request: &SearchRequest, call: &Call, sent: &HttpRequest, reply: &RawReply, now: Timestamp) -> Step {
    let exchange = Exchange::new(request, call, sent, reply, now);
    let reading = match reply.redirect() {
        Some(target) => redirect::follow(&exchange, target).map(Reading::Next),
        None => call.source.kind.read(&exchange),
    };
    let parsed = match reading {
        Ok(Reading::Next(next)) => return Step::Next(next),
        Err(failure) => complaint::with_timing(&exchange, failure).into(),
        Ok(_) if !reply.is_success() => {
            complaint::with_timing(&exchange, exchange.unexpected("an error status")).into()
        }
        Ok(Reading::Nothing) if reply.status == 202 => {
            Failure::bad_response("HTTP 202: it has accepted the search, and not yet run it").into()
        }
        Ok(Reading::Nothing) => Verdict::Nothing.into(),
        Ok(Reading::Rows(listing)) => rows::judge(&exchange, listing),
    };
    Step::Done(Parsed { text_chars: exchange.text_chars(), pause: call.source.kind.pause(&exchange), ..parsed })
}

pub fn too_many_steps() -> Failure {
    Failure::new(Outcome::HttpError, format!("no answer after {MAX_STEPS} requests; the redirects may be a loop"))
}
