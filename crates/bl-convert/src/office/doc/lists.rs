//! A document's lists.

use std::collections::HashMap;

use super::file::{DocTable, WordFile, counted_text};
use super::formats::DocParagraph;
use crate::office::binary::{Cursor, ReadAt};
use crate::office::coded_lists::{CodedLevel, CodedList, CodedLists};
use crate::office::lists::LEVELS;

const DEFINITION_BYTES: usize = 28;
const LEVEL_BYTES: usize = 28;
const USE_BYTES: usize = 16;

/// Also tells whether they could all be read.
pub fn read(file: &WordFile) -> (CodedLists, bool) {
    let (mut definitions, mut lists) = (HashMap::new(), CodedLists::default());
    if file.table(DocTable::Lists).is_empty() || file.table(DocTable::ListUses).is_empty() {
        return (lists, true);
    }
    let has_definitions = read_definitions(file.all_from(DocTable::Lists), &mut definitions).is_some();
    let has_uses = read_uses(file.table(DocTable::ListUses), &definitions, &mut lists).is_some();
    (lists, has_definitions && has_uses)
}

/// The levels of all of them follow the last.
fn read_definitions(bytes: &[u8], definitions: &mut HashMap<u32, CodedList>) -> Option<()> {
    const HAS_ONE_LEVEL: u8 = 1;
    let mut cursor = Cursor(bytes);
    let count = usize::from(cursor.u16()?);
    for head in cursor.take(count * DEFINITION_BYTES)?.chunks(DEFINITION_BYTES) {
        let mut list = CodedList::default();
        list.definition = head.u32_at(0)?;
        let levels = if head.u8_at(26)? & HAS_ONE_LEVEL == 0 { LEVELS } else { 1 };
        for level in 0..levels {
            read_level(&mut cursor, level, &mut list)?;
        }
        definitions.insert(list.definition, list);
    }
    Some(())
}

/// What each of them changes in its definition follows the last.
fn read_uses(bytes: &[u8], definitions: &HashMap<u32, CodedList>, lists: &mut CodedLists) -> Option<()> {
    const HAS_START: u32 = 0x10;
    const HAS_LEVEL: u32 = 0x20;
    let mut cursor = Cursor(bytes);
    let count = cursor.u32()? as usize;
    let heads = cursor.take(count.checked_mul(USE_BYTES)?)?.chunks(USE_BYTES);
    for (number, head) in (1..=u16::MAX).zip(heads) {
        let definition = definitions.get(&head.u32_at(0)?).cloned().unwrap_or_default();
        let list = lists.uses.entry(number).or_insert(definition);
        cursor.u32();
        for _ in 0..head.u8_at(12)? {
            let (mut start, flags) = (cursor.u32()?, cursor.u32()?);
            let level = flags as usize & 0xf;
            if flags & HAS_LEVEL != 0 {
                start = read_level(&mut cursor, level, list)?;
            }
            if flags & HAS_START != 0 {
                list.restart(level, start);
            }
        }
    }
    Some(())
}

/// Gives its first number.
fn read_level(cursor: &mut Cursor<'_>, level: usize, list: &mut CodedList) -> Option<u32> {
    const IS_LEGAL: u8 = 0x04;
    const NEVER_RESTARTS: u8 = 0x08;
    let head = cursor.take(LEVEL_BYTES)?;
    let (start, numerals, flags) = (head.u32_at(0)?, head[4], head[5]);
    let (run_bytes, paragraph_bytes) = (head[24], head[25]);
    let paragraph = DocParagraph::default().with(cursor.take(paragraph_bytes.into())?, &[]);
    cursor.take(run_bytes.into())?;
    let pattern = counted_text(cursor)?;
    let (is_legal, never_restarts) = (flags & IS_LEGAL != 0, flags & NEVER_RESTARTS != 0);
    list.set_level(level, &CodedLevel { numerals, start, pattern, is_legal, never_restarts });
    if level == 0 {
        list.indent = paragraph.indent;
    }
    Some(start)
}
