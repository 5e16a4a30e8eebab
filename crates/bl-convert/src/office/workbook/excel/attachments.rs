//! What lies over a sheet's cells. These parts are XML in both formats.

use std::collections::{BTreeSet, HashMap};

use bl_text::plain::one_line;
use bl_types::Failure;

use super::format::SheetSource;
use crate::office::builder::{Builder, Role};
use crate::office::drawing::{self, chart, text};
use crate::office::package::{Element, Package, PartSource, Relationships};
use crate::office::pictures::{chart_mark, picture_mark};
use crate::office::workbook::grid::CellPlace;
use crate::office::workbook::sheet::{Note, SheetCell};

/// The names of those who commented, by their ids.
pub type Persons = HashMap<String, String>;

pub fn persons(package: &Package<'_>, related: &Relationships) -> Result<Persons, Failure> {
    let entry = |person: &Element| Some((person.attr("id")?.to_owned(), person.attr("displayName")?.to_owned()));
    Ok(related.xml_of_kind(package, "person")?.children().filter_map(entry).collect())
}

/// A thread of comments replaces the note in its cell, which is only a copy for older programs.
pub fn add_threads(source: &SheetSource<'_, '_>, persons: &Persons, notes: &mut Vec<Note>) -> Result<(), Failure> {
    let note = |comment: &Element| {
        Some(Note {
            place: CellPlace::named(comment.attr("ref")?)?,
            author: comment.attr("personId").and_then(|id| persons.get(id)).cloned().unwrap_or_default(),
            text: comment.child("text")?.text().as_ref().into(),
        })
    };
    let root = source.related.xml_of_kind(source.package, "threadedComment")?;
    let comments: Vec<_> = root.children().filter_map(note).collect();
    let places: BTreeSet<_> = comments.iter().map(|comment| comment.place).collect();
    notes.retain(|note| !places.contains(&note.place));
    notes.extend(comments);
    Ok(())
}

/// Each is in the cell under its upper left corner.
pub fn check_boxes(source: &SheetSource<'_, '_>) -> Result<Vec<SheetCell>, Failure> {
    let mut cells = Vec::new();
    for part in source.related.parts_of_kind("vmlDrawing").filter(|part| source.package.has(part)) {
        let markup = source.package.text(part)?;
        if markup.contains("\"Checkbox\"") {
            // Excel writes its line breaks as in HTML.
            let root = Element::parse(&markup.replace("<br>", " "))?;
            cells.extend(root.find_all("shape").into_iter().filter_map(check_box));
        }
    }
    Ok(cells)
}

fn check_box(shape: &Element) -> Option<SheetCell> {
    let data = shape.child("ClientData").filter(|data| data.attr("ObjectType") == Some("Checkbox"))?;
    if shape.attr("style").is_some_and(|style| style.contains("visibility:hidden")) {
        return None;
    }
    let anchor = data.child("Anchor")?.text();
    let corner: Vec<u32> = anchor.split(',').map_while(|number| number.trim().parse().ok()).collect();
    let [column, _, row, ..] = corner[..] else { return None };
    let is_ticked = data.child("Checked").is_some_and(|state| state.text().trim() == "1");
    let caption = shape.child("textbox").map(Element::text).unwrap_or_default();
    Some(SheetCell::check_box(CellPlace { row, column }, is_ticked, &one_line(&caption)))
}

/// Text boxes, charts, diagrams and the descriptions of pictures.
pub fn add_drawings(sheet: &SheetSource<'_, '_>, builder: &mut Builder) -> Result<(), Failure> {
    for part in sheet.related.parts_of_kind("drawing") {
        let source = PartSource::of(sheet.package, part)?;
        add_shapes(&sheet.package.xml(part)?, &source, sheet, builder)?;
    }
    Ok(())
}

fn add_shapes(
    group: &Element,
    source: &PartSource<'_, '_>,
    sheet: &SheetSource<'_, '_>,
    builder: &mut Builder,
) -> Result<(), Failure> {
    for shape in group.children() {
        let names = shape.children().next().and_then(|properties| properties.child("cNvPr"));
        match shape.name() {
            _ if names.is_some_and(|names| names.flag("hidden") == Some(true)) => {}
            "txBody" => text::add(shape, &[], source, builder),
            "pic" => {
                let mark = names.and_then(|names| picture_mark(names.attr("descr")?));
                builder.paragraph(Role::Body, &mark.unwrap_or_default());
            }
            "chart" => {
                let root = source.part(shape.prefixed_attr("id")).and_then(|part| source.package.xml(part));
                if let Some(root) = builder.or_gap("a chart", root)? {
                    add_chart(&root, sheet, builder);
                }
            }
            "relIds" => drawing::add_graphic(shape, source, builder)?,
            _ => add_shapes(shape, source, sheet, builder)?,
        }
    }
    Ok(())
}

/// A chart of cells that are in the text anyway would only repeat them.
fn add_chart(root: &Element, sheet: &SheetSource<'_, '_>, builder: &mut Builder) {
    let is_in_the_text = |formula: &&Element| {
        let formula = formula.text();
        let name = formula.split('!').next().unwrap_or_default().trim_matches(['(', '\'']);
        sheet.visible_sheets.contains(&name.replace("''", "'"))
    };
    let formulas = root.find_all("f");
    if !formulas.is_empty() && formulas.iter().all(is_in_the_text) && root.find("numLit").is_none() {
        let title = root.child("chart").and_then(chart::title_of).unwrap_or_default();
        builder.paragraph(Role::Body, &chart_mark(&title).as_str().into());
    } else {
        chart::add(root, builder);
    }
}
