//! The input is read as RTF, and as a `.doc`, `.ppt` or `.xls` file.
//!
//! Those have no checksums, so changed fixtures reach their readers: give `crates/bl-convert/tests/files` as a second corpus.
#![no_main]

use bl_convert::DocumentFile;
use jiff::Timestamp;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    if input.starts_with(b"\xd0\xcf\x11\xe0") {
        read(input);
    } else {
        read(&[b"{\\rtf1", input].concat());
    }
});

fn read(bytes: &[u8]) {
    let address = "https://a.test/files/";
    let file = DocumentFile { bytes, text: &|| "", address, now: Timestamp::UNIX_EPOCH, ocr: None };
    if let Some(Ok(draft)) = bl_convert::read(&file)
        && let Ok(document) = bl_convert::finish(draft, &address.parse().unwrap())
    {
        assert!(!bl_document::to_markdown(&document).contains(|c: char| c.is_control() && !c.is_whitespace()));
    }
}
