//! OpenDocument's texts and slides: `.odt` and `.odp`.

mod body;
mod numbering;
pub mod objects;
mod rows;
mod spans;
mod styles;

use bl_document::Block;
use bl_types::Failure;

use self::body::OpenBody;
pub use self::spans::Spans;
pub use self::styles::{OpenStyles, SpanSetting};
use super::builder::{Builder, one_line};
use super::package::{Element, Package};

pub fn read(package: &Package<'_>, main_part: &str, builder: &mut Builder) -> Result<(), Failure> {
    let content = package.xml(main_part)?;
    let common = builder.or_gap("the styles", package.xml_if_any("styles.xml"))?.unwrap_or_default();
    let mut body = OpenBody::new(OpenStyles::of(&[&common, &content]), package, builder);
    body.styles.is_on_paper =
        content.at(&["body", "text"]).is_some() && ![&common, &content].into_iter().any(spans::has_backdrop);
    for whole in content.children_named("body").flat_map(Element::children) {
        if whole.name() == "text" {
            body.add(whole)?;
        } else {
            add_slides(whole, &mut body)?;
        }
    }
    for (number, note) in (1..).zip(std::mem::take(&mut body.notes)) {
        let blocks = body.blocks_of(note)?;
        body.builder.note(number, blocks);
    }
    // The automatic styles of the two parts have the same names.
    body.styles = OpenStyles::of(&[&common]);
    for margin in common.find_all("master-page").into_iter().flat_map(Element::children) {
        let is_margin = margin.name().starts_with("header") || margin.name().starts_with("footer");
        if is_margin && margin.flag("display") != Some(false) {
            let blocks = body.blocks_of(margin)?;
            body.builder.margin(blocks);
        }
    }
    Ok(())
}

fn add_slides<'a>(deck: &'a Element, body: &mut OpenBody<'a, '_>) -> Result<(), Failure> {
    body.lists.are_on_slides = true;
    for declared in deck.children().filter(|child| matches!(child.name(), "header-decl" | "footer-decl")) {
        body.builder.margin(vec![Block::paragraph(declared.text().trim())]);
    }
    for (number, slide) in (1..).zip(deck.children_named("page")) {
        let styles = body.styles.chain("drawing-page", slide);
        let visibility = styles.iter().find_map(|style| style.child("drawing-page-properties")?.attr("visibility"));
        if visibility == Some("hidden") {
            body.builder.hidden_slide(number);
            continue;
        }
        let mut shapes: Vec<_> = slide.children().filter(|child| child.name() != "notes").collect();
        let title =
            shapes.iter().position(|shape| shape.attr("class") == Some("title")).map(|place| shapes.remove(place));
        let title = title.map(|title| body.blocks_of(title)).transpose()?.unwrap_or_default();
        body.builder.begin_slide(number, &one_line(&title));
        let (pictures, others): (Vec<_>, _) = shapes.into_iter().partition(|shape| objects::is_bare_picture(shape));
        others.into_iter().try_for_each(|shape| add_shape(shape, body))?;
        let has_only_pictures = body.builder.is_slide_empty() && !pictures.is_empty();
        if has_only_pictures || pictures.into_iter().any(objects::is_large_picture) {
            body.builder.end_slide_with_picture(number);
        }
        let outer = body.builder.begin_nested();
        let outcome =
            slide.children_named("notes").flat_map(Element::children).try_for_each(|shape| add_shape(shape, body));
        let notes = body.builder.end_nested(outer);
        body.builder.speakers_notes(notes);
        outcome?;
    }
    Ok(())
}

fn add_shape<'a>(shape: &'a Element, body: &mut OpenBody<'a, '_>) -> Result<(), Failure> {
    body.builder.end_list();
    match shape.attr("class") {
        Some("page-number") => {}
        Some("header" | "footer" | "date-time") => {
            let blocks = body.blocks_of(shape)?;
            body.builder.margin(blocks);
        }
        _ => body.add(shape)?,
    }
    Ok(())
}
