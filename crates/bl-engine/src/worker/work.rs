//! One conversion, in a worker or on a thread.

use std::sync::Arc;

use bl_readers::{Conversion, Converted, Received};
use bl_types::Failure;

use super::fonts;
use super::tesseract::Tesseract;

pub fn convert(mut conversion: Conversion, replies: &[Received]) -> Result<Converted, Failure> {
    let pictures = &mut conversion.rules.pictures;
    pictures.find_font = Some(fonts::find);
    if let Some(until) = pictures.ocr_until {
        pictures.recogniser = Some(Arc::new(Tesseract::new(until, pictures.ocr_language.clone())));
    }
    bl_readers::convert(&conversion, replies)
}
