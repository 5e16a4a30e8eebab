//! The nested records in which Office keeps its drawings, and PowerPoint everything.

use bl_document::Inline;

use super::fields::{ReadAt, utf16};
use crate::office::pictures::picture_mark;

pub const SHAPE: u16 = 0xf004;
/// Where a shape stands, in the terms of the program that holds it.
pub const ANCHOR: u16 = 0xf010;
pub const PLACE_IN_GROUP: u16 = 0xf00f;
const IDENTITY: u16 = 0xf00a;
const PROPERTIES: u16 = 0xf00b;
const FURTHER_PROPERTIES: u16 = 0xf122;
pub const HEADER_BYTES: usize = 8;

#[derive(Clone, Copy, Default)]
pub struct Record<'a> {
    pub kind: u16,
    /// Tells records of one kind apart.
    pub instance: u16,
    pub is_container: bool,
    pub body: &'a [u8],
}

/// The records that follow one another in `bytes`. The last may be cut short.
pub fn records(mut bytes: &[u8]) -> impl Iterator<Item = Record<'_>> {
    std::iter::from_fn(move || {
        let (head, kind, length) = (bytes.u16_at(0)?, bytes.u16_at(2)?, bytes.size_at(4)?);
        let body;
        (body, bytes) = bytes[HEADER_BYTES..].split_at(length.min(bytes.len() - HEADER_BYTES));
        Some(Record { kind, instance: head >> 4, is_container: head & 0xf == 0xf, body })
    })
}

/// All the records in `bytes` at any depth, each container before what it holds.
pub fn nested_records(mut bytes: &[u8]) -> impl Iterator<Item = Record<'_>> {
    std::iter::from_fn(move || {
        let record = records(bytes).next()?;
        bytes = &bytes[HEADER_BYTES + if record.is_container { 0 } else { record.body.len() }..];
        Some(record)
    })
}

/// The shapes in `bytes`, with those of its groups.
pub fn shapes_in(mut bytes: &[u8]) -> impl Iterator<Item = Record<'_>> {
    std::iter::from_fn(move || {
        loop {
            let record = records(bytes).next()?;
            let is_a_group = record.is_container && record.kind != SHAPE;
            bytes = &bytes[HEADER_BYTES + if is_a_group { 0 } else { record.body.len() }..];
            if record.kind == SHAPE {
                return Some(record);
            }
        }
    })
}

impl<'a> Record<'a> {
    pub fn children(self) -> impl Iterator<Item = Record<'a>> {
        records(self.body)
    }

    pub fn child(self, kind: u16) -> Option<Record<'a>> {
        self.children().find(|child| child.kind == kind)
    }

    /// A shape's property, and the bytes that it has beside its value if it is a text or a list.
    pub fn property(self, wanted: u16) -> Option<(u32, &'a [u8])> {
        const HAS_BYTES: u16 = 0x8000;
        const ENTRY_BYTES: usize = 6;
        for table in self.children().filter(|child| matches!(child.kind, PROPERTIES | FURTHER_PROPERTIES)) {
            let (entries, mut extra) = table.body.split_at_checked(usize::from(table.instance) * ENTRY_BYTES)?;
            for entry in entries.chunks(ENTRY_BYTES) {
                let (id, value) = (entry.u16_at(0)?, entry.u32_at(2)?);
                let bytes = extra.split_off(..if id & HAS_BYTES == 0 { 0 } else { value as usize });
                if id & 0x3fff == wanted {
                    return Some((value, bytes.unwrap_or_default()));
                }
            }
        }
        None
    }

    pub fn is_hidden_shape(self) -> bool {
        const FLAGS: u16 = 0x03bf;
        /// The flag, and the one that says that it counts.
        const HIDDEN: u32 = 0x0002_0002;
        self.property(FLAGS).is_some_and(|(flags, _)| flags & HIDDEN == HIDDEN)
    }

    pub fn id(self) -> Option<u32> {
        self.child(IDENTITY)?.body.u32_at(0)
    }

    pub fn is_in_a_group(self) -> bool {
        self.child(PLACE_IN_GROUP).is_some()
    }

    pub fn is_a_picture(self) -> bool {
        const PICTURE: u16 = 0x0104;
        self.property(PICTURE).is_some()
    }

    /// The text of a shape that is drawn lettering, or the mark for a picture that has a description.
    pub fn words(self) -> Option<Inline> {
        const LETTERING: u16 = 0x00c0;
        const DESCRIPTION: u16 = 0x0381;
        let text = |id| self.property(id).map(|(_, bytes)| utf16(bytes).replace('\0', ""));
        let lettering = text(LETTERING).map(|words| Inline::from(words.as_str()));
        lettering.or_else(|| picture_mark(&text(DESCRIPTION).filter(|_| self.is_a_picture())?))
    }
}
