//! A file to be read.

use jiff::Timestamp;

use crate::ocr::Ocr;

pub struct DocumentFile<'a> {
    pub bytes: &'a [u8],
    /// Its text, for a format that is text. The caller decodes it, as only it knows what was declared.
    pub text: &'a dyn Fn() -> &'a str,
    /// What its relative links start from.
    pub address: &'a str,
    pub now: Timestamp,
    /// If pictures and scanned pages are to be read.
    pub ocr: Option<Ocr>,
}
