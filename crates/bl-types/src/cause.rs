//! Why a request failed, more exactly than its outcome says.

use serde::{Deserialize, Serialize};

/// What the outcome alone does not tell, where code must act on it. `reason` is only for people.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    /// The server's certificate leads to no authority that is trusted here.
    CertificateIssuer,
    CertificateExpired,
    CertificateNotYetValid,
    /// The certificate is for another host.
    CertificateName,
    CertificateRevoked,
    /// The certificate was refused for any other reason.
    Certificate,
    /// The source was not asked, as it is in cooldown.
    Cooldown,
    /// The source was not asked, as its pace has no turn left in time.
    NoAllowance,
    /// The source refused this request alone, and will take others.
    OneRequest,
    /// A limit that often lifts within a second, and else lasts. It is worth one retry.
    BriefLimit,
    /// An allowance that is spent for hours, such as a day's.
    LongLimit,
    /// The page is a picture or a scan, which the view `image` would show.
    OnlyPictures,
}

impl Cause {
    pub fn is_about_a_certificate(self) -> bool {
        use Cause::*;
        matches!(
            self,
            CertificateIssuer
                | CertificateExpired
                | CertificateNotYetValid
                | CertificateName
                | CertificateRevoked
                | Certificate
        )
    }
}
