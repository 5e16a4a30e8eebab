//! Why a page could not be read, more exactly than its outcome says.

use std::fmt;

use serde::{Deserialize, Serialize};

/// Why a page was not read. A failure of the network has none. Later releases may add more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum PageCause {
    /// A captcha, or a firewall's block.
    Challenge,
    /// HTTP 404 or 410, or a page that says so.
    NotFound,
    /// It asks the reader to sign in.
    LoginWall,
    /// It asks the reader to agree to cookies.
    ConsentWall,
    /// It is empty until its scripts have run.
    NeedsScripts,
    /// It has less main text than `[fetch] min_text`.
    TooShort,
    /// It holds no text, as a scanned PDF does.
    NoText,
    /// Its text is not in the encoding that it declares.
    Encoding,
    /// It is a kind of file that `bl` does not read, such as an image.
    UnsupportedType,
    /// It passes a limit on size or memory.
    TooLarge,
    /// The file is broken.
    Damaged,
    /// Its address is private or local.
    RefusedAddress,
    /// `[policy]` does not allow its domain.
    Denied,
}

/// Its name in JSON.
impl fmt::Display for PageCause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}
