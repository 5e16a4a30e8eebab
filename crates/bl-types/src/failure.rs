//! Why a source or a page gave no answer.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::cause::Cause;
use crate::http::{Phase, TransportError};
use crate::outcome::Outcome;
use crate::page_cause::PageCause;

/// One source's failure. Recordings store it, so its fields are a stored format.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Failure {
    pub outcome: Outcome,
    pub reason: String,
    pub remote_code: Option<String>,
    pub retry_after: Option<Duration>,
    pub timeout_phase: Option<Phase>,
    /// Whether the scheduler may try again within this search.
    pub transient: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cause: Option<Cause>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub page_cause: Option<PageCause>,
    /// The text of a page that was refused for what it says.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub excerpt: Option<Box<str>>,
}

impl Failure {
    pub fn new(outcome: Outcome, reason: impl Into<String>) -> Self {
        Self {
            outcome,
            reason: reason.into(),
            remote_code: None,
            retry_after: None,
            timeout_phase: None,
            transient: false,
            cause: None,
            page_cause: None,
            excerpt: None,
        }
    }

    /// A page's failure, with the outcome that goes with its cause.
    pub fn of_page(cause: PageCause, reason: impl Into<String>) -> Self {
        let outcome = match cause {
            PageCause::Challenge => Outcome::Blocked,
            PageCause::RefusedAddress | PageCause::Denied => Outcome::InvalidRequest,
            _ => Outcome::BadResponse,
        };
        Self { page_cause: Some(cause), ..Self::new(outcome, reason) }
    }

    #[must_use]
    pub fn because(self, cause: Cause) -> Self {
        Self { cause: Some(cause), ..self }
    }

    pub fn bad_response(reason: impl Into<String>) -> Self {
        Self::new(Outcome::BadResponse, reason)
    }

    pub fn timeout(phase: Phase, after: Duration) -> Self {
        let reason = TransportError::Timeout { phase, after }.to_string();
        Self { timeout_phase: Some(phase), transient: true, ..Self::new(Outcome::Timeout, reason) }
    }

    /// Whether the caller may hope for better by searching again later.
    pub fn is_retryable(&self, http_status: Option<u16>) -> bool {
        use Outcome::*;
        match self.outcome {
            Network | Timeout | Blocked | RateLimited | RemoteError => true,
            HttpError => http_status.is_some_and(|status| status >= 500),
            Results | NoResults | InvalidRequest | BadResponse | Irrelevant | Auth | Quota | BadCitation => false,
        }
    }
}

impl From<TransportError> for Failure {
    fn from(error: TransportError) -> Self {
        match error {
            TransportError::Connection(reason) => Self { transient: true, ..Self::new(Outcome::Network, reason) },
            TransportError::Certificate(cause, reason) => Self::new(Outcome::Network, reason).because(cause),
            TransportError::Timeout { phase, after } => Self::timeout(phase, after),
            TransportError::Body(reason) => Self::bad_response(reason),
            TransportError::TooLarge(reason) => Self::of_page(PageCause::TooLarge, reason),
            TransportError::RefusedAddress(reason) => Self::of_page(PageCause::RefusedAddress, reason),
            TransportError::Denied(reason) => Self::of_page(PageCause::Denied, reason),
            TransportError::Unsendable(reason) => Self::new(Outcome::InvalidRequest, reason),
        }
    }
}
