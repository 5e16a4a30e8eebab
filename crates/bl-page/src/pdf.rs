//! The text of a PDF, within limits on what it may unpack to.

use std::cell::Cell;
use std::collections::BTreeMap;

use bl_text::plain::excerpt;
use bl_wire::Failure;
use lopdf::content::Content;
use lopdf::{LoadOptions, Object, ObjectId};

use crate::document::{Document, Rules};
use bl_text::invisible::printable;

/// A value takes over a hundred times as many bytes in memory as in the file, so these are low.
const MAX_STREAM_BYTES: usize = 1 << 20;
const MAX_DELIMITERS: usize = 750_000;
const MAX_DELIMITERS_A_PAGE: usize = 150_000;
const MAX_LOADED_BYTES: usize = 96 << 20;
const MAX_TEXT_BYTES: usize = 8 << 20;
/// In thousandths of the font's size: a wider gap between glyphs is a space.
const WORD_GAP: f32 = 180.0;

thread_local! {
    // The loader's filter is a plain function, so it has nowhere else to count.
    static LOADED_BYTES: Cell<usize> = const { Cell::new(0) };
}

pub fn read(bytes: &[u8], rules: &Rules<'_>) -> Result<Document, Failure> {
    let pdf =
        load(bytes).map_err(|why| Failure::bad_response(format!("the PDF cannot be read: {}", excerpt(&why, 150))))?;
    let (mut content, mut unread, mut count) = (String::new(), 0, 0);
    for page in pdf.page_iter() {
        if (rules.is_late)() || content.len() > MAX_TEXT_BYTES {
            return Err(Failure::bad_response("the PDF is too long to read in the time and memory allowed"));
        }
        let text = page_text(&pdf, page);
        count += 1;
        unread += usize::from(text.as_ref().is_none_or(|text| !text.is_whole || text.text.trim().is_empty()));
        content.extend(text.iter().flat_map(|text| [text.text.trim(), "\n\n"]));
    }
    let content = printable(content.trim());
    if !content.contains(char::is_alphanumeric) {
        return Err(Failure::bad_response("the PDF has no text that can be read; it may be scanned, or locked"));
    }
    let info = pdf.trailer.get_deref(b"Info", &pdf).and_then(Object::as_dict);
    let title = info.and_then(|info| lopdf::decode_text_string(info.get_deref(b"Title", &pdf)?)).ok();
    Ok(Document {
        title: title.map(|title| excerpt(&title, 300)).filter(|title| !title.is_empty()),
        published_at: None,
        content,
        gap: (unread > 0).then(|| format!("{unread} of its {count} pages gave no text, or not all of it")),
    })
}

/// A bound on the number of values, found without parsing.
fn delimiters(bytes: &[u8]) -> usize {
    bytes.iter().filter(|byte| b" \t\r\n\x0c\0[]<(/+-.".contains(byte)).count()
}

fn load(bytes: &[u8]) -> Result<lopdf::Document, String> {
    if delimiters(bytes) > MAX_DELIMITERS {
        return Err("it has too many parts".into());
    }
    LOADED_BYTES.set(0);
    let options = LoadOptions {
        filter: Some(within_budget),
        max_decompressed_size: Some(MAX_STREAM_BYTES),
        ..LoadOptions::default()
    };
    let pdf = lopdf::Document::load_mem_with_options(bytes, options).map_err(|error| error.to_string())?;
    if LOADED_BYTES.get() > MAX_LOADED_BYTES { Err("it unpacks to too much".into()) } else { Ok(pdf) }
}

fn within_budget(id: ObjectId, object: &mut Object) -> Option<(ObjectId, Object)> {
    LOADED_BYTES.set(LOADED_BYTES.get() + weight(object));
    (LOADED_BYTES.get() <= MAX_LOADED_BYTES).then(|| (id, object.clone()))
}

fn weight(object: &Object) -> usize {
    size_of::<Object>()
        + match object {
            Object::Array(items) => 2 * size_of::<Object>() + items.iter().map(weight).sum::<usize>(),
            Object::Dictionary(fields) => fields.iter().map(|(name, value)| name.len() + 64 + weight(value)).sum(),
            Object::Stream(stream) => {
                stream.content.len() + stream.dict.iter().map(|(_, value)| weight(value)).sum::<usize>()
            }
            Object::String(bytes, _) | Object::Name(bytes) => bytes.len(),
            _ => 0,
        }
}

#[derive(Default)]
struct PageText {
    text: String,
    is_whole: bool,
}

impl PageText {
    fn break_with(&mut self, space: char) {
        if !self.text.ends_with(['\n', space]) {
            self.text.push(space);
        }
    }
}

/// lopdf decodes the strings. Its own joining of them ignores moves to a new line, which glues words together.
fn page_text(pdf: &lopdf::Document, page: ObjectId) -> Option<PageText> {
    let fonts = pdf.get_page_fonts(page).ok()?;
    let (mut encodings, mut font) = (BTreeMap::new(), &[][..]);
    let (mut page_text, mut line) = (PageText { text: String::new(), is_whole: true }, 0.0);
    let content = pdf.get_page_content_with_limit(page, MAX_STREAM_BYTES).ok();
    let content = Content::decode(&content.filter(|content| delimiters(content) <= MAX_DELIMITERS_A_PAGE)?).ok()?;
    for operation in &content.operations {
        let number =
            |at: usize| operation.operands.get(at).and_then(|number| number.as_float().ok()).unwrap_or_default();
        let operator = operation.operator.as_str();
        match operator {
            "Tf" => font = operation.operands.first().and_then(|name| name.as_name().ok()).unwrap_or_default(),
            "Td" | "TD" if number(1) != 0.0 => page_text.break_with('\n'),
            "Tm" if std::mem::replace(&mut line, number(5)) != number(5) => page_text.break_with('\n'),
            "T*" | "'" | "\"" => page_text.break_with('\n'),
            "ET" if page_text.text.ends_with(|c: char| c.is_ascii()) => page_text.break_with(' '),
            _ => {}
        }
        let Some(shown) = operation.operands.last().filter(|_| matches!(operator, "Tj" | "TJ" | "'" | "\"")) else {
            continue;
        };
        let encoding = || fonts.get(font)?.get_font_encoding_with_limit(pdf, MAX_STREAM_BYTES).ok();
        if encodings.len() > 32 {
            encodings.clear();
        }
        let encoding = encodings.entry(font).or_insert_with(encoding).as_ref();
        for part in shown.as_array().map_or(std::slice::from_ref(shown), Vec::as_slice) {
            match part.as_str().map(|bytes| lopdf::Document::decode_text(encoding?, bytes).ok()) {
                Ok(Some(text)) if page_text.text.len() < MAX_TEXT_BYTES => page_text.text.push_str(&text),
                Ok(_) => page_text.is_whole = false,
                Err(_) if part.as_float().is_ok_and(|gap| -gap > WORD_GAP) => page_text.break_with(' '),
                Err(_) => {}
            }
        }
    }
    Some(page_text)
}
