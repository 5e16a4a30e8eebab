//! What a file from before 2007 says of itself.

use encoding_rs::{Encoding, WINDOWS_1252};
use jiff::Timestamp;

use super::fields::{ReadAt, code_page, utf16};
use crate::office::properties::Stated;

const CODE_PAGE: u32 = 1;
const TITLE: u32 = 2;
const AUTHOR: u32 = 4;
const CREATED: u32 = 12;
const SAVED: u32 = 13;
const IS_TEXT: u16 = 0x1e;
const IS_WIDE_TEXT: u16 = 0x1f;
const IS_TIME: u16 = 0x40;
const UTF_16_CODE_PAGE: u16 = 1200;

pub fn of(stream: &[u8]) -> Stated {
    const OFFSET_OF_PROPERTIES: usize = 44;
    let properties = stream.size_at(OFFSET_OF_PROPERTIES).and_then(|at| stream.get(at..)).unwrap_or_default();
    let page = property(properties, CODE_PAGE).and_then(|value| value.u16_at(4));
    let text = |id| text(property(properties, id)?, page);
    let time = |id| time(property(properties, id)?);
    Stated { title: text(TITLE), author: text(AUTHOR), created: time(CREATED), modified: time(SAVED) }
}

/// Its type in four bytes, its value, and all that follows.
fn property(properties: &[u8], id: u32) -> Option<&[u8]> {
    let mut entries = properties.get(8..)?.chunks(8).take(properties.size_at(4)?);
    properties.get(entries.find(|entry| entry.u32_at(0) == Some(id))?.size_at(4)?..)
}

fn text(value: &[u8], page: Option<u16>) -> Option<String> {
    let length = value.size_at(4)?;
    let text = match value.u16_at(0)? {
        IS_WIDE_TEXT => utf16(value.part(8, length.checked_mul(2)?)?),
        IS_TEXT if page == Some(UTF_16_CODE_PAGE) => utf16(value.part(8, length)?),
        IS_TEXT => {
            let encoding: &Encoding = page.map_or(WINDOWS_1252, code_page);
            encoding.decode_without_bom_handling_and_without_replacement(value.part(8, length)?)?.into_owned()
        }
        _ => return None,
    };
    text.split('\0').next().map(str::to_owned)
}

fn time(value: &[u8]) -> Option<String> {
    const TICKS_A_SECOND: i64 = 10_000_000;
    const SECONDS_FROM_1601_TO_1970: i64 = 11_644_473_600;
    let ticks = value.array_at(4).map(i64::from_le_bytes).filter(|_| value.u16_at(0) == Some(IS_TIME))?;
    Timestamp::from_second(ticks / TICKS_A_SECOND - SECONDS_FROM_1601_TO_1970).ok().map(|time| time.to_string())
}
