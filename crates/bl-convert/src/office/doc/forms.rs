//! The fields of a form whose value is not in the text: check boxes, and lists to choose from.

use super::file::counted_text;
use crate::office::binary::{Cursor, ReadAt};

const CHECK_BOX: u16 = 1;
const LIST: u16 = 2;
const IS_AT_DEFAULT: u16 = 25;

/// What the field shows.
pub fn value(settings: &[u8]) -> Option<String> {
    let mut cursor = Cursor(settings);
    cursor.u32().filter(|version| *version == u32::MAX)?;
    let flags = cursor.u16()?;
    // Two sizes, and its name.
    cursor.take(4)?;
    skip_text(&mut cursor)?;
    let default = cursor.u16()?;
    let chosen = Some(flags >> 2 & 0x1f).filter(|chosen| *chosen != IS_AT_DEFAULT).unwrap_or(default);
    match flags & 3 {
        CHECK_BOX => Some(if chosen == 0 { "☐" } else { "☒" }.into()),
        LIST => {
            // Its format, two hints and two macros, and then the head of the list.
            for _ in 0..5 {
                skip_text(&mut cursor)?;
            }
            let count = cursor.take(6)?.u16_at(2)?;
            (0..count).map_while(|_| counted_text(&mut cursor)).nth(chosen.into())
        }
        _ => None,
    }
}

/// These texts end with a zero that is not counted.
fn skip_text(cursor: &mut Cursor<'_>) -> Option<()> {
    counted_text(cursor).and(cursor.u16()).map(drop)
}
