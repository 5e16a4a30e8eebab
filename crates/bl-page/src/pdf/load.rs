//! Unpacks a PDF and its pages, within limits on memory.

use std::cell::Cell;

use lopdf::content::Content;
use lopdf::{LoadOptions, Object, ObjectId};

/// A value takes over a hundred times as many bytes in memory as in the file, so these are low.
pub const MAX_STREAM_BYTES: usize = 1 << 20;
const MAX_DELIMITERS: usize = 750_000;
const MAX_DELIMITERS_A_PAGE: usize = 150_000;
const MAX_LOADED_BYTES: usize = 96 << 20;

thread_local! {
    // The loader's filter is a plain function, so it has nowhere else to count.
    static LOADED_BYTES: Cell<usize> = const { Cell::new(0) };
}

pub fn document(bytes: &[u8]) -> Result<lopdf::Document, String> {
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

pub fn page_content(pdf: &lopdf::Document, page: ObjectId) -> Option<Content> {
    let bytes = pdf.get_page_content_with_limit(page, MAX_STREAM_BYTES).ok()?;
    if delimiters(&bytes) > MAX_DELIMITERS_A_PAGE {
        return None;
    }
    Content::decode(&bytes).ok()
}

/// A bound on the number of values, found without parsing.
fn delimiters(bytes: &[u8]) -> usize {
    bytes.iter().filter(|byte| b" \t\r\n\x0c\0[]<(/+-.".contains(byte)).count()
}

fn within_budget(id: ObjectId, object: &mut Object) -> Option<(ObjectId, Object)> {
    LOADED_BYTES.set(LOADED_BYTES.get() + memory_bytes(object));
    (LOADED_BYTES.get() <= MAX_LOADED_BYTES).then(|| (id, object.clone()))
}

fn memory_bytes(object: &Object) -> usize {
    let inner = match object {
        Object::Array(items) => 2 * size_of::<Object>() + items.iter().map(memory_bytes).sum::<usize>(),
        Object::Dictionary(fields) => fields.iter().map(|(name, value)| name.len() + 64 + memory_bytes(value)).sum(),
        Object::Stream(stream) => {
            stream.content.len() + stream.dict.iter().map(|(_, value)| memory_bytes(value)).sum::<usize>()
        }
        Object::String(bytes, _) | Object::Name(bytes) => bytes.len(),
        _ => 0,
    };
    size_of::<Object>() + inner
}
