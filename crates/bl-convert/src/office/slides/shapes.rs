//! The shapes of one slide, in the order in which PowerPoint reads them aloud.

use bl_document::Inline;
use bl_types::Failure;

use super::layout::{Placeholder, SlideLayout};
use crate::office::builder::{Builder, Role};
use crate::office::drawing::{self, text};
use crate::office::package::{Element, PartSource};
use crate::office::pictures::{is_large_extent, object_mark, picture_mark};

#[derive(Clone, Copy)]
pub struct SlideSize {
    pub width: f64,
    pub height: f64,
}

/// Those that are not hidden, with those of its groups.
pub fn shapes_of(slide: &Element) -> Vec<&Element> {
    shown_shapes_of(slide, None)
}

/// Those that the slide shows, if it is of this size.
pub fn shown_shapes_of(slide: &Element, size: Option<SlideSize>) -> Vec<&Element> {
    // An animation may carry a shape onto the slide.
    let size = size.filter(|_| slide.child("timing").and_then(|timing| timing.find("animMotion")).is_none());
    slide.at(&["cSld", "spTree"]).map(|tree| shapes_in(tree, size)).unwrap_or_default()
}

fn shapes_in(group: &Element, size: Option<SlideSize>) -> Vec<&Element> {
    let mut shapes = Vec::new();
    for child in group.children() {
        let Some(names) = names_of(child) else { continue };
        if names.flag("hidden") == Some(true) || size.and_then(|size| is_outside(child, size)) == Some(true) {
            continue;
        }
        if child.name() == "grpSp" {
            // A group has its own scale.
            shapes.append(&mut shapes_in(child, None));
        } else {
            shapes.push(child);
        }
    }
    shapes
}

/// `None` if that is not known. A title may lie off its slide, so as only to name it.
fn is_outside(shape: &Element, slide: SlideSize) -> Option<bool> {
    let place = shape.children().find_map(|properties| properties.child("xfrm")).or(shape.child("xfrm"))?;
    if place.number::<i64>("rot").is_some_and(|angle| angle != 0) || Placeholder::of(shape).is_some() {
        return None;
    }
    let (corner, size) = (place.child("off")?, place.child("ext")?);
    let (left, top): (f64, f64) = (corner.number("x")?, corner.number("y")?);
    let (right, bottom) = (left + size.number::<f64>("cx")?, top + size.number::<f64>("cy")?);
    Some(left > slide.width || top > slide.height || right < 0.0 || bottom < 0.0)
}

/// The element that has a shape's name and its alt text.
fn names_of(shape: &Element) -> Option<&Element> {
    shape.children().next()?.child("cNvPr")
}

/// Takes the shape that is the slide's title out of `shapes`.
pub fn take_title(shapes: &mut Vec<&Element>, source: &PartSource<'_, '_>) -> Option<Inline> {
    let place = shapes.iter().position(|shape| Placeholder::of(shape).is_some_and(|place| place.kind == "title"))?;
    Some(text::one_line(shapes.remove(place).child("txBody")?, source))
}

pub fn add(
    shape: &Element,
    layout: &SlideLayout,
    source: &PartSource<'_, '_>,
    builder: &mut Builder,
) -> Result<(), Failure> {
    let place = Placeholder::of(shape);
    if let Some(body) = shape.child("txBody") {
        match place {
            Some(Placeholder { kind: "sldNum" | "sldImg", .. }) => {}
            Some(Placeholder { kind: "dt" | "ftr" | "hdr", .. }) => add_to_margin(body, source, builder),
            Some(Placeholder { kind: "title", .. }) | None => text::add(body, &[], source, builder),
            Some(place) => text::add(body, &layout.styles_for(place), source, builder),
        }
    } else if let Some(object) = shape.find("oleObj") {
        let mark = object_mark(object.attr("progId").unwrap_or_default(), builder);
        builder.paragraph(Role::Body, &mark.as_str().into());
    } else if let Some(data) = shape.at(&["graphic", "graphicData"]) {
        data.children().try_for_each(|graphic| drawing::add_graphic(graphic, source, builder))?;
    } else if let Some(mark) = mark_of(shape) {
        builder.paragraph(Role::Body, &mark);
    }
    Ok(())
}

fn mark_of(picture: &Element) -> Option<Inline> {
    picture_mark(names_of(picture)?.attr("descr")?)
}

/// One with no size of its own fills a place in the layout.
pub fn is_large_undescribed_picture(shape: &Element) -> bool {
    shape.name() == "pic" && mark_of(shape).is_none() && shape.at(&["spPr", "xfrm", "ext"]).is_none_or(is_large_extent)
}

/// The text that a layout or a master puts on each of its slides. Its placeholders are only prompts.
pub fn add_fixed_text(layout: &Element, source: &PartSource<'_, '_>, builder: &mut Builder) {
    let fixed = shapes_of(layout).into_iter().filter(|shape| Placeholder::of(shape).is_none());
    fixed.filter_map(|shape| shape.child("txBody")).for_each(|body| add_to_margin(body, source, builder));
}

fn add_to_margin(body: &Element, source: &PartSource<'_, '_>, builder: &mut Builder) {
    let outer = builder.begin_nested();
    text::add(body, &[], source, builder);
    let blocks = builder.end_nested(outer);
    builder.margin(blocks);
}
