//! Why a request was refused, or why a source gave no answer.

use std::time::Duration;
use std::{error, fmt};

use bl_wire::{Phase, TransportError};
use serde::{Deserialize, Serialize};

use crate::outcome::Outcome;

/// A request or configuration that cannot be used. The message names the field and what it takes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal(pub String);

impl Refusal {
    /// Says where the refused value came from.
    pub fn within(self, place: impl fmt::Display) -> Self {
        Self(format!("{place}: {}", self.0))
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl error::Error for Refusal {}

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
    /// The source refused this request alone, and will take others.
    #[serde(skip)]
    pub concerns_one_request: bool,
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
            concerns_one_request: false,
        }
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
            Results | NoResults | InvalidRequest | BadResponse | Irrelevant | Auth | Quota => false,
        }
    }
}

impl From<TransportError> for Failure {
    fn from(error: TransportError) -> Self {
        match error {
            TransportError::Connection(reason) => Self { transient: true, ..Self::new(Outcome::Network, reason) },
            TransportError::Certificate(reason) => Self::new(Outcome::Network, reason),
            TransportError::Timeout { phase, after } => Self::timeout(phase, after),
            TransportError::Body(reason) => Self::bad_response(reason),
            TransportError::Unsendable(reason) => Self::new(Outcome::InvalidRequest, reason),
        }
    }
}
