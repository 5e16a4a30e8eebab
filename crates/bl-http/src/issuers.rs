//! Fetches the intermediate certificates that a server left out, from the addresses in those that it sent.

use bl_types::{HttpRequest, TransportError};
use rustls::{CertificateError, Error};
use tokio::time::Instant;
use url::Url;

use crate::body::BodyLimit;
use crate::certificate_error;
use crate::chain::{Chain, is_on_the_web};
use crate::client::{Pool, TimeLimits};
use crate::trace::Trace;

const MAX_FILES: usize = 5;
const MAX_REDIRECTS: usize = 3;
const MAX_FILE_BYTES: usize = 64 << 10;
const USER_AGENT: &str = concat!("bl/", env!("CARGO_PKG_VERSION"));

/// Once it succeeds, a new handshake with the server at `place` will too. Anyone can write an address into a
/// certificate, so `pool` must be a guarded one.
pub(crate) async fn mend(mut chain: Chain, pool: &Pool, limits: TimeLimits, place: &str) -> Result<(), TransportError> {
    let limits = TimeLimits { deadline: limits.deadline.min(Instant::now() + limits.connect + limits.read), ..limits };
    let mut asked = Vec::new();
    let mut last_failure = None;
    while asked.len() < MAX_FILES
        && let Some(address) = chain.missing_issuers().into_iter().find(|address| !asked.contains(address))
    {
        asked.push(address.clone());
        last_failure = match download(address, pool, limits).await {
            Ok(file) if chain.add_issuers(&file) => None,
            Ok(_) => Some("the reply is no certificate".to_owned()),
            Err(why) => Some(why),
        };
        match pool.roots.keep_if_trusted(&chain) {
            Ok(()) => return Ok(()),
            Err(Error::InvalidCertificate(CertificateError::UnknownIssuer)) => {}
            Err(error) => return Err(certificate_error::in_words(&error, place)),
        }
    }
    Err(certificate_error::unknown_issuer(place, last_failure.as_deref()))
}

async fn download(mut address: Url, pool: &Pool, limits: TimeLimits) -> Result<Vec<u8>, String> {
    for _ in 0..=MAX_REDIRECTS {
        let request = HttpRequest::get(address.clone()).header("User-Agent", USER_AGENT);
        let sent = pool.send(&request, limits, BodyLimit::Bytes(MAX_FILE_BYTES), &Trace::default()).await;
        let reply = sent.map_err(|unanswered| match unanswered.error {
            TransportError::TooLarge(_) => format!("the reply is over {} KiB", MAX_FILE_BYTES >> 10),
            error => error.to_string(),
        })?;
        match reply.redirect() {
            Some(target) => {
                address = address.join(target).ok().filter(is_on_the_web).ok_or("it redirects to no web address")?;
            }
            None if reply.is_success() => return Ok(reply.body),
            None => return Err(format!("HTTP {}", reply.status)),
        }
    }
    Err(format!("it redirects more than {MAX_REDIRECTS} times"))
}
