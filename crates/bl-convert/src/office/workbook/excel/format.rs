//! How `.xlsx` and `.xlsb` differ.

use std::collections::HashSet;

use bl_types::Failure;

use crate::office::package::{Package, Relationships};
use crate::office::workbook::sheet::{Allowance, Note, Sheet};
use crate::office::workbook::styles::CellStyles;

pub trait ExcelFormat {
    /// That of its parts.
    const EXTENSION: &str;

    /// Reads the main part, which also tells the `styles` their epoch.
    fn sheet_list(package: &Package<'_>, part: &str, styles: &mut CellStyles) -> Result<Vec<SheetEntry>, Failure>;
    fn styles(package: &Package<'_>, part: &str, styles: &mut CellStyles) -> Result<(), Failure>;
    fn shared_texts(package: &Package<'_>, part: &str, styles: &mut CellStyles) -> Result<(), Failure>;
    fn cells(source: &SheetSource<'_, '_>, allowance: &mut Allowance) -> Result<Sheet, Failure>;
    fn notes(source: &SheetSource<'_, '_>, part: &str) -> Result<Vec<Note>, Failure>;
    /// Whether the table in this part has a filter that is switched on.
    fn is_filtered(package: &Package<'_>, part: &str) -> Result<bool, Failure>;
}

pub struct SheetEntry {
    pub name: String,
    /// That of the relationship to its part.
    pub id: String,
    pub is_hidden: bool,
}

/// All that one sheet is read from.
pub struct SheetSource<'a, 'file> {
    pub package: &'a Package<'file>,
    pub part: &'a str,
    pub related: Relationships,
    pub styles: &'a CellStyles,
    pub visible_sheets: &'a HashSet<String>,
}

impl SheetSource<'_, '_> {
    /// `id` is that of a relationship, and `fragment` may be empty.
    pub fn link(&self, id: &str, fragment: &str) -> Option<String> {
        let address = self.related.link(id)?;
        Some(if fragment.is_empty() { address.to_owned() } else { format!("{address}#{fragment}") })
    }
}
