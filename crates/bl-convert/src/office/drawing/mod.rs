//! What Office draws alike in every program (DrawingML): shapes' text, tables, charts and SmartArt.

pub mod chart;
mod diagram;
pub mod text;

use bl_types::Failure;

use super::builder::{Builder, Cell};
use super::package::{Element, PartSource};

/// Reads a chart, a SmartArt diagram or a table. Any other element adds nothing.
pub fn add_graphic(graphic: &Element, source: &PartSource<'_, '_>, builder: &mut Builder) -> Result<(), Failure> {
    let root_of = |attribute| source.package.xml(source.part(graphic.prefixed_attr(attribute))?);
    match graphic.name() {
        "chart" => {
            if let Some(root) = builder.or_gap("a chart", root_of("id"))? {
                chart::add(&root, builder);
            }
        }
        "relIds" => {
            if let Some(root) = builder.or_gap("a diagram", root_of("dm"))? {
                diagram::add(&root, source, builder);
            }
        }
        "tbl" => add_table(graphic, source, builder),
        _ => {}
    }
    Ok(())
}

/// Every place in its grid has a cell, also one that another covers.
fn add_table(table: &Element, source: &PartSource<'_, '_>, builder: &mut Builder) {
    let mut rows = Vec::new();
    for row in table.children_named("tr") {
        let mut cells: Vec<Cell> = Vec::new();
        for cell in row.children_named("tc") {
            if let Some(before) = cells.last_mut().filter(|_| cell.flag("hMerge") == Some(true)) {
                before.columns += 1;
                continue;
            }
            let outer = builder.begin_nested();
            if let Some(body) = cell.child("txBody").filter(|_| cell.flag("vMerge") != Some(true)) {
                text::add(body, &[], source, builder);
            }
            cells.push(Cell { blocks: builder.end_nested(outer), columns: 1 });
        }
        rows.push(cells);
    }
    builder.table(rows);
}
