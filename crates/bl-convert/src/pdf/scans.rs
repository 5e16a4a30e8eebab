//! A scanned page often has its recognised text behind its picture, unseen. The library skips that text, and reads
//! nothing at all of a file that is mostly pictures.

use std::collections::BTreeSet;

use lopdf::{Document, Object, Stream, dictionary};

use super::edit;

/// A copy with no pictures, in which the text of these pages is visible. `None` if it cannot be made.
pub fn with_text_alone(bytes: &[u8], pages: &BTreeSet<u32>) -> Option<Vec<u8>> {
    let mut pdf = Document::load_mem(bytes).ok()?;
    // `Tr` sets how text is drawn, if at all.
    edit::pages_and_forms(
        &mut pdf,
        |page| pages.contains(&page),
        |operations, _| {
            operations.retain(|operation| operation.operator != "Tr");
        },
    )?;
    for object in pdf.objects.values_mut().filter(|object| edit::stream_of_kind(object, b"Image").is_some()) {
        let bounds = [0, 0, 1, 1].map(Object::from).to_vec();
        *object = Stream::new(dictionary! { "Subtype" => "Form", "BBox" => bounds }, Vec::new()).into();
    }
    edit::saved(pdf)
}
