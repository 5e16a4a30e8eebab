//! Finds the present version of each slide. A file that was saved again may still hold the earlier ones.

use std::collections::{HashMap, HashSet};

use bl_types::Failure;

use crate::office::binary::art::{Record, records};
use crate::office::binary::{Cursor, ReadAt, damaged};
use crate::office::package::encrypted;

const DOCUMENT: u16 = 0x03e8;
const EDIT: u16 = 0x0ff5;
const LIST_OF_OFFSETS: u16 = 0x1772;
const MARK_OF_ENCRYPTION: u32 = 0xf3d1_c4df;

pub struct Directory<'a> {
    stream: &'a [u8],
    offsets: HashMap<u32, usize>,
    taken: HashSet<usize>,
}

impl<'a> Directory<'a> {
    /// Also gives the record of the whole document. `current_user` is the stream that points to the last edit.
    pub fn read(stream: &'a [u8], current_user: &[u8]) -> Result<(Self, Record<'a>), Failure> {
        if current_user.u32_at(12) == Some(MARK_OF_ENCRYPTION) {
            return Err(encrypted());
        }
        let mut directory = Self { stream, offsets: HashMap::new(), taken: HashSet::new() };
        let mut document_id = None;
        let mut next = current_user.size_at(16);
        while let Some(edit) = next.and_then(|offset| directory.take_at(offset, EDIT)) {
            // Only an encrypted file has this last field.
            if edit.body.u32_at(28).is_some() {
                return Err(encrypted());
            }
            document_id = document_id.or(edit.body.u32_at(16));
            if let Some(list) = edit.body.size_at(12).and_then(|offset| directory.take_at(offset, LIST_OF_OFFSETS)) {
                directory.add_earlier(list.body);
            }
            next = edit.body.size_at(8);
        }
        let document = document_id.and_then(|id| directory.take(id, DOCUMENT));
        Ok((directory, document.ok_or_else(|| damaged("its list of slides is missing"))?))
    }

    /// No record is given twice, so the work is linear whatever the file refers to.
    pub fn take(&mut self, id: u32, kind: u16) -> Option<Record<'a>> {
        self.take_at(*self.offsets.get(&id)?, kind)
    }

    fn take_at(&mut self, offset: usize, kind: u16) -> Option<Record<'a>> {
        records(self.stream.get(offset..)?).next().filter(|record| record.kind == kind && self.taken.insert(offset))
    }

    fn add_earlier(&mut self, list: &[u8]) -> Option<()> {
        let mut cursor = Cursor(list);
        loop {
            let head = cursor.u32()?;
            let (first_id, count) = (head & 0xf_ffff, head >> 20);
            for id in first_id..first_id + count {
                self.offsets.entry(id).or_insert(cursor.u32()? as usize);
            }
        }
    }
}
