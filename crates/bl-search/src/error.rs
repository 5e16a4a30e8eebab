//! Why a client could not be made.

use std::{error, fmt};

/// A configuration, key, proxy or environment variable that cannot be used. Its text names the cause.
#[derive(Clone, Debug)]
pub struct ConfigError(pub(crate) String);

impl fmt::Display for ConfigError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl error::Error for ConfigError {}
