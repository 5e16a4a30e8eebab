//! What lies over a page: links, the values of a form, and readers' comments.

use std::rc::Rc;

use bl_text::plain::one_line;
use hayro_interpret::hayro_syntax::object::{Array, Dict, Name, Object, Rect};
use hayro_interpret::hayro_syntax::page::Page;
use hayro_interpret::{RectExt, TransformExt};
use url::Url;

use super::strings::{self, text_at};
use crate::pdf::geometry::Bounds;

/// The flags "hidden" and "no view".
const UNSEEN: u32 = 1 << 1 | 1 << 5;
/// The flag of a field that shows only stars.
const PASSWORD: u32 = 1 << 13;
/// How far up a field's parents are asked for its value.
const MAX_PARENTS: usize = 8;

#[derive(Default)]
pub struct Annotations {
    pub links: Vec<LinkArea>,
    pub fields: Vec<FormField>,
    pub comments: Vec<String>,
}

pub struct LinkArea {
    pub area: Bounds,
    pub target: Rc<Url>,
}

pub struct FormField {
    pub area: Bounds,
    pub value: String,
}

pub fn of(page: &Page<'_>) -> Annotations {
    let mut found = Annotations::default();
    let to_page = page.initial_transform(true).to_kurbo();
    let all = page.raw().get::<Array<'_>>("Annots").unwrap_or_default();
    for annotation in all.filter_iter::<Dict<'_>>() {
        let (Some(kind), Some(rect)) = (annotation.get::<Name<'_>>("Subtype"), annotation.get::<Rect>("Rect")) else {
            continue;
        };
        if annotation.get::<u32>("F").unwrap_or_default() & UNSEEN != 0 {
            continue;
        }
        let area = Bounds::from(to_page.transform_rect_bbox(rect.to_kurbo()));
        match kind.as_str() {
            "Link" => found.links.extend(target(&annotation).map(|target| LinkArea { area, target })),
            "Widget" => found.fields.extend(value(&annotation).map(|value| FormField { area, value })),
            // It only shows its parent's text.
            "Popup" => {}
            _ => found.comments.extend(comment(&annotation)),
        }
    }
    found
}

/// Only a link to the web has one.
fn target(link: &Dict<'_>) -> Option<Rc<Url>> {
    let address = Url::parse(&text_at(&link.get::<Dict<'_>>("A")?, "URI")?).ok()?;
    matches!(address.scheme(), "http" | "https").then(|| address.into())
}

fn value(widget: &Dict<'_>) -> Option<String> {
    let family =
        || std::iter::successors(Some(widget.clone()), |field| field.get::<Dict<'_>>("Parent")).take(MAX_PARENTS);
    if family().find_map(|field| field.get::<Name<'_>>("FT"))?.as_str() == "Btn" {
        let is_ticked = widget.get::<Name<'_>>("AS")?.as_str() != "Off";
        return Some(if is_ticked { "☑" } else { "☐" }.to_owned());
    }
    if family().find_map(|field| field.get::<u32>("Ff")).is_some_and(|flags| flags & PASSWORD != 0) {
        return None;
    }
    let text_of = |object: Object<'_>| object.into_string().map(|string| strings::text(&string));
    let value = match family().find_map(|field| field.get::<Object<'_>>("V"))? {
        Object::Array(chosen) => chosen.iter().filter_map(text_of).collect::<Vec<_>>().join(", "),
        Object::Stream(stream) => strings::text(&stream.decoded_data().ok()?),
        other => text_of(other)?,
    };
    Some(one_line(&value)).filter(|value| !value.is_empty())
}

fn comment(annotation: &Dict<'_>) -> Option<String> {
    let line = |key| text_at(annotation, key).map(|text| one_line(&text)).filter(|text| !text.is_empty());
    let said = line("Contents")?;
    Some(line("T").map_or_else(|| said.clone(), |author| format!("{author}: {said}")))
}
