//! The parts of an `.xlsx` file.

use bl_types::Failure;

use super::format::{ExcelFormat, SheetEntry, SheetSource};
use super::xml_text::{font, rich_text, unescaped};
use crate::office::number_format::Epoch;
use crate::office::package::{Element, Package, XmlStream};
use crate::office::workbook::grid::{CellPlace, CellRange};
use crate::office::workbook::sheet::{Allowance, Note, Sheet};
use crate::office::workbook::styles::{CellStyles, RichText, Value};

pub struct Xlsx;

impl ExcelFormat for Xlsx {
    const EXTENSION: &str = "xml";

    fn sheet_list(package: &Package<'_>, part: &str, styles: &mut CellStyles) -> Result<Vec<SheetEntry>, Failure> {
        let root = package.xml(part)?;
        if root.child("workbookPr").and_then(|settings| settings.flag("date1904")) == Some(true) {
            styles.epoch = Epoch::From1904;
        }
        let entry = |sheet: &Element| SheetEntry {
            name: unescaped(sheet.attr("name").unwrap_or_default()),
            id: sheet.prefixed_attr("id").unwrap_or_default().to_owned(),
            is_hidden: matches!(sheet.attr("state"), Some("hidden" | "veryHidden")),
        };
        // A macro's module is listed too, with no part.
        Ok(items(&root, "sheets").map(entry).filter(|entry| !entry.id.is_empty()).collect())
    }

    fn styles(package: &Package<'_>, part: &str, styles: &mut CellStyles) -> Result<(), Failure> {
        let root = package.xml(part)?;
        for format in items(&root, "numFmts") {
            if let Some((id, code)) = format.number("numFmtId").zip(format.attr("formatCode")) {
                styles.add_format(id, code);
            }
        }
        styles.fonts = items(&root, "fonts").map(font).collect();
        for style in items(&root, "cellXfs") {
            styles.add_cell_style(style.number("numFmtId").unwrap_or(0), style.number("fontId").unwrap_or(0));
        }
        Ok(())
    }

    fn shared_texts(package: &Package<'_>, part: &str, styles: &mut CellStyles) -> Result<(), Failure> {
        let xml = package.text(part)?;
        let mut stream = XmlStream::new(&xml);
        stream.next_child()?;
        while let Some(text) = stream.next_named("si")? {
            styles.add_shared_text(rich_text(&stream.fill(text)?))?;
        }
        Ok(())
    }

    fn cells(source: &SheetSource<'_, '_>, allowance: &mut Allowance) -> Result<Sheet, Failure> {
        let xml = source.package.text(source.part)?;
        let mut stream = XmlStream::new(&xml);
        let mut reader = XlsxSheetReader { source, allowance, sheet: Sheet::default(), next: CellPlace::default() };
        stream.next_child()?;
        while let Some(section) = stream.next_child()? {
            match section.name() {
                "sheetData" | "cols" | "mergeCells" | "hyperlinks" => {
                    while let Some(item) = stream.next_child()? {
                        reader.add(&stream.fill(item)?)?;
                    }
                }
                "autoFilter" => reader.sheet.has_filter |= stream.fill(section)?.child("filterColumn").is_some(),
                _ => {
                    reader.sheet.has_filter |= section.flag("filterMode") == Some(true);
                    stream.skip()?;
                }
            }
        }
        Ok(reader.sheet)
    }

    fn notes(source: &SheetSource<'_, '_>, part: &str) -> Result<Vec<Note>, Failure> {
        let root = source.package.xml(part)?;
        let authors: Vec<_> = items(&root, "authors").map(Element::text).collect();
        let note = |comment: &Element| {
            let author = comment.number("authorId").and_then(|index: usize| authors.get(index));
            Some(Note {
                place: CellRange::named(comment.attr("ref")?)?.first,
                author: author.map(|name| name.to_string()).unwrap_or_default(),
                text: rich_text(comment.child("text")?).inline(),
            })
        };
        Ok(items(&root, "commentList").filter_map(note).collect())
    }

