//! Reading the files that users give us.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use serde::de::DeserializeOwned;
use serde_json::Value;

const MAX_JSON_BYTES: u64 = 64 << 20;

/// All of `input` as UTF-8, without a BOM.
pub fn read_text(input: impl Read, max_bytes: u64) -> io::Result<String> {
    let mut bytes = Vec::new();
    if input.take(max_bytes + 1).read_to_end(&mut bytes)? as u64 > max_bytes {
        return Err(io::Error::other(format!("it is larger than {max_bytes} bytes")));
    }
    let text = str::from_utf8(&bytes).map_err(|_| io::Error::other("it is not UTF-8 text"))?;
    Ok(text.trim_start_matches('\u{feff}').to_owned())
}

/// A stored JSON format. Its version is checked first, so that a newer file is not called a broken one.
pub fn read_versioned<T: DeserializeOwned>(path: &Path, version: u64) -> io::Result<T> {
    let stored: Value = serde_json::from_str(&read_text(File::open(path)?, MAX_JSON_BYTES)?)?;
    match &stored["version"] {
        found if *found == version => Ok(serde_json::from_value(stored)?),
        found => Err(io::Error::other(format!("its version is {found}, and this release reads {version}"))),
    }
}
