//! The limits on an archive and its XML, so that a small file cannot unpack into a huge one.

use bl_types::{Failure, PageCause};

pub const MAX_PARTS: usize = 100_000;
/// These two count unpacked bytes. A part that is read twice counts twice.
pub const MAX_PART_BYTES: u64 = 128 << 20;
pub const MAX_TOTAL_BYTES: u64 = 512 << 20;
/// Readers recurse as deep as the elements are nested.
pub const MAX_XML_DEPTH: usize = 200;
/// In one tree. A part that is streamed may have any number.
pub const MAX_XML_ELEMENTS: usize = 3_000_000;

pub fn too_large(what: &str) -> Failure {
    Failure::of_page(PageCause::TooLarge, format!("the document is too large: {what}"))
}
