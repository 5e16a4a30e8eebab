//! What lies over the cells of an `.xls` sheet: notes, text boxes and check boxes.
//!
//! Each comes as a shape, then an object that says what it is, then its text.

use std::collections::HashMap;

use bl_document::{Content, Inline};

use super::records::{Coding, XlsRecord};
use crate::office::binary::{Cursor, ReadAt, art};
use crate::office::builder::tidy;
use crate::office::workbook::grid::CellPlace;
use crate::office::workbook::sheet::{Note, Sheet, SheetCell};
use crate::office::workbook::styles::CellStyles;

const DRAWING: u16 = 0x00ec;
const OBJECT: u16 = 0x005d;
const OBJECT_TEXT: u16 = 0x01b6;
const NOTE: u16 = 0x001c;

const PICTURE_FLAGS: u16 = 0x08;
const PICTURE_SOURCE: u16 = 0x09;
const STATE: u16 = 0x12;

const IS_A_BUTTON: u16 = 0x07;
const IS_A_CHECK_BOX: u16 = 0x0b;
const IS_A_NOTE: u16 = 0x19;

#[derive(Default)]
pub struct Objects {
    pub check_boxes: Vec<SheetCell>,
    last: Object,
    /// By the id of their object.
    texts_of_notes: HashMap<u16, Inline>,
}

#[derive(Default)]
struct Object {
    kind: u16,
    id: u16,
    place: Option<CellPlace>,
    is_hidden: bool,
    is_ticked: bool,
}

impl Objects {
    /// `None` if the record is broken.
    pub fn add(
        &mut self,
        mut record: XlsRecord<'_>,
        coding: Coding,
        styles: &CellStyles,
        sheet: &mut Sheet,
    ) -> Option<()> {
        let body = record.body;
        match (record.kind, coding) {
            (DRAWING, _) => {
                for shape in art::shapes_in(body) {
                    let anchor = shape.child(art::ANCHOR).unwrap_or_default().body;
                    let place = anchor.u16_at(6).zip(anchor.u16_at(2)).map(|(row, column)| CellPlace::new(row, column));
                    self.last = Object { place, is_hidden: shape.is_hidden_shape(), ..Object::default() };
                    self.add_text(shape.words().unwrap_or_default(), sheet);
                }
            }
            (OBJECT, Coding::Unicode) => {
                (self.last.kind, self.last.id) = (body.u16_at(4)?, body.u16_at(6)?);
                self.last.is_ticked = field(body, STATE).and_then(|state| state.u16_at(0)) == Some(1);
                if is_embedded(body) && !self.last.is_hidden {
                    sheet.add_object();
                }
            }
            (OBJECT_TEXT, _) => {
                let (length, run_bytes) = (body.u16_at(10)?.into(), body.u16_at(12)?.into());
                // Its letters begin in a piece of their own.
                record.body = &[];
                let units = record.units(length, 0)?;
                let runs = record.take(run_bytes).unwrap_or_default();
                self.add_text(styles.rich_text(&units, runs.chunks(8)).inline(), sheet);
            }
            (NOTE, Coding::Unicode) => {
                let place = CellPlace::new(body.u16_at(0)?, body.u16_at(2)?);
                record.take(8)?;
                let author = record.plain_text(2, coding).unwrap_or_default();
                sheet.notes.extend(self.texts_of_notes.remove(&body.u16_at(6)?).map(|text| Note {
                    place,
                    author,
                    text,
                }));
            }
            (NOTE, Coding::Bytes(encoding)) => {
                let place = CellPlace::new(body.u16_at(0)?, body.u16_at(2)?);
                let text = encoding.decode_without_bom_handling(body.get(6..)?).0;
                sheet.notes.push(Note { place, author: String::new(), text: text.as_ref().into() });
            }
            _ => {}
        }
        Some(())
    }

    fn add_text(&mut self, text: Inline, sheet: &mut Sheet) {
        let text = tidy(&text);
        match self.last {
            Object { kind: IS_A_NOTE, id, .. } => drop(self.texts_of_notes.insert(id, text)),
            Object { is_hidden: true, .. } | Object { kind: IS_A_BUTTON, .. } => {}
            Object { kind: IS_A_CHECK_BOX, place, is_ticked, .. } => {
                let cell = SheetCell::check_box(place.unwrap_or_default(), is_ticked, text.text());
                // One in a group of shapes has no place of its own.
                match place {
                    Some(_) => self.check_boxes.push(cell),
                    None => sheet.drawings.push(Content::Paragraph(cell.text).into()),
                }
            }
            _ if text.is_empty() => {}
            _ => sheet.drawings.push(Content::Paragraph(text).into()),
        }
    }
}

/// The field of this kind in an object's record.
fn field(object: &[u8], wanted: u16) -> Option<&[u8]> {
    let mut cursor = Cursor(object);
    loop {
        let (kind, length) = (cursor.u16()?, cursor.u16()?);
        let field = cursor.take(length.into())?;
        if kind == wanted {
            return Some(field);
        }
    }
}

/// Another program's object is a picture that has a source, and is no control.
fn is_embedded(object: &[u8]) -> bool {
    const IS_A_CONTROL: u16 = 0x10;
    let is_a_control =
        field(object, PICTURE_FLAGS).and_then(|flags| flags.u16_at(0)).map(|flags| flags & IS_A_CONTROL != 0);
    is_a_control == Some(false) && field(object, PICTURE_SOURCE).is_some()
}
