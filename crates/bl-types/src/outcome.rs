//! The ways a call ends, and the exit code of each.

use std::fmt;

use serde::{Deserialize, Serialize};

/// How a search, or one source's part in it, ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Outcome {
    /// At least one usable result.
    Results,
    /// A bad argument, flag, query or configuration.
    InvalidRequest,
    /// DNS, the connection, TLS or the proxy failed.
    Network,
    /// A connect, read, source or total limit ran out.
    Timeout,
    /// The source said that it has none.
    NoResults,
    /// Unknown markup or shape, an empty shell, or a body that is undecodable or too large.
    BadResponse,
    /// Well-formed results, but not for this query or its filters.
    Irrelevant,
    /// A captcha, challenge or risk-control page.
    Blocked,
    /// Too many requests, or a keyless tier's cap.
    RateLimited,
    /// A key is missing or was refused.
    Auth,
    /// A key's balance or allowance is spent.
    Quota,
    /// Any other unexpected HTTP status.
    HttpError,
    /// The service's own error code.
    RemoteError,
    /// A draft cites a page that is gone, or that lacks its quotation or figure. No search or fetch ends so.
    BadCitation,
}

/// Those of a search.
pub const OUTCOMES: [Outcome; 13] = {
    use Outcome::*;
    [
        Results,
        InvalidRequest,
        Network,
        Timeout,
        NoResults,
        BadResponse,
        Irrelevant,
        Blocked,
        RateLimited,
        Auth,
        Quota,
        HttpError,
        RemoteError,
    ]
};

impl Outcome {
    /// The name used in JSON, such as `no_results`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Results => "results",
            Self::InvalidRequest => "invalid_request",
            Self::Network => "network",
            Self::Timeout => "timeout",
            Self::NoResults => "no_results",
            Self::BadResponse => "bad_response",
            Self::Irrelevant => "irrelevant",
            Self::Blocked => "blocked",
            Self::RateLimited => "rate_limited",
            Self::Auth => "auth",
            Self::Quota => "quota",
            Self::HttpError => "http_error",
            Self::RemoteError => "remote_error",
            Self::BadCitation => "bad_citation",
        }
    }

    /// The outcome that has this name in JSON.
    pub fn named(name: &str) -> Option<Self> {
        OUTCOMES.into_iter().chain([Self::BadCitation]).find(|outcome| outcome.name() == name)
    }

    /// Whether the search did its job: it has results, or evidence that there are none.
    pub fn is_ok(self) -> bool {
        matches!(self, Self::Results | Self::NoResults)
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// One sentence that tells a caller, often a model, what to do about an outcome.
pub fn advice(outcome: Outcome) -> Option<&'static str> {
    Some(match outcome {
        Outcome::Results => return None,
        Outcome::NoResults => "Nothing was found. Say so or rephrase; do not guess.",
        Outcome::InvalidRequest => "Correct the request and try again.",
        Outcome::Network => "No source could be reached, so check the connection or proxy and retry; do not guess.",
        Outcome::Timeout => "The search ran out of time, so retry it or allow longer; do not guess.",
        Outcome::BadResponse => {
            "The reply could not be read, so try another source or say that search failed; do not guess."
        }
        Outcome::Irrelevant => {
            "The results did not fit the query or its filters, which proves no absence, so rephrase or try another source."
        }
        Outcome::Blocked => "The source refused us or set a challenge, so wait or try another source; do not guess.",
        Outcome::RateLimited => {
            "The source is limiting requests, so wait before retrying or try another source; do not guess."
        }
        Outcome::Auth => "A key is missing or was refused, so tell the user; retrying will not help.",
        Outcome::Quota => "A key's balance or allowance is spent, so tell the user; retrying will not help.",
        Outcome::HttpError => {
            "The source answered with an HTTP error, so try another source or say that search failed; do not guess."
        }
        Outcome::RemoteError => {
            "The source reported an error of its own, so retry later or try another source; do not guess."
        }
        Outcome::BadCitation => {
            "Correct each missing claim from its nearest wording or drop it, and replace each dead link."
        }
    })
}

/// A table from outcomes to exit codes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ExitCodes {
    #[default]
    Default,
    ByLayer,
    Grep,
}

impl ExitCodes {
    pub const NAMES: [&str; 3] = ["default", "by-layer", "grep"];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    pub fn code(self, outcome: Outcome) -> u8 {
        let row = match outcome {
            Outcome::Results => [0, 0, 0],
            Outcome::InvalidRequest => [1, 1, 2],
            Outcome::Network => [2, 2, 3],
            Outcome::Timeout => [3, 3, 6],
            Outcome::NoResults => [4, 0, 1],
            Outcome::BadResponse | Outcome::Irrelevant => [5, 5, 5],
            Outcome::Blocked | Outcome::RateLimited => [6, 4, 4],
            Outcome::Auth | Outcome::Quota => [7, 4, 4],
            Outcome::HttpError => [8, 2, 4],
            Outcome::RemoteError => [8, 6, 4],
            Outcome::BadCitation => [9, 9, 9],
        };
        row[self as usize]
    }
}

/// `ok` for `results` and `no_results`, else `error`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Status {
    /// There are results, or evidence that there are none.
    Ok,
    /// The search failed, and says nothing of whether results exist.
    Error,
}