    fn is_filtered(package: &Package<'_>, part: &str) -> Result<bool, Failure> {
        Ok(package.xml(part)?.find("filterColumn").is_some())
    }
}

fn items<'a>(root: &'a Element, list: &str) -> impl Iterator<Item = &'a Element> {
    root.child(list).into_iter().flat_map(Element::children)
}

struct XlsxSheetReader<'a, 'file> {
    source: &'a SheetSource<'a, 'file>,
    allowance: &'a mut Allowance,
    sheet: Sheet,
    /// That of a row or a cell that does not give its own.
    next: CellPlace,
}

impl XlsxSheetReader<'_, '_> {
    fn add(&mut self, item: &Element) -> Result<(), Failure> {
        let is_hidden = item.flag("hidden") == Some(true) && item.number("outlineLevel").unwrap_or(0) == 0;
        let index = |name| item.number(name).and_then(|number: u32| number.checked_sub(1));
        let area = || item.attr("ref").and_then(CellRange::named);
        match item.name() {
            "row" => {
                self.next = CellPlace { row: index("r").unwrap_or(self.next.row), column: 0 };
                if is_hidden {
                    self.sheet.hidden_rows.push(self.next.row..=self.next.row);
                }
                for cell in item.children_named("c") {
                    self.add_cell(cell)?;
                }
                self.next.row = self.next.row.saturating_add(1);
            }
            "col" if is_hidden => self.sheet.hidden_columns.extend(index("min").zip(index("max")).map(|(a, b)| a..=b)),
            "mergeCell" => self.sheet.merged.extend(area()),
            "hyperlink" => {
                let fragment = item.attr("location").unwrap_or_default();
                let link = item.prefixed_attr("id").and_then(|id| self.source.link(id, fragment));
                self.sheet.links.extend(area().zip(link));
            }
            _ => {}
        }
        Ok(())
    }

    fn add_cell(&mut self, cell: &Element) -> Result<(), Failure> {
        let place = cell.attr("r").and_then(CellPlace::named).unwrap_or(self.next);
        self.next.column = place.column.saturating_add(1);
        if cell.nodes().is_empty() {
            return Ok(());
        }
        let stored = cell.child("v").map(Element::text);
        let formula = cell.child("f").map(Element::text);
        if let Some(address) = formula.as_deref().and_then(address_in_formula) {
            self.sheet.links.push((CellRange { first: place, last: place }, address.to_owned()));
        }
        let styles = self.source.styles;
        let own_text;
        let value = match (cell.attr("t"), stored.as_deref().map(str::trim), cell.child("is")) {
            (_, _, Some(text)) => {
                own_text = rich_text(text);
                Value::Text(&own_text)
            }
            (Some("str" | "inlineStr"), Some(text), _) => {
                own_text = RichText::plain(unescaped(text));
                Value::Text(&own_text)
            }
            (_, None | Some(""), _) => {
                self.sheet.formulas_without_values.extend(formula.map(|_| place));
                return Ok(());
            }
            (Some("s"), Some(index), _) => match index.parse().ok().and_then(|index| styles.shared_text(index)) {
                Some(value) => value,
                None => {
                    self.sheet.broken_cells.push(place);
                    return Ok(());
                }
            },
            (Some("b"), Some(truth), _) => Value::of_truth(matches!(truth, "1" | "true")),
            (Some("d"), Some(date), _) => Value::Word(date.strip_suffix("T00:00:00").unwrap_or(date)),
            (_, Some(text), _) => text.parse().map_or(Value::Word(text), Value::Number),
        };
        self.sheet.add(styles.cell(place, cell.number("s").unwrap_or(0), value), self.allowance)
    }
}

/// That of `HYPERLINK("https://a.test/", "Tides")`, unless it is put together from other cells.
fn address_in_formula(formula: &str) -> Option<&str> {
    let (address, rest) = formula.strip_prefix("HYPERLINK(\"")?.split_once('"')?;
    rest.trim_start().starts_with([',', ')']).then_some(address)
}
