//! Undoes one layer of percent, backslash and entity escapes, and remembers where each byte came from.

use std::ops::Range;

/// The longest entity that stands for a character of a key, such as `&#x0000002B;` or `&DiacriticalGrave;`.
const MAX_ENTITY_BYTES: usize = 20;

pub struct Unescaped {
    pub bytes: Vec<u8>,
    /// The end of each escape: here, and in the original.
    ends: Vec<(u32, u32)>,
}

impl Unescaped {
    /// `None` if there is no escape.
    pub fn of(original: &[u8]) -> Option<Self> {
        let mut plain = Self { bytes: Vec::new(), ends: Vec::new() };
        let mut copied = 0;
        for at in memchr::memchr3_iter(b'%', b'\\', b'&', original) {
            if at < copied {
                continue;
            }
            let Some((meaning, length)) = escape_at_start_of(&original[at..]) else { continue };
            plain.bytes.extend_from_slice(&original[copied..at]);
            match meaning {
                Meaning::Byte(byte) => plain.bytes.push(byte),
                Meaning::Char(c) => plain.bytes.extend_from_slice(c.encode_utf8(&mut [0; 4]).as_bytes()),
            }
            copied = at + length;
            plain.ends.push((plain.bytes.len() as u32, copied as u32));
        }
        if copied == 0 {
            return None;
        }
        plain.bytes.extend_from_slice(&original[copied..]);
        Some(plain)
    }

    /// The part of the original that became `place`.
    pub fn origin_of(&self, place: Range<usize>) -> Range<usize> {
        let origin = |at: usize| {
            let escapes_before = self.ends.partition_point(|(end, _)| *end as usize <= at);
            let (end, original_end) = self.ends[..escapes_before].last().copied().unwrap_or_default();
            original_end as usize + (at - end as usize)
        };
        origin(place.start)..origin(place.end)
    }
}

enum Meaning {
    Byte(u8),
    Char(char),
}

/// With the escape's length.
fn escape_at_start_of(bytes: &[u8]) -> Option<(Meaning, usize)> {
    let hex = |digits: Range<usize>| u32::from_str_radix(str::from_utf8(bytes.get(digits)?).ok()?, 16).ok();
    match bytes {
        [b'%', ..] => Some((Meaning::Byte(hex(1..3)? as u8), 3)),
        [b'\\', b'x', ..] => Some((Meaning::Byte(hex(2..4)? as u8), 4)),
        [b'\\', b'u', ..] => Some((Meaning::Char(char::from_u32(hex(2..6)?)?), 6)),
        [b'\\', sign, ..] if sign.is_ascii_punctuation() => Some((Meaning::Byte(*sign), 2)),
        [b'&', ..] => {
            let length = bytes.iter().take(MAX_ENTITY_BYTES).position(|byte| *byte == b';')? + 1;
            let decoded = html_escape::decode_html_entities(str::from_utf8(&bytes[..length]).ok()?);
            Some((Meaning::Char(decoded.parse().ok()?), length))
        }
        _ => None,
    }
}
