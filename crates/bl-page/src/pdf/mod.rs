//! The text of a PDF, within limits on what it may unpack to.

mod load;
mod page;

use bl_text::invisible::printable;
use bl_text::plain::excerpt;
use bl_wire::Failure;

use self::page::MAX_TEXT_BYTES;
use crate::document::{Document, Rules};

pub fn read(bytes: &[u8], rules: &Rules<'_>) -> Result<Document, Failure> {
    let unreadable = |why: String| Failure::bad_response(format!("the PDF cannot be read: {}", excerpt(&why, 150)));
    let pdf = load::document(bytes).map_err(unreadable)?;
    let mut content = String::new();
    let mut count = 0;
    let mut unread = 0;
    for id in pdf.page_iter() {
        if (rules.is_late)() || content.len() > MAX_TEXT_BYTES {
            return Err(Failure::bad_response("the PDF is too long to read in the time and memory allowed"));
        }
        count += 1;
        let Some(page) = page::read(&pdf, id) else {
            unread += 1;
            continue;
        };
        let text = page.text.trim();
        if !page.is_whole || text.is_empty() {
            unread += 1;
        }
        content.push_str(text);
        content.push_str("\n\n");
    }
    let content = printable(content.trim());
    if !content.contains(char::is_alphanumeric) {
        return Err(Failure::bad_response("the PDF has no text that can be read; it may be scanned, or locked"));
    }
    let gap = (unread > 0).then(|| format!("{unread} of its {count} pages gave no text, or not all of it"));
    Ok(Document { title: title(&pdf), published_at: None, content, gap })
}

fn title(pdf: &lopdf::Document) -> Option<String> {
    let info = pdf.trailer.get_deref(b"Info", pdf).ok()?.as_dict().ok()?;
    let title = info.get_deref(b"Title", pdf).and_then(lopdf::decode_text_string).ok()?;
    let title = excerpt(&title, 300);
    (!title.is_empty()).then_some(title)
}
