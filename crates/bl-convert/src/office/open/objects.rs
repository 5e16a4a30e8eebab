//! What a frame holds when it holds no text: a formula, a chart, a picture, or another program's object.

use bl_document::{Content, Inline, Table};
use bl_text::plain::one_line;
use bl_types::Failure;

use super::styles::points;
use crate::office::builder::{Builder, Line, blocks_of_html};
use crate::office::drawing::chart::add_title;
use crate::office::package::{Element, Package, resolve};
use crate::office::pictures::{is_large, object_mark, picture_mark, undescribed_picture};

/// Adds it to the line. A chart cannot stand in one, so it is given back, for [`add_chart`].
pub fn add_to_line(
    frame: &Element,
    package: &Package<'_>,
    line: &mut Line,
    builder: &mut Builder,
) -> Result<Option<Element>, Failure> {
    let Some(object) = frame.child("object").or(frame.child("object-ole")) else {
        if let Some(mark) = mark_of(frame).or_else(|| is_large_picture(frame).then(undescribed_picture)) {
            line.push_mark(&mark);
        }
        return Ok(None);
    };
    let part = resolve("", &format!("{}/content.xml", object.attr("href").unwrap_or("absent")));
    if package.has(&part) {
        let xml = package.text(&part)?;
        let root = builder.or_gap("an embedded object", Element::parse(&xml))?.unwrap_or_default();
        if root.at(&["body", "chart"]).is_some() {
            return Ok(Some(root));
        }
        if root.name() == "math" {
            // HTML knows MathML only without a prefix.
            let blocks = blocks_of_html(&xml.replace("<math:", "<").replace("</math:", "</"))?.blocks;
            blocks.iter().for_each(|formula| line.push_formula(formula.text()));
            return Ok(None);
        }
    }
    line.push_plain(&format!(" {} ", object_mark("", builder)));
    Ok(None)
}

fn mark_of(picture: &Element) -> Option<Inline> {
    ["desc", "title"].iter().find_map(|name| picture_mark(&picture.child(name)?.text()))
}

/// A picture with no alt text, and no text on it.
pub fn is_bare_picture(frame: &Element) -> bool {
    let Some(picture) = frame.children().next().filter(|first| first.name() == "image") else { return false };
    mark_of(frame).is_none() && picture.children_named("p").all(|line| line.text().trim().is_empty())
}

pub fn is_large_picture(frame: &Element) -> bool {
    let side = |name| frame.attr(name).and_then(points).unwrap_or(0.0);
    frame.child("image").is_some() && is_large(side("width"), side("height"))
}

/// A chart keeps a table of its values.
pub fn add_chart(root: &Element, builder: &mut Builder) {
    let text_of =
        |element: &Element| one_line(&element.find_all("p").iter().map(|p| p.text() + " ").collect::<String>());
    let title_of = |owner: &Element| owner.child("title").map(text_of).unwrap_or_default();
    let Some(chart) = root.at(&["body", "chart", "chart"]) else { return };
    let axes = chart.find_all("axis");
    let axis_title = |name| axes.iter().find(|axis| axis.attr("dimension") == Some(name)).map(|axis| title_of(axis));
    add_title(&title_of(chart), &axis_title("y").unwrap_or_default(), builder);
    let mut rows: Vec<Vec<Inline>> = Vec::new();
    for row in chart.find_all("table-row") {
        let values =
            row.children().map(|cell| if cell.attr("value") == Some("NaN") { String::new() } else { text_of(cell) });
        rows.push(values.map(|value| value.as_str().into()).collect());
    }
    match rows.first_mut().and_then(|header| header.first_mut()) {
        Some(corner) => *corner = axis_title("x").unwrap_or_default().as_str().into(),
        None => return builder.gap("a chart was saved without its values"),
    }
    builder.push(Content::Table(Table::of(&rows)));
}
