//! The parts of an `.xlsb` file.

use bl_types::Failure;

use super::format::{ExcelFormat, SheetEntry, SheetSource};
use crate::office::binary::{Cursor, ReadAt, damaged};
use crate::office::number_format::Epoch;
use crate::office::package::Package;
use crate::office::workbook::grid::{CellPlace, CellRange};
use crate::office::workbook::sheet::{Allowance, Note, Sheet, SheetCell};
use crate::office::workbook::styles::{CellFont, CellStyles, RichText, Value};

const ROW: usize = 0;
const PACKED_NUMBER: usize = 2;
const ERROR: usize = 3;
const TRUTH: usize = 4;
const NUMBER: usize = 5;
const TEXT: usize = 6;
const SHARED_TEXT: usize = 7;
const FORMULA_TEXT: usize = 8;
const FORMULA_NUMBER: usize = 9;
const FORMULA_TRUTH: usize = 10;
const FORMULA_ERROR: usize = 11;
const TEXT_TO_SHARE: usize = 19;
const FONT: usize = 43;
const NUMBER_FORMAT: usize = 44;
const STYLE: usize = 47;
const COLUMNS: usize = 60;
const RICH_TEXT: usize = 62;
const SETTINGS: usize = 153;
const SHEET: usize = 156;
const FILTERED_COLUMN: usize = 163;
const MERGED: usize = 176;
const LINK: usize = 494;
const START_OF_CELL_STYLES: usize = 617;
const NOTE_AUTHOR: usize = 632;
const NOTE: usize = 635;
const NOTE_TEXT: usize = 637;

pub struct Xlsb;

impl ExcelFormat for Xlsb {
    const EXTENSION: &str = "bin";

    fn sheet_list(package: &Package<'_>, part: &str, styles: &mut CellStyles) -> Result<Vec<SheetEntry>, Failure> {
        let mut entries = Vec::new();
        each_record(package, part, |kind, body| {
            if kind == SETTINGS && body.u8_at(0)? & 1 == 1 {
                styles.epoch = Epoch::From1904;
            } else if kind == SHEET {
                let mut cursor = Cursor(body.get(8..)?);
                let (id, name) = (cursor.wide_text()?, cursor.wide_text()?);
                entries.push(SheetEntry { name, id, is_hidden: body.u32_at(0)? != 0 });
            }
            Some(Ok(()))
        })?;
        Ok(entries)
    }

    fn styles(package: &Package<'_>, part: &str, styles: &mut CellStyles) -> Result<(), Failure> {
        // The named styles come first, in records of the same kind.
        let mut is_at_cell_styles = false;
        each_record(package, part, |kind, body| {
            match kind {
                FONT => styles.fonts.push(CellFont::from_record(body, 4)),
                NUMBER_FORMAT => styles.add_format(body.u16_at(0)?.into(), &Cursor(&body[2..]).wide_text()?),
                START_OF_CELL_STYLES => is_at_cell_styles = true,
                STYLE if is_at_cell_styles => styles.add_cell_style(body.u16_at(2)?.into(), body.u16_at(4)?.into()),
                _ => {}
            }
            Some(Ok(()))
        })
    }

    fn shared_texts(package: &Package<'_>, part: &str, styles: &mut CellStyles) -> Result<(), Failure> {
        each_record(package, part, |kind, body| match kind {
            TEXT_TO_SHARE => rich_text(body, styles).map(|text| styles.add_shared_text(text)),
            _ => Some(Ok(())),
        })
    }

    fn cells(source: &SheetSource<'_, '_>, allowance: &mut Allowance) -> Result<Sheet, Failure> {
        let mut sheet = Sheet::default();
        let mut row = 0;
        each_record(source.package, source.part, |kind, body| {
            match kind {
                PACKED_NUMBER..=FORMULA_ERROR | RICH_TEXT => {
                    return Some(sheet.add(cell(kind, body, row, source.styles)?, allowance));
                }
                // The flag for hidden stands beside three bits with the level in an outline, here and for columns.
                ROW => {
                    row = body.u32_at(0)?;
                    sheet.hidden_rows.extend((body.u8_at(11)? & 0x17 == 0x10).then_some(row..=row));
                }
                COLUMNS if body.u16_at(16)? & 0x0701 == 1 => {
                    sheet.hidden_columns.push(body.u32_at(0)?..=body.u32_at(4)?)
                }
                FILTERED_COLUMN => sheet.has_filter = true,
                MERGED => sheet.merged.push(area(body)?),
                LINK => {
                    let mut cursor = Cursor(body.get(16..)?);
                    let link = cursor.wide_text().and_then(|id| source.link(&id, &cursor.wide_text()?));
                    sheet.links.extend(area(body).zip(link));
                }
                _ => {}
            }
            Some(Ok(()))
        })?;
        Ok(sheet)
    }

