//! Turns the HTTP client's errors into plain data, by their types and not their wording.

use std::error::Error;
use std::{io, iter};

use bl_types::{HttpRequest, Phase, TransportError};
use url::Url;

use crate::certificate_error;
use crate::chain::Chain;
use crate::connect::ConnectTimeout;
use crate::guard::Refused;

pub(crate) fn before_reply(
    error: reqwest::Error,
    request: &HttpRequest,
    proxy: Option<&Url>,
    phase: Phase,
) -> TransportError {
    // Its text would include the URL, and so perhaps a key.
    let error = error.without_url();
    if let Some(ConnectTimeout(limit)) = cause(&error) {
        return TransportError::Timeout { phase, after: *limit };
    }
    if let Some(refused) = cause::<Refused>(&error) {
        return TransportError::RefusedAddress(refused.to_string());
    }
    if error.is_builder() {
        return TransportError::Unsendable(format!("the request cannot be sent: {}", root_cause(&error)));
    }
    let place = place(&request.url, proxy);
    if let Some(refusal) = cause(&error).and_then(|error| certificate_error::of(error, &place)) {
        return refusal;
    }
    let why = root_cause(&error);
    match phase {
        Phase::Dns => TransportError::Connection(format!("DNS failed for {place}: {why}")),
        Phase::Connect => TransportError::Connection(format!("could not connect to {place}: {why}")),
        _ => TransportError::Connection(format!("the connection to {place} ended without a reply: {why}")),
    }
}

pub(crate) fn within_body(error: reqwest::Error) -> TransportError {
    let why = root_cause(&error.without_url());
    TransportError::Connection(format!("the connection was cut during the reply: {why}"))
}

/// Where a request went, with nothing of its address that might be a key.
pub(crate) fn place(url: &Url, proxy: Option<&Url>) -> String {
    match proxy {
        Some(proxy) => format!("{} through the proxy {}", host_and_port(url), host_and_port(proxy)),
        None => host_and_port(url),
    }
}

/// The chain, if it was refused because it stops short of a trusted root.
pub(crate) fn short_chain(error: &reqwest::Error) -> Option<Chain> {
    certificate_error::short_chain(cause(error)?).cloned()
}

fn host_and_port(url: &Url) -> String {
    url[url::Position::BeforeHost..url::Position::AfterPort].to_owned()
}

fn cause<T: Error + 'static>(error: &reqwest::Error) -> Option<&T> {
    causes(error).find_map(|cause| cause.downcast_ref())
}

fn root_cause(error: &reqwest::Error) -> String {
    causes(error).last().unwrap_or(error).to_string()
}

fn causes(error: &reqwest::Error) -> impl Iterator<Item = &(dyn Error + 'static)> {
    iter::successors(Some(error as &(dyn Error + 'static)), |&error| match error.downcast_ref::<io::Error>() {
        // An `io::Error` leaves the error that it wraps out of its own chain.
        Some(wrapper) => wrapper.get_ref().map(|inner| inner as &(dyn Error + 'static)),
        None => error.source(),
    })
}
