//! The text of one page of a PDF.
//!
//! lopdf decodes the strings. Its own joining of them ignores moves to a new line, which glues words together.

use std::collections::BTreeMap;

use lopdf::content::Operation;
use lopdf::{Encoding, Object, ObjectId};

use super::load::{self, MAX_STREAM_BYTES};

pub const MAX_TEXT_BYTES: usize = 8 << 20;
/// Each font's encoding can be a large table.
const MAX_CACHED_ENCODINGS: usize = 32;
/// In thousandths of the font's size: a wider gap between glyphs is a space.
const WORD_GAP: f32 = 180.0;

pub struct PdfPage {
    pub text: String,
    /// Every string on it could be decoded, and fitted.
    pub is_whole: bool,
    /// How far up the page the last text matrix put the line.
    line_y: f32,
}

pub fn read(pdf: &lopdf::Document, id: ObjectId) -> Option<PdfPage> {
    let fonts = pdf.get_page_fonts(id).ok()?;
    let content = load::page_content(pdf, id)?;
    let mut page = PdfPage { text: String::new(), is_whole: true, line_y: 0.0 };
    let mut encodings = BTreeMap::new();
    let mut font: &[u8] = &[];
    for operation in &content.operations {
        if operation.operator == "Tf" {
            font = operation.operands.first().and_then(|name| name.as_name().ok()).unwrap_or_default();
        }
        page.follow_move(operation);
        let Some(shown) = shown_by(operation) else { continue };
        if encodings.len() > MAX_CACHED_ENCODINGS {
            encodings.clear();
        }
        let load_encoding = || fonts.get(font)?.get_font_encoding_with_limit(pdf, MAX_STREAM_BYTES).ok();
        let encoding = encodings.entry(font).or_insert_with(load_encoding);
        for part in shown {
            page.show(part, encoding.as_ref());
        }
    }
    Some(page)
}

/// The strings that an operation shows, and the gaps between them.
fn shown_by(operation: &Operation) -> Option<&[Object]> {
    if !matches!(operation.operator.as_str(), "Tj" | "TJ" | "'" | "\"") {
        return None;
    }
    match operation.operands.last()? {
        Object::Array(parts) => Some(parts),
        single => Some(std::slice::from_ref(single)),
    }
}

impl PdfPage {
    /// Breaks the line where an operation moves up or down, and the word where a text object ends.
    fn follow_move(&mut self, operation: &Operation) {
        let number =
            |at: usize| operation.operands.get(at).and_then(|number| number.as_float().ok()).unwrap_or_default();
        match operation.operator.as_str() {
            "Td" | "TD" if number(1) != 0.0 => self.break_with('\n'),
            "Tm" if number(5) != self.line_y => {
                self.line_y = number(5);
                self.break_with('\n');
            }
            "T*" | "'" | "\"" => self.break_with('\n'),
            "ET" if self.text.ends_with(|c: char| c.is_ascii()) => self.break_with(' '),
            _ => {}
        }
    }

    fn show(&mut self, part: &Object, encoding: Option<&Encoding<'_>>) {
        if let Ok(bytes) = part.as_str() {
            match encoding.map(|encoding| lopdf::Document::decode_text(encoding, bytes)) {
                Some(Ok(text)) if self.text.len() < MAX_TEXT_BYTES => self.text.push_str(&text),
                _ => self.is_whole = false,
            }
        } else if part.as_float().is_ok_and(|gap| -gap > WORD_GAP) {
            self.break_with(' ');
        }
    }

    fn break_with(&mut self, space: char) {
        if !self.text.ends_with(['\n', space]) {
            self.text.push(space);
        }
    }
}
