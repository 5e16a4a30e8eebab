//! Reading the files that users give us, and making theirs.

use std::fs::{DirBuilder, File, OpenOptions};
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
    let text =
        str::from_utf8(&bytes).map_err(|_| io::Error::new(io::ErrorKind::InvalidData, "it is not UTF-8 text"))?;
    Ok(text.trim_start_matches('\u{feff}').to_owned())
}

/// Makes a file that only the user can read, and its folders. It fails if the file exists.
pub fn create_private(path: &Path) -> io::Result<File> {
    let mut folder = DirBuilder::new();
    let mut file = OpenOptions::new();
    // On Windows a user's own folders are private already, and a new file inherits that.
    #[cfg(unix)]
    {
        use std::os::unix::fs::{DirBuilderExt, OpenOptionsExt};
        folder.mode(0o700);
        file.mode(0o600);
    }
    if let Some(parent) = path.parent() {
        // A file in the folder's place must not pass for the file that was to be made.
        folder.recursive(true).create(parent).map_err(io::Error::other)?;
    }
    file.write(true).create_new(true).open(path)
}

/// A stored JSON format. Its version is checked first, so that a newer file is not called a broken one.
pub fn read_versioned<T: DeserializeOwned>(path: &Path, version: u64) -> io::Result<T> {
    let stored: Value = serde_json::from_str(&read_text(File::open(path)?, MAX_JSON_BYTES)?)?;
    match &stored["version"] {
        found if *found == version => Ok(serde_json::from_value(stored)?),
        found => Err(io::Error::other(format!("its version is {found}, and this release reads {version}"))),
    }
}
