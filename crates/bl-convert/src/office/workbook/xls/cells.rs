//! One sheet of an `.xls` file.

use bl_types::Failure;

use super::chart;
use super::objects::Objects;
use super::records::{BEGIN, Coding, END, XlsRecord, records};
use crate::office::binary::{Cursor, ReadAt, damaged, utf16};
use crate::office::workbook::grid::{CellPlace, CellRange};
use crate::office::workbook::sheet::{Allowance, Sheet, SheetCell};
use crate::office::workbook::styles::{CellStyles, Value};

const SHARED_TEXT: u16 = 0x00fd;
const TEXT: u16 = 0x0204;
const RICH_TEXT: u16 = 0x00d6;
const NUMBER: u16 = 0x0203;
const PACKED_NUMBER: u16 = 0x027e;
const PACKED_NUMBERS: u16 = 0x00bd;
const TRUTH_OR_ERROR: u16 = 0x0205;
const FORMULA: u16 = 0x0006;
const FORMULA_TEXT: u16 = 0x0207;
const ROW: u16 = 0x0208;
const COLUMNS: u16 = 0x007d;
const MERGED: u16 = 0x00e5;
const FILTER_IS_ON: u16 = 0x009b;
const FILTERED_COLUMN: u16 = 0x009e;
const LINK: u16 = 0x01b8;
const IS_A_CHART: u16 = 0x0020;

struct XlsSheetReader<'a> {
    coding: Coding,
    styles: &'a CellStyles,
    sheet: Sheet,
    /// Those of the last record.
    cells: Vec<SheetCell>,
    /// The place and style of a formula whose text is in a record that follows.
    formula: Option<(CellPlace, usize)>,
    broken_records: usize,
}

pub fn read(bytes: &[u8], coding: Coding, styles: &CellStyles, allowance: &mut Allowance) -> Result<Sheet, Failure> {
    let mut records = records(bytes);
    let first = records.next().filter(|first| first.kind == BEGIN).ok_or_else(|| damaged("it is not in the file"))?;
    if first.body.u16_at(2) == Some(IS_A_CHART) {
        return Ok(Sheet { drawings: vec![chart::read(&mut records, coding)], ..Sheet::default() });
    }
    let mut reader =
        XlsSheetReader { coding, styles, sheet: Sheet::default(), cells: Vec::new(), formula: None, broken_records: 0 };
    let mut objects = Objects::default();
    loop {
        let Some(mut record) = records.next() else {
            reader.sheet.gaps.add("the file is cut short".into());
            break;
        };
        match record.kind {
            END => break,
            BEGIN => reader.sheet.drawings.push(chart::read(&mut records, coding)),
            _ => {
                let is_whole = reader.add(&mut record).and(objects.add(record, coding, styles, &mut reader.sheet));
                reader.broken_records += usize::from(is_whole.is_none());
            }
        }
        for cell in reader.cells.drain(..) {
            reader.sheet.add(cell, allowance)?;
        }
    }
    for cell in objects.check_boxes {
        reader.sheet.add(cell, allowance)?;
    }
    if reader.broken_records > 0 {
        reader.sheet.gaps.add(format!("{} of the records are broken", reader.broken_records));
    }
    Ok(reader.sheet)
}

impl XlsSheetReader<'_> {
    /// `None` if the record is broken.
    fn add(&mut self, record: &mut XlsRecord<'_>) -> Option<()> {
        let body = record.body;
        match record.kind {
            SHARED_TEXT | TEXT | RICH_TEXT | NUMBER | PACKED_NUMBER | PACKED_NUMBERS | TRUTH_OR_ERROR | FORMULA => {
                self.add_cell(record)?;
            }
            FORMULA_TEXT => {
                if let Some((place, style)) = self.formula.take() {
                    let text = record.text(2, self.coding, self.styles)?;
                    self.cells.push(self.styles.cell(place, style, Value::Text(&text)));
                }
            }
            // In both, the flag for hidden stands beside three bits with the level in an outline.
            ROW if body.u8_at(12)? & 0x27 == 0x20 => {
                let row = u32::from(body.u16_at(0)?);
                self.sheet.hidden_rows.push(row..=row);
            }
            COLUMNS if body.u16_at(8)? & 0x0701 == 1 => {
                self.sheet.hidden_columns.push(body.u16_at(0)?.into()..=body.u16_at(2)?.into());
            }
            MERGED => self.sheet.merged.extend(body.get(2..)?.chunks(8).filter_map(area)),
            FILTERED_COLUMN | FILTER_IS_ON => self.sheet.has_filter = true,
            LINK => self.sheet.links.extend(area(body).zip(web_address(body))),
            _ => {}
        }
        Some(())
    }

    fn add_cell(&mut self, record: &mut XlsRecord<'_>) -> Option<()> {
        let body = record.body;
        let (place, style) = (CellPlace::new(body.u16_at(0)?, body.u16_at(2)?), usize::from(body.u16_at(4)?));
        let own_text;
        let value = match record.kind {
            SHARED_TEXT => self.styles.shared_text(body.size_at(6)?)?,
            TEXT | RICH_TEXT => {
                record.take(6)?;
                own_text = record.text(2, self.coding, self.styles)?;
                Value::Text(&own_text)
            }
            PACKED_NUMBER => Value::of_packed(body.u32_at(6)?),
            PACKED_NUMBERS => {
                for (column, entry) in (place.column..).zip(body[4..].as_chunks::<6>().0) {
                    let (style, value) = (entry.u16_at(0)?.into(), Value::of_packed(entry.u32_at(2)?));
                    self.cells.push(self.styles.cell(CellPlace { column, ..place }, style, value));
                }
                return Some(());
            }
            TRUTH_OR_ERROR if body.u8_at(7)? == 0 => Value::of_truth(body[6] != 0),
            TRUTH_OR_ERROR => Value::of_error(body[6]),
            // A result that is no number is marked so in its last two bytes.
            FORMULA if body.u16_at(12)? == u16::MAX => match body[6] {
                1 => Value::of_truth(body[8] != 0),
                2 => Value::of_error(body[8]),
                _ => {
                    self.formula = Some((place, style));
                    return Some(());
                }
            },
            _ => Value::Number(body.f64_at(6)?),
        };
        self.cells.push(self.styles.cell(place, style, value));
        Some(())
    }
}

fn area(bytes: &[u8]) -> Option<CellRange> {
    let corner = |row_at, column_at| Some(CellPlace::new(bytes.u16_at(row_at)?, bytes.u16_at(column_at)?));
    Some(CellRange { first: corner(0, 4)?, last: corner(2, 6)? })
}

/// `None` for a link to a file or to another cell.
fn web_address(link: &[u8]) -> Option<String> {
    const HAS_FRAGMENT: u32 = 0x08;
    const HAS_NAME: u32 = 0x10;
    const HAS_FRAME: u32 = 0x80;
    const CLASS_OF_ADDRESSES: [u8; 4] = [0xe0, 0xc9, 0xea, 0x79];
    let mut cursor = Cursor(link.get(28..)?);
    let flags = cursor.u32()?;
    for field in [HAS_NAME, HAS_FRAME] {
        if flags & field != 0 {
            cursor.wide_text()?;
        }
    }
    cursor.take(16).filter(|class| class.starts_with(&CLASS_OF_ADDRESSES))?;
    let length = cursor.u32()?;
    let mut address = utf16(cursor.take(length as usize)?).split('\0').next()?.to_owned();
    if flags & HAS_FRAGMENT != 0 {
        address.extend(["#", cursor.wide_text()?.trim_end_matches('\0')]);
    }
    Some(address)
}
