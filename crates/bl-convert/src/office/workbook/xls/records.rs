//! The records of an `.xls` file, and the texts in them.

use encoding_rs::Encoding;

use crate::office::binary::{Cursor, ReadAt};
use crate::office::workbook::styles::{CellStyles, RichText};

pub const BEGIN: u16 = 0x0809;
pub const END: u16 = 0x000a;
const CONTINUE: u16 = 0x003c;

/// A long one goes on in further records, which are read as part of it.
pub struct XlsRecord<'a> {
    pub kind: u16,
    /// What is left of the piece that is being read.
    pub body: &'a [u8],
    /// The records after that piece.
    after: &'a [u8],
}

pub fn records(mut bytes: &[u8]) -> impl Iterator<Item = XlsRecord<'_>> {
    std::iter::from_fn(move || {
        let record = first_record(bytes)?;
        bytes = record.after;
        Some(record)
    })
    .filter(|record| record.kind != CONTINUE)
}

fn first_record(bytes: &[u8]) -> Option<XlsRecord<'_>> {
    let mut cursor = Cursor(bytes);
    let (kind, length) = (cursor.u16()?, cursor.u16()?);
    Some(XlsRecord { kind, body: cursor.take(length.into())?, after: cursor.0 })
}

/// How a workbook stores its texts.
#[derive(Clone, Copy, Default)]
pub enum Coding {
    #[default]
    Unicode,
    /// Before Excel 97.
    Bytes(&'static Encoding),
}

impl XlsRecord<'_> {
    /// Passes over the rest of this piece.
    pub fn next_piece(&mut self) -> Option<()> {
        let next = first_record(self.after).filter(|next| next.kind == CONTINUE)?;
        (self.body, self.after) = (next.body, next.after);
        Some(())
    }

    pub fn take(&mut self, length: usize) -> Option<Vec<u8>> {
        let mut bytes = Vec::new();
        loop {
            bytes.extend(self.body.split_off(..self.body.len().min(length - bytes.len()))?);
            if bytes.len() == length {
                return Some(bytes);
            }
            self.next_piece()?;
        }
    }

    /// A number of up to four bytes.
    pub fn number(&mut self, bytes: usize) -> Option<usize> {
        Some(self.take(bytes)?.iter().rev().fold(0, |number, byte| number << 8 | usize::from(*byte)))
    }

    /// A text after its length, which has so many bytes.
    pub fn text(&mut self, length_bytes: usize, coding: Coding, styles: &CellStyles) -> Option<RichText> {
        const HAS_RUNS: usize = 0x08;
        const HAS_READINGS: usize = 0x04;
        let length = self.number(length_bytes)?;
        if let Coding::Bytes(encoding) = coding {
            return Some(RichText::plain(encoding.decode_without_bom_handling(&self.take(length)?).0.into_owned()));
        }
        let flags = self.number(1)?;
        let runs = if flags & HAS_RUNS == 0 { 0 } else { self.number(2)? };
        let readings = if flags & HAS_READINGS == 0 { 0 } else { self.number(4)? };
        let units = self.units(length, flags)?;
        let runs = self.take(runs * 4).unwrap_or_default();
        self.take(readings);
        Some(styles.rich_text(&units, runs.chunks(4)))
    }

    pub fn plain_text(&mut self, length_bytes: usize, coding: Coding) -> Option<String> {
        Some(self.text(length_bytes, coding, &CellStyles::default())?.inline().text().to_owned())
    }

    /// UTF-16, or its low bytes alone. Each further piece begins with flags that say which.
    pub fn units(&mut self, length: usize, mut flags: usize) -> Option<Vec<u16>> {
        let mut units = Vec::new();
        loop {
            let width = 1 + (flags & 1);
            let count = (self.body.len() / width).min(length - units.len());
            let bytes = self.body.split_off(..count * width)?;
            units.extend(bytes.chunks(width).map(|unit| unit.u16_at(0).unwrap_or(unit[0].into())));
            if units.len() == length {
                return Some(units);
            }
            self.next_piece()?;
            flags = self.number(1)?;
        }
    }
}
