//! Workbooks of Excel 5 to 2003, whose format is called BIFF.

mod cells;
mod chart;
mod objects;
mod records;

use std::collections::{BTreeSet, HashSet};

use bl_types::Failure;

use self::records::{BEGIN, Coding, END, XlsRecord, records};
use super::book::Workbook;
use super::styles::{CellFont, CellStyles};
use crate::office::binary::{ReadAt, code_page, damaged};
use crate::office::number_format::Epoch;
use crate::office::package::encrypted;

const PASSWORD: u16 = 0x002f;
const CODE_PAGE: u16 = 0x0042;
const DATE_SYSTEM: u16 = 0x0022;
const FONT: u16 = 0x0031;
const NUMBER_FORMAT: u16 = 0x041e;
const CELL_STYLE: u16 = 0x00e0;
const SHEET: u16 = 0x0085;
const SHARED_TEXTS: u16 = 0x00fc;
const EXCEL_97: u16 = 0x0600;

/// What stands before the sheets, and holds for all of them.
#[derive(Default)]
struct XlsHead {
    coding: Coding,
    styles: CellStyles,
    sheets: Vec<XlsSheetEntry>,
}

struct XlsSheetEntry {
    name: String,
    start: usize,
    is_hidden: bool,
}

pub fn read(stream: &[u8]) -> Result<Workbook, Failure> {
    let head = read_head(stream)?;
    let starts: BTreeSet<_> = head.sheets.iter().map(|entry| entry.start).collect();
    let mut seen = HashSet::new();
    let mut workbook = Workbook::default();
    for entry in &head.sheets {
        if entry.is_hidden {
            workbook.leave_out_hidden(&entry.name);
            continue;
        }
        // No byte is read for two sheets, so the work is linear whatever the offsets say.
        let end = starts.range(entry.start..).nth(1).map_or(stream.len(), |next| stream.len().min(*next));
        let bytes = stream.get(entry.start..end).filter(|_| seen.insert(entry.start)).unwrap_or_default();
        let sheet = cells::read(bytes, head.coding, &head.styles, &mut workbook.allowance);
        workbook.add(&entry.name, sheet)?;
    }
    workbook.finish()
}

fn read_head(stream: &[u8]) -> Result<XlsHead, Failure> {
    let mut records = records(stream);
    let first = records.next().filter(|first| first.kind == BEGIN).ok_or_else(|| damaged("it holds no workbook"))?;
    let mut head = XlsHead::default();
    if first.body.u16_at(0) != Some(EXCEL_97) {
        head.coding = Coding::Bytes(encoding_rs::WINDOWS_1252);
    }
    for mut record in records.take_while(|record| !matches!(record.kind, BEGIN | END)) {
        match record.kind {
            PASSWORD => return Err(encrypted()),
            SHARED_TEXTS => {
                // Its counts are often false, so it is read to its end.
                record.take(8);
                while let Some(text) = record.text(2, head.coding, &head.styles) {
                    head.styles.add_shared_text(text)?;
                }
            }
            _ => _ = head.add(record),
        }
    }
    if head.sheets.is_empty() { Err(damaged("it lists no sheet")) } else { Ok(head) }
}

impl XlsHead {
    fn add(&mut self, mut record: XlsRecord<'_>) -> Option<()> {
        let body = record.body;
        let is_old = matches!(self.coding, Coding::Bytes(_));
        match record.kind {
            CODE_PAGE if is_old => self.coding = Coding::Bytes(code_page(body.u16_at(0)?)),
            DATE_SYSTEM if body.u16_at(0)? == 1 => self.styles.epoch = Epoch::From1904,
            FONT => {
                // No font has the index 4.
                if self.styles.fonts.len() == 4 {
                    self.styles.fonts.push(CellFont::default());
                }
                self.styles.fonts.push(CellFont::from_record(body, 6));
            }
            NUMBER_FORMAT => {
                let id = record.number(2)? as u32;
                self.styles.add_format(id, &record.plain_text(if is_old { 1 } else { 2 }, self.coding)?);
            }
            CELL_STYLE => self.styles.add_cell_style(body.u16_at(2)?.into(), body.u16_at(0)?.into()),
            SHEET => {
                const HOLDS_A_PROGRAM: u8 = 6;
                record.take(6)?;
                let name = record.plain_text(1, self.coding).unwrap_or_default();
                if body.u8_at(5)? != HOLDS_A_PROGRAM {
                    self.sheets.push(XlsSheetEntry {
                        name,
                        start: body.size_at(0)?,
                        is_hidden: body.u8_at(4)? & 3 != 0,
                    });
                }
            }
            _ => {}
        }
        Some(())
    }
}
