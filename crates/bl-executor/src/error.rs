//! Turns the HTTP client's errors into plain data, by their types and not their wording.

use std::error::Error;
use std::{io, iter};

use bl_wire::{HttpRequest, Phase, TransportError};
use url::Url;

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
    let mut place = host_and_port(&request.url);
    if let Some(proxy) = proxy {
        place = format!("{place} through the proxy {}", host_and_port(proxy));
    }
    let why = root_cause(&error);
    match (cause::<rustls::Error>(&error), phase) {
        (Some(rustls::Error::InvalidCertificate(_) | rustls::Error::General(_)), _) => TransportError::Certificate(
            format!("the certificate of {place} was refused ({why}); to trust a private CA, set SSL_CERT_FILE"),
        ),
        (_, Phase::Dns) => TransportError::Connection(format!("DNS failed for {place}: {why}")),
        (_, Phase::Connect) => TransportError::Connection(format!("could not connect to {place}: {why}")),
        _ => TransportError::Connection(format!("the connection to {place} ended without a reply: {why}")),
    }
}

pub(crate) fn within_body(error: reqwest::Error) -> TransportError {
    let why = root_cause(&error.without_url());
    TransportError::Connection(format!("the connection was cut during the reply: {why}"))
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
