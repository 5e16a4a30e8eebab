//! Workbooks of Excel 2007 and later. Their parts are XML in an `.xlsx` file, and records in an `.xlsb` file.

mod attachments;
mod format;
mod xlsb;
mod xlsx;
mod xml_text;

use bl_types::Failure;

use self::format::{ExcelFormat, SheetSource};
pub use self::xlsb::Xlsb;
pub use self::xlsx::Xlsx;
use super::book::Workbook;
use super::sheet::{Allowance, Sheet};
use super::styles::CellStyles;
use crate::office::binary::damaged;
use crate::office::builder::Builder;
use crate::office::package::{Package, Relationships, resolve};

/// `main` is the part that lists the sheets.
pub fn read<F: ExcelFormat>(package: &Package<'_>, main: &str) -> Result<Workbook, Failure> {
    let related = Relationships::of(package, main)?;
    // Some programs leave these parts out of the relationships.
    let part_of_kind = |kind| {
        let usual = resolve(main, &format!("{kind}.{}", F::EXTENSION));
        related.parts_of_kind(kind).map(str::to_owned).chain([usual]).find(|part| package.has(part))
    };
    let mut workbook = Workbook::default();
    let mut styles = CellStyles::default();
    let entries = F::sheet_list(package, main, &mut styles)?;
    if let Some(part) = part_of_kind("styles") {
        workbook.gaps.unless_damaged("the formats of numbers and dates", F::styles(package, &part, &mut styles))?;
    }
    if let Some(part) = part_of_kind("sharedStrings") {
        workbook.gaps.unless_damaged("the texts of the cells", F::shared_texts(package, &part, &mut styles))?;
    }
    let persons = attachments::persons(package, &related);
    let persons = workbook.gaps.unless_damaged("the authors of comments", persons)?.unwrap_or_default();
    let visible_sheets = entries.iter().filter(|entry| !entry.is_hidden).map(|entry| entry.name.clone()).collect();
    for entry in entries {
        if entry.is_hidden {
            workbook.leave_out_hidden(&entry.name);
            continue;
        }
        let sheet = related.part(&entry.id).ok_or_else(|| damaged("it is not in the file")).and_then(|part| {
            let related = Relationships::of(package, part)?;
            let source = SheetSource { package, part, related, styles: &styles, visible_sheets: &visible_sheets };
            sheet::<F>(&source, &persons, &mut workbook.allowance)
        });
        workbook.add(&entry.name, sheet)?;
    }
    workbook.finish()
}

fn sheet<F: ExcelFormat>(
    source: &SheetSource<'_, '_>,
    persons: &attachments::Persons,
    allowance: &mut Allowance,
) -> Result<Sheet, Failure> {
    let mut sheet = F::cells(source, allowance)?;
    let has_hidden_rows = !sheet.hidden_rows.is_empty();
    for part in source.related.parts_of_kind("table").filter(|_| has_hidden_rows) {
        sheet.has_filter |= sheet.gaps.unless_damaged("a filter", F::is_filtered(source.package, part))? == Some(true);
    }
    for part in source.related.parts_of_kind("comments") {
        sheet.notes.extend(sheet.gaps.unless_damaged("the notes", F::notes(source, part))?.unwrap_or_default());
    }
    sheet.gaps.unless_damaged("the comments", attachments::add_threads(source, persons, &mut sheet.notes))?;
    for cell in sheet.gaps.unless_damaged("the check boxes", attachments::check_boxes(source))?.unwrap_or_default() {
        sheet.add(cell, allowance)?;
    }
    let mut drawings = Builder::default();
    sheet.gaps.unless_damaged("the text boxes and charts", attachments::add_drawings(source, &mut drawings))?;
    sheet.take_drawings(drawings);
    for _ in source.related.parts_of_kind("oleObject").chain(source.related.parts_of_kind("package")) {
        sheet.add_object();
    }
    Ok(sheet)
}
