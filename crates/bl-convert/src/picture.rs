//! A picture as a file format. Only OCR can give its text.

use bl_document::Draft;
use bl_types::{Cause, Failure, PageCause};

use crate::file::DocumentFile;
use crate::pixels;

pub fn starts(bytes: &[u8]) -> bool {
    pixels::format_of(bytes).is_some()
}

pub fn read(file: &DocumentFile<'_>) -> Result<Draft, Failure> {
    pixels::decodable_format(file.bytes)?;
    let Some(ocr) = &file.ocr else {
        let reason = "it is no text, but a picture; the view image shows it, and --ocr reads its words";
        return Err(Failure::of_page(PageCause::UnsupportedType, reason).because(Cause::OnlyPictures));
    };
    ocr.read_picture(pixels::decode(file.bytes)?)
}
