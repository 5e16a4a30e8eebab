//! Makes an edited copy of a PDF, for what the library cannot read as it stands.

use std::collections::BTreeMap;

use lopdf::content::{Content, Operation};
use lopdf::{Dictionary, Document, Object, Stream};

/// By the names that the drawing operations use.
pub type FontsByName<'a> = BTreeMap<Vec<u8>, &'a Dictionary>;

/// Edits the drawing operations of the pages that are wanted.
pub fn pages(
    pdf: &mut Document,
    is_wanted: impl Fn(u32) -> bool,
    edit: impl Fn(&mut Vec<Operation>, &FontsByName<'_>),
) -> Option<()> {
    for (_, page) in pdf.get_pages().into_iter().filter(|(number, _)| is_wanted(*number)) {
        let content = edited(&pdf.get_page_content(page), &pdf.get_page_fonts(page).ok()?, &edit)?;
        let id = pdf.add_object(Stream::new(Dictionary::new(), content));
        pdf.get_dictionary_mut(page).ok()?.set("Contents", id);
    }
    Some(())
}

fn edited(
    content: &[u8],
    fonts: &FontsByName<'_>,
    edit: impl Fn(&mut Vec<Operation>, &FontsByName<'_>),
) -> Option<Vec<u8>> {
    let mut content = Content::decode(content).ok()?;
    // Inline pictures hold no text, and cannot be written back.
    content.operations.retain(|operation| operation.operator != "BI");
    edit(&mut content.operations, fonts);
    content.encode().ok()
}

/// As [`pages`], and the same for every form, which is a drawing that pages can share.
pub fn pages_and_forms(
    pdf: &mut Document,
    is_wanted: impl Fn(u32) -> bool,
    edit: impl Fn(&mut Vec<Operation>, &FontsByName<'_>),
) -> Option<()> {
    pages(pdf, is_wanted, &edit)?;
    let mut forms = Vec::new();
    for (id, object) in &pdf.objects {
        if let Some(form) = stream_of_kind(object, b"Form") {
            forms
                .push((*id, edited(&form.get_plain_content().ok()?, &fonts_of(pdf, form).unwrap_or_default(), &edit)?));
        }
    }
    for (id, content) in forms {
        pdf.get_object_mut(id).ok()?.as_stream_mut().ok()?.set_plain_content(content);
    }
    Some(())
}

pub fn stream_of_kind<'a>(object: &'a Object, kind: &[u8]) -> Option<&'a Stream> {
    object.as_stream().ok().filter(|stream| stream.dict.get(b"Subtype").and_then(Object::as_name).ok() == Some(kind))
}

pub fn saved(mut pdf: Document) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    pdf.save_to(&mut bytes).ok()?;
    Some(bytes)
}

fn fonts_of<'a>(pdf: &'a Document, form: &'a Stream) -> Option<FontsByName<'a>> {
    let resources = pdf.get_dict_in_dict(&form.dict, b"Resources").ok()?;
    let mut fonts = BTreeMap::new();
    for (name, font) in pdf.get_dict_in_dict(resources, b"Font").ok()? {
        fonts.insert(name.clone(), pdf.dereference(font).ok()?.1.as_dict().ok()?);
    }
    Some(fonts)
}
