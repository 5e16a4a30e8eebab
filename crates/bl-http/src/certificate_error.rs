//! Says in plain words why a certificate was refused.

use std::sync::Arc;
use std::{error, fmt};

use bl_types::{Cause, TransportError};
use rustls::{CertificateError, Error, OtherError};

use crate::chain::Chain;

const TRUST_IT: &str = "to trust a private CA, set SSL_CERT_FILE";

/// What only the certificates themselves can tell. It passes through the HTTP client inside a TLS error.
#[derive(Debug)]
enum ChainFault {
    ShortChain(Chain),
    BareAuthority,
}

impl fmt::Display for ChainFault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("no trusted authority issued it")
    }
}

impl error::Error for ChainFault {}

/// A verifier's error, with what `chain` adds to it.
pub(crate) fn with_chain(error: Error, chain: Chain) -> Error {
    let chain_fault = match &error {
        Error::InvalidCertificate(CertificateError::UnknownIssuer) => ChainFault::ShortChain(chain),
        Error::InvalidCertificate(CertificateError::Other(_)) if chain.is_a_bare_authority() => {
            ChainFault::BareAuthority
        }
        _ => return error,
    };
    CertificateError::Other(OtherError(Arc::new(chain_fault))).into()
}

pub(crate) fn short_chain(error: &Error) -> Option<&Chain> {
    match chain_fault(error)? {
        ChainFault::ShortChain(chain) => Some(chain),
        ChainFault::BareAuthority => None,
    }
}

fn chain_fault(error: &Error) -> Option<&ChainFault> {
    match error {
        Error::InvalidCertificate(CertificateError::Other(other)) => other.0.downcast_ref(),
        _ => None,
    }
}

/// `None` for a TLS error that is not about a certificate.
pub(crate) fn of(error: &Error, place: &str) -> Option<TransportError> {
    matches!(error, Error::InvalidCertificate(_) | Error::General(_)).then(|| in_words(error, place))
}

pub(crate) fn in_words(error: &Error, place: &str) -> TransportError {
    use CertificateError::*;
    let Error::InvalidCertificate(fault) = error else {
        let words = format!("cannot be checked ({error}); install the system's authorities, or set SSL_CERT_FILE");
        return refusal(Cause::CertificateIssuer, place, &words);
    };
    let (cause, words) = match (fault, chain_fault(error)) {
        (UnknownIssuer, _) | (_, Some(ChainFault::ShortChain(_))) => return unknown_issuer(place, None),
        (_, Some(ChainFault::BareAuthority)) => (
            Cause::CertificateIssuer,
            format!("is self-signed, and is a CA's own; the site needs one that the CA issued, and {TRUST_IT}"),
        ),
        (Expired | ExpiredContext { .. }, _) => (
            Cause::CertificateExpired,
            "has expired; unless this machine's clock is wrong, the site must renew it".into(),
        ),
        (NotValidYet | NotValidYetContext { .. }, _) => {
            (Cause::CertificateNotYetValid, "is not yet valid; check this machine's clock".into())
        }
        (NotValidForName | NotValidForNameContext { .. }, _) => {
            (Cause::CertificateName, "is for another name; check the host in the address".into())
        }
        (Revoked, _) => (Cause::CertificateRevoked, "was revoked by its issuer; the site must replace it".into()),
        (BadSignature, _) => (Cause::Certificate, "has a signature that is not its issuer's".into()),
        (BadEncoding, _) => (Cause::Certificate, "is malformed".into()),
        (InvalidPurpose | InvalidPurposeContext { .. }, _) => (Cause::Certificate, "is not one for a server".into()),
        (UnsupportedSignatureAlgorithmContext { .. } | UnsupportedSignatureAlgorithmForPublicKeyContext { .. }, _) => {
            (Cause::Certificate, "is signed by a method that is too old or unknown".into())
        }
        (Other(rule), _) => (Cause::Certificate, format!("breaks a rule for certificates ({rule})")),
        _ => (Cause::Certificate, format!("breaks a rule for certificates ({fault})")),
    };
    refusal(cause, place, &words)
}

/// `fetch_failure` is why the issuer's own certificate could not be had.
pub(crate) fn unknown_issuer(place: &str, fetch_failure: Option<&str>) -> TransportError {
    let words = match fetch_failure {
        Some(why) => format!("has an unknown issuer, whose certificate could not be fetched ({why}); {TRUST_IT}"),
        None => format!("is self-signed or has an unknown issuer; {TRUST_IT}"),
    };
    refusal(Cause::CertificateIssuer, place, &words)
}

fn refusal(cause: Cause, place: &str, words: &str) -> TransportError {
    TransportError::Certificate(cause, format!("the certificate of {place} {words}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn faults_that_trust_cannot_mend_do_not_advise_it() {
        for (fault, words) in [
            (CertificateError::Revoked, "was revoked"),
            (CertificateError::BadSignature, "signature"),
            (CertificateError::BadEncoding, "malformed"),
            (CertificateError::InvalidPurpose, "not one for a server"),
            (CertificateError::UnhandledCriticalExtension, "breaks a rule"),
        ] {
            let message = in_words(&fault.into(), "a.test").to_string();
            assert!(message.contains(words) && !message.contains("SSL_CERT_FILE"), "{message}");
        }
    }
}
