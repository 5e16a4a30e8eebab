//! Files that are no web page, told by their content. It does no I/O.
//!
//! A format is one file here and one line in [`FORMATS`]. The libraries that it calls may overflow the stack or run
//! for minutes on a hostile file, so it is called in a worker process.

mod feed;
mod file;
mod office;
mod pdf;
mod skipped;

use bl_document::Draft;
use bl_wire::Failure;

pub use crate::file::DocumentFile;
pub use crate::skipped::listen_for_skipped_parts;

struct FileFormat {
    /// Whether a file that starts with these bytes is of this format.
    starts: fn(&[u8]) -> bool,
    read: fn(&DocumentFile<'_>) -> Result<Draft, Failure>,
}

const FORMATS: [FileFormat; 3] = [
    FileFormat { starts: pdf::starts, read: pdf::read },
    FileFormat { starts: office::starts, read: office::read },
    FileFormat { starts: feed::starts, read: feed::read },
];

/// `start` is the file, or its first kilobyte.
pub fn is_document(start: &[u8]) -> bool {
    FORMATS.iter().any(|format| (format.starts)(start))
}

/// `None` if it is of no format here.
pub fn read(file: &DocumentFile<'_>) -> Option<Result<Draft, Failure>> {
    FORMATS.iter().find(|format| (format.starts)(file.bytes)).map(|format| (format.read)(file))
}
