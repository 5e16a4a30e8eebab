//! One sheet of an `.ods` file, in which a row or a cell can stand for many alike.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use bl_types::Failure;

use super::cells::Contents;
use crate::office::package::{Element, XmlStream};
use crate::office::workbook::grid::{CellPlace, CellRange};
use crate::office::workbook::sheet::{Allowance, Sheet, SheetCell};

struct OdsSheetReader<'a, 'file> {
    contents: Contents<'a, 'file>,
    allowance: &'a mut Allowance,
    sheet: Sheet,
    next_row: u32,
    next_column: u32,
    /// The style of the cells that name none, by the first column that has it.
    column_styles: BTreeMap<u32, String>,
}

/// The `stream` has just opened the sheet.
pub fn read<'a>(
    stream: &mut XmlStream<'_>,
    contents: Contents<'a, '_>,
    allowance: &'a mut Allowance,
) -> Result<Sheet, Failure> {
    let sheet = Sheet::default();
    let mut reader =
        OdsSheetReader { contents, allowance, sheet, next_row: 0, next_column: 0, column_styles: BTreeMap::new() };
    reader.add_lines(stream, false)?;
    reader.sheet.take_drawings(reader.contents.drawings);
    Ok(reader.sheet)
}

/// Those that a row, a column or a cell stands for. It moves `next` past them.
fn repeated(element: &Element, attribute: &str, next: &mut u32) -> RangeInclusive<u32> {
    let last = next.saturating_add(further(element, attribute));
    std::mem::replace(next, last.saturating_add(1))..=last
}

/// One less than the count in this attribute.
fn further(element: &Element, attribute: &str) -> u32 {
    element.number(attribute).unwrap_or(1_u32).saturating_sub(1)
}

impl OdsSheetReader<'_, '_> {
    fn add_lines(&mut self, stream: &mut XmlStream<'_>, is_in_outline: bool) -> Result<(), Failure> {
        while let Some(element) = stream.next_child()? {
            let is_hidden = element.attr("visibility") == Some("collapse") && !is_in_outline;
            match element.name() {
                "table-row-group" | "table-column-group" => self.add_lines(stream, true)?,
                "table-rows" | "table-header-rows" | "table-columns" | "table-header-columns" => {
                    self.add_lines(stream, is_in_outline)?;
                }
                "table-column" => {
                    let columns = repeated(&element, "number-columns-repeated", &mut self.next_column);
                    let style = element.attr("default-cell-style-name").unwrap_or_default();
                    self.column_styles.insert(*columns.start(), style.to_owned());
                    self.sheet.hidden_columns.extend(is_hidden.then_some(columns));
                    stream.skip()?;
                }
                "table-row" => {
                    let rows = repeated(&element, "number-rows-repeated", &mut self.next_row);
                    self.add_row(&stream.fill(element)?, &rows)?;
                    self.sheet.hidden_rows.extend(is_hidden.then_some(rows));
                }
                "shapes" => self.contents.add_shapes(&stream.fill(element)?)?,
                _ => stream.skip()?,
            }
        }
        Ok(())
    }

    fn add_row(&mut self, row: &Element, rows: &RangeInclusive<u32>) -> Result<(), Failure> {
        let mut next_column = 0;
        for element in row.children() {
            let columns = repeated(element, "number-columns-repeated", &mut next_column);
            let place = CellPlace { row: *rows.start(), column: *columns.start() };
            self.contents.add_shapes(element)?;
            self.sheet.notes.extend(self.contents.note(element, place)?);
            if element.name() != "table-cell" {
                continue;
            }
            let of_column = self.column_styles.range(..=place.column).next_back().map(|(_, style)| style.as_str());
            let style = element.attr("style-name").or(row.attr("default-cell-style-name")).or(of_column);
            match self.contents.cell(element, place, style)? {
                Some(cell) => self.add_copies(&cell, element, rows, &columns)?,
                None => self.sheet.formulas_without_values.extend(element.attr("formula").map(|_| place)),
            }
        }
        Ok(())
    }

    fn add_copies(
        &mut self,
        cell: &SheetCell,
        element: &Element,
        rows: &RangeInclusive<u32>,
        columns: &RangeInclusive<u32>,
    ) -> Result<(), Failure> {
        if cell.text.is_empty() {
            return Ok(());
        }
        // Too many are refused before the first is made.
        Allowance::default().take_cells(rows.clone().count().saturating_mul(columns.clone().count()))?;
        let (down, right) = (further(element, "number-rows-spanned"), further(element, "number-columns-spanned"));
        for row in rows.clone() {
            for column in columns.clone() {
                let place = CellPlace { row, column };
                self.sheet.add(SheetCell { place, last: place, ..cell.clone() }, self.allowance)?;
                if down > 0 || right > 0 {
                    let last = CellPlace { row: row.saturating_add(down), column: column.saturating_add(right) };
                    self.sheet.merged.push(CellRange { first: place, last });
                }
            }
        }
        Ok(())
    }
}
