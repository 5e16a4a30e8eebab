//! An HTTP request, its raw reply or transport error, and its timings.

use std::time::Duration;
use std::{error, fmt};

use serde::{Deserialize, Serialize};
use url::Url;

use crate::cause::Cause;

/// The most that a reply may hold once decoded.
pub const MAX_BODY_BYTES: usize = 8 * 1024 * 1024;

/// The same for a page that is a document, such as a PDF.
pub const MAX_DOCUMENT_BYTES: usize = 32 * 1024 * 1024;

/// A GET, or a POST when it has a body. It may hold a key, so it has no `Debug`.
#[derive(Clone, Serialize, Deserialize)]
pub struct HttpRequest {
    pub url: Url,
    pub headers: Vec<(String, String)>,
    pub body: Option<String>,
}

impl HttpRequest {
    pub fn get(url: Url) -> Self {
        Self { url, headers: Vec::new(), body: None }
    }

    pub fn method(&self) -> &'static str {
        if self.body.is_some() { "POST" } else { "GET" }
    }

    /// Sets a header, replacing any of the same name.
    pub fn header(mut self, name: &str, value: impl Into<String>) -> Self {
        self.headers.retain(|(known, _)| !known.eq_ignore_ascii_case(name));
        self.headers.push((name.to_owned(), value.into()));
        self
    }

    pub fn header_value(&self, name: &str) -> Option<&str> {
        find_header(&self.headers, name)
    }
}

/// A whole reply, decompressed but not yet judged.
#[derive(Clone, Default)]
pub struct RawReply {
    pub status: u16,
    pub headers: Vec<(String, String)>,
    pub body: Vec<u8>,
}

impl RawReply {
    pub fn header(&self, name: &str) -> Option<&str> {
        find_header(&self.headers, name)
    }

    /// Where it redirects to, as written.
    pub fn redirect(&self) -> Option<&str> {
        match self.status {
            301 | 302 | 303 | 307 | 308 => self.header("location"),
            _ => None,
        }
    }

    pub fn is_success(&self) -> bool {
        (200..300).contains(&self.status)
    }
}

fn find_header<'a>(headers: &'a [(String, String)], name: &str) -> Option<&'a str> {
    headers.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, value)| value.as_str())
}

/// What a reply leads to.
pub enum Step<T> {
    /// A redirect, or the next request of a handshake.
    Next(HttpRequest),
    Done(T),
}

/// Why no whole reply came. No message holds a URL, which might hold a key.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TransportError {
    /// DNS, TCP, the proxy or the TLS handshake failed, or the connection was cut.
    Connection(String),
    /// The server's certificate was refused, or no roots could be loaded to check it.
    Certificate(Cause, String),
    Timeout {
        phase: Phase,
        after: Duration,
    },
    /// The body is only a part, or cannot be decompressed.
    Body(String),
    TooLarge(String),
    /// The address guard refused to connect.
    RefusedAddress(String),
    /// `[policy]` does not allow the host.
    Denied(String),
    /// The request cannot be put on the wire.
    Unsendable(String),
}

impl fmt::Display for TransportError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Connection(why)
            | Self::Certificate(_, why)
            | Self::Body(why)
            | Self::TooLarge(why)
            | Self::RefusedAddress(why)
            | Self::Denied(why)
            | Self::Unsendable(why) => f.write_str(why),
            Self::Timeout { phase, after } => {
                let what = match phase {
                    Phase::Queue => "no turn at the source",
                    Phase::Dns => "no DNS answer",
                    Phase::Connect => "no connection",
                    Phase::FirstByte => "no reply",
                    Phase::Body => "the reply did not finish",
                };
                write!(f, "{what} within {} s", (after.as_secs_f64() * 100.0).round() / 100.0)
            }
        }
    }
}

impl error::Error for TransportError {}

/// Where a request was when its time ran out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Phase {
    /// Waiting for its turn at a busy source.
    #[default]
    Queue,
    /// Resolving the host name.
    Dns,
    /// Opening TCP, the proxy's tunnel and TLS.
    Connect,
    /// Waiting for the reply's headers.
    FirstByte,
    /// Reading the reply's body.
    Body,
}

/// Milliseconds spent in each phase of a source's last request; `None` where it did not finish or was not needed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Timings {
    /// Resolving the host name.
    pub dns_ms: Option<f64>,
    /// Opening TCP, the proxy's tunnel and TLS.
    pub connect_ms: Option<f64>,
    /// From sending the request to the reply's headers.
    pub first_byte_ms: Option<f64>,
    /// Reading the body.
    pub body_ms: Option<f64>,
    /// Parsing and judging the body.
    pub parse_ms: Option<f64>,
}

/// Milliseconds to one decimal place.
pub fn millis(duration: Duration) -> f64 {
    (duration.as_secs_f64() * 10_000.0).round() / 10.0
}
