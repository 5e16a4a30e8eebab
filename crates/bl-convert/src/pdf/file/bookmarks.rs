//! The outline that a viewer shows beside the pages.

use bl_text::plain::one_line;
use hayro_interpret::TransformExt;
use hayro_interpret::hayro_syntax::Pdf;
use hayro_interpret::hayro_syntax::object::{Array, Dict, MaybeRef, Name, Object, ObjectIdentifier};
use hayro_interpret::kurbo::Point;
use rustc_hash::{FxHashMap, FxHashSet};

use super::strings::text_at;

const DEEPEST_LEVEL: u8 = 6;

#[derive(Debug)]
pub struct Bookmark {
    pub title: String,
    pub level: u8,
    /// From 1.
    pub page: u32,
    /// How far down the page it leads, if it says.
    pub y: Option<f32>,
}

/// In the outline's order. One that leads to no page of this file is left out.
pub fn of(pdf: &Pdf, catalog: &Dict<'_>) -> Vec<Bookmark> {
    let Some(first) = catalog.get::<Dict<'_>>("Outlines").and_then(|outline| outline.get_ref("First")) else {
        return Vec::new();
    };
    let places = Destinations::of(pdf, catalog);
    let mut bookmarks = Vec::new();
    let mut seen = FxHashSet::default();
    let mut waiting = vec![(ObjectIdentifier::from(first), 1)];
    while let Some((id, level)) = waiting.pop() {
        let Some(entry) = pdf.xref().get::<Dict<'_>>(id).filter(|_| seen.insert(id)) else { continue };
        waiting.extend(entry.get_ref("Next").map(|next| (next.into(), level)));
        waiting.extend(entry.get_ref("First").map(|child| (child.into(), DEEPEST_LEVEL.min(level + 1))));
        let title = one_line(&text_at(&entry, "Title").unwrap_or_default());
        let destination = entry.get::<Object<'_>>("Dest").or_else(|| entry.get::<Dict<'_>>("A")?.get("D"));
        if let Some((page, y)) = destination.and_then(|destination| places.find(destination))
            && !title.is_empty()
        {
            bookmarks.push(Bookmark { title, level, page, y });
        }
    }
    bookmarks
}

/// Turns a destination into a place.
struct Destinations<'a> {
    pdf: &'a Pdf,
    page_indices: FxHashMap<ObjectIdentifier, usize>,
    /// A file may name thousands of places, so only those that are asked for are read.
    named: FxHashMap<Vec<u8>, MaybeRef<Object<'a>>>,
}

impl<'a> Destinations<'a> {
    fn of(pdf: &'a Pdf, catalog: &Dict<'a>) -> Self {
        let ids = pdf.pages().iter().enumerate().filter_map(|(index, page)| Some((page.raw().obj_id()?, index)));
        let old_names = catalog.get::<Dict<'_>>("Dests").unwrap_or_default();
        let mut named: FxHashMap<_, _> = old_names.entries().map(|(name, place)| (name.to_vec(), place)).collect();

        let mut seen = FxHashSet::default();
        let mut nodes =
            Vec::from_iter(catalog.get::<Dict<'_>>("Names").and_then(|names| names.get::<Dict<'_>>("Dests")));
        while let Some(node) = nodes.pop() {
            let kids = node.get::<Array<'_>>("Kids").unwrap_or_default();
            nodes.extend(kids.filter_iter::<Dict<'_>>().filter(|kid| seen.insert(kid.obj_id())));
            let mut pairs = node.get::<Array<'_>>("Names").unwrap_or_default().raw_iter();
            while let (Some(name), Some(place)) = (pairs.next(), pairs.next()) {
                if let Some(Object::String(name)) = resolved(pdf, &name) {
                    named.insert(name.to_vec(), place);
                }
            }
        }
        Self { pdf, page_indices: ids.collect(), named }
    }

    fn find(&self, destination: Object<'a>) -> Option<(u32, Option<f32>)> {
        let by_name = |name: &[u8]| resolved(self.pdf, self.named.get(name)?);
        let place = match destination {
            Object::Name(name) => by_name(&name)?,
            Object::String(name) => by_name(&name)?,
            place => place,
        };
        let parts = match place {
            Object::Dict(dict) => dict.get::<Array<'_>>("D")?,
            place => place.into_array()?,
        };
        let mut parts = parts.raw_iter();
        let index = match parts.next()? {
            MaybeRef::Ref(page) => *self.page_indices.get(&page.into())?,
            MaybeRef::NotRef(number) => usize::from(number.into_u16()?),
        };
        let mut parts = parts.map(|part| resolved(self.pdf, &part));
        let fit = parts.next().flatten().and_then(Object::into_name);
        let top = match fit.as_ref().map(Name::as_str) {
            Some("XYZ") => parts.nth(1),
            Some("FitH" | "FitBH") => parts.next(),
            _ => None,
        };
        let to_page = self.pdf.pages().get(index)?.initial_transform(true).to_kurbo();
        let y = top.flatten().and_then(Object::into_f32).map(|top| (to_page * Point::new(0.0, top.into())).y as f32);
        Some((index as u32 + 1, y))
    }
}

fn resolved<'a>(pdf: &'a Pdf, object: &MaybeRef<Object<'a>>) -> Option<Object<'a>> {
    match object {
        MaybeRef::Ref(id) => pdf.xref().get((*id).into()),
        MaybeRef::NotRef(object) => Some(object.clone()),
    }
}