    fn notes(source: &SheetSource<'_, '_>, part: &str) -> Result<Vec<Note>, Failure> {
        let (mut authors, mut notes) = (Vec::new(), Vec::new());
        each_record(source.package, part, |kind, body| {
            match kind {
                NOTE_AUTHOR => authors.push(Cursor(body).wide_text()?),
                NOTE => {
                    let author = authors.get(body.size_at(0)?).cloned().unwrap_or_default();
                    notes.push(Note { place: area(&body[4..])?.first, author, text: Default::default() });
                }
                NOTE_TEXT => notes.last_mut()?.text = rich_text(body, source.styles)?.inline(),
                _ => {}
            }
            Some(Ok(()))
        })?;
        Ok(notes)
    }

    fn is_filtered(package: &Package<'_>, part: &str) -> Result<bool, Failure> {
        let mut is_filtered = false;
        each_record(package, part, |kind, _| {
            is_filtered |= kind == FILTERED_COLUMN;
            Some(Ok(()))
        })?;
        Ok(is_filtered)
    }
}

/// `read` takes a record's kind and body, and gives `None` if that is broken.
fn each_record(
    package: &Package<'_>,
    part: &str,
    mut read: impl FnMut(usize, &[u8]) -> Option<Result<(), Failure>>,
) -> Result<(), Failure> {
    let bytes = package.bytes(part)?;
    let mut cursor = Cursor(&bytes);
    while !cursor.0.is_empty() {
        let head = packed_size(&mut cursor).zip(packed_size(&mut cursor));
        let outcome = head.and_then(|(kind, length)| read(kind, cursor.take(length)?));
        outcome.ok_or_else(|| damaged(&format!("a record of its part {part} cannot be read")))??;
    }
    Ok(())
}

/// Seven bits a byte, with the eighth set if more follow.
fn packed_size(cursor: &mut Cursor<'_>) -> Option<usize> {
    let mut size = 0;
    for shift in [0, 7, 14, 21] {
        let byte = cursor.u8()?;
        size |= usize::from(byte & 0x7f) << shift;
        if byte < 0x80 {
            return Some(size);
        }
    }
    None
}

fn cell(kind: usize, body: &[u8], row: u32, styles: &CellStyles) -> Option<SheetCell> {
    let stored = body.get(8..)?;
    let own_text;
    let value = match kind {
        PACKED_NUMBER => Value::of_packed(stored.u32_at(0)?),
        NUMBER | FORMULA_NUMBER => Value::Number(stored.f64_at(0)?),
        TRUTH | FORMULA_TRUTH => Value::of_truth(stored.u8_at(0)? != 0),
        ERROR | FORMULA_ERROR => Value::of_error(stored.u8_at(0)?),
        SHARED_TEXT => styles.shared_text(stored.size_at(0)?)?,
        TEXT | FORMULA_TEXT => {
            own_text = RichText::plain(Cursor(stored).wide_text()?);
            Value::Text(&own_text)
        }
        _ => {
            own_text = rich_text(stored, styles)?;
            Value::Text(&own_text)
        }
    };
    Some(styles.cell(CellPlace::new(row, body.u32_at(0)?), body.size_at(4)? & 0xff_ffff, value))
}

fn rich_text(bytes: &[u8], styles: &CellStyles) -> Option<RichText> {
    let mut cursor = Cursor(bytes);
    let has_runs = cursor.u8()? & 1 == 1;
    let units: Vec<_> = cursor.wide_text()?.encode_utf16().collect();
    let runs = if has_runs { cursor.u32()? as usize } else { 0 };
    Some(styles.rich_text(&units, cursor.0.chunks(4).take(runs)))
}

fn area(bytes: &[u8]) -> Option<CellRange> {
    let corner = |row_at, column_at| Some(CellPlace::new(bytes.u32_at(row_at)?, bytes.u32_at(column_at)?));
    Some(CellRange { first: corner(0, 8)?, last: corner(4, 12)? })
}
