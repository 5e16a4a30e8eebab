//! What a slide takes from its layout, and that from its master.

use std::rc::Rc;

use crate::office::package::Element;

/// The place that a shape has in its slide's layout.
#[derive(Clone, Copy)]
pub struct Placeholder<'a> {
    pub kind: &'a str,
    index: Option<&'a str>,
}

impl<'a> Placeholder<'a> {
    pub fn of(shape: &'a Element) -> Option<Self> {
        let element = shape.children().next()?.at(&["nvPr", "ph"])?;
        let kind = match element.attr("type") {
            Some("ctrTitle") => "title",
            kind => kind.unwrap_or("body"),
        };
        Some(Self { kind, index: element.attr("idx") })
    }
}

#[derive(Default)]
pub struct SlideLayout {
    pub own: Element,
    pub master: Rc<Element>,
}

impl SlideLayout {
    /// The lists of styles that hold for the text of this placeholder, nearest first.
    pub fn styles_for(&self, place: Placeholder<'_>) -> Vec<&Element> {
        let in_layout = shape_where(&self.own, |other| other.index == place.index)
            .or_else(|| shape_where(&self.own, |other| other.kind == place.kind));
        let in_master = shape_where(&self.master, |other| other.kind == "body");
        let of_shapes = in_layout.into_iter().chain(in_master).filter_map(|shape| shape.at(&["txBody", "lstStyle"]));
        of_shapes.chain(self.master.at(&["txStyles", "bodyStyle"])).collect()
    }
}

fn shape_where(slide: &Element, is_it: impl Fn(Placeholder<'_>) -> bool) -> Option<&Element> {
    slide.at(&["cSld", "spTree"])?.children().find(|shape| Placeholder::of(shape).is_some_and(&is_it))
}
