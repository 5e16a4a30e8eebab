//! What stands within a paragraph and is not its text: text boxes, charts, pictures and other programs' objects.

use bl_document::Inline;

use crate::office::builder::Builder;
use crate::office::package::Element;
use crate::office::pictures::{is_large_extent, object_mark, picture_mark, undescribed_picture};

/// What stands for it in the line. What has text of its own is added to `attached` instead.
pub fn marks_of<'xml>(drawing: &'xml Element, attached: &mut Vec<&'xml Element>, builder: &mut Builder) -> Vec<Inline> {
    let attached_before = attached.len();
    let mut alt_texts = Vec::new();
    find_contents(drawing, attached, &mut alt_texts);
    if attached.len() > attached_before || drawing.children().all(is_hidden) {
        return Vec::new();
    }
    let mut marks: Vec<_> = alt_texts.into_iter().filter_map(picture_mark).collect();
    marks.dedup_by(|one, other| one.text() == other.text());
    if let Some(object) = drawing.find("OLEObject").or(drawing.find("objectEmbed")) {
        let mark = object_mark(object.attr("ProgID").or(object.attr("progId")).unwrap_or_default(), builder);
        marks.push(mark.as_str().into());
    }
    if marks.is_empty() && drawing.find("blip").is_some() && drawing.find("extent").is_some_and(is_large_extent) {
        marks.push(undescribed_picture());
    }
    marks
}

fn is_hidden(shape: &Element) -> bool {
    let names = shape.child("docPr").or(shape.child("cNvPr"));
    names.is_some_and(|names| names.flag("hidden") == Some(true))
        || shape.attr("style").is_some_and(|style| style.contains("visibility:hidden"))
}

fn find_contents<'xml>(element: &'xml Element, contents: &mut Vec<&'xml Element>, alt_texts: &mut Vec<&'xml str>) {
    for child in element.children().filter(|child| !is_hidden(child)) {
        match child.name() {
            "txbxContent" | "txBody" | "chart" | "relIds" => contents.push(child),
            "textpath" if child.attr("string").is_some() => contents.push(child),
            _ => {
                alt_texts.extend(child.attr("descr").or(child.attr("alt")));
                find_contents(child, contents, alt_texts);
            }
        }
    }
}
