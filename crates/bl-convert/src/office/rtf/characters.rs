//! Turns the tokens of a run into its text.

use encoding_rs::Encoding;

use super::lexer::RtfToken;

/// A character may be in several tokens, so they wait here until the run ends.
#[derive(Default)]
pub struct Characters {
    units: Vec<u16>,
    bytes: Vec<u8>,
    /// How many more bytes only repeat the last `\u`, for programs that lack Unicode.
    repeated: usize,
}

impl Characters {
    /// Whether the token was text. `fallback` is the number of bytes that repeat each `\u`.
    pub fn add(&mut self, token: RtfToken<'_>, encoding: impl FnOnce() -> &'static Encoding, fallback: usize) -> bool {
        match token {
            RtfToken::Bytes(bytes) => self.add_bytes(bytes),
            RtfToken::Byte(byte) => self.add_bytes(&[byte]),
            RtfToken::Word("u", Some(code)) => {
                self.decode(encoding());
                match char::from_u32(code.cast_unsigned()) {
                    Some(c) => self.units.extend(&*c.encode_utf16(&mut [0; 2])),
                    // Half of a pair, or a code that was written as a negative number.
                    None => self.units.push(code as u16),
                }
                self.repeated = fallback;
            }
            _ => {
                self.repeated = 0;
                let Some(c) = named_character(token) else { return false };
                self.decode(encoding());
                self.units.push(c as u16);
            }
        }
        true
    }

    pub fn is_empty(&self) -> bool {
        self.units.is_empty() && self.bytes.is_empty()
    }

    pub fn is_repeating(&self) -> bool {
        self.repeated > 0
    }

    /// The first half of a pair stays, as other words may stand between the halves.
    pub fn take(&mut self, encoding: &'static Encoding) -> String {
        self.decode(encoding);
        let half = self.units.pop_if(|unit| (0xd800..0xdc00).contains(unit));
        let text = String::from_utf16_lossy(&self.units);
        self.units.clear();
        self.units.extend(half);
        text
    }

    fn add_bytes(&mut self, bytes: &[u8]) {
        let skipped = self.repeated.min(bytes.len());
        self.repeated -= skipped;
        self.bytes.extend(bytes[skipped..].iter().filter(|byte| **byte >= b' ' || **byte == b'\t'));
    }

    fn decode(&mut self, encoding: &'static Encoding) {
        if !self.bytes.is_empty() {
            self.units.extend(encoding.decode_without_bom_handling(&self.bytes).0.encode_utf16());
            self.bytes.clear();
        }
    }
}

fn named_character(token: RtfToken<'_>) -> Option<char> {
    Some(match token {
        RtfToken::Sign(b'~') | RtfToken::Word("tab" | "emspace" | "enspace" | "qmspace", _) => ' ',
        RtfToken::Sign(b'_') => '-',
        RtfToken::Word("line" | "page" | "column", _) => '\n',
        RtfToken::Word("emdash", _) => '—',
        RtfToken::Word("endash", _) => '–',
        RtfToken::Word("lquote", _) => '‘',
        RtfToken::Word("rquote", _) => '’',
        RtfToken::Word("ldblquote", _) => '“',
        RtfToken::Word("rdblquote", _) => '”',
        RtfToken::Word("bullet", _) => '•',
        RtfToken::Word("zwj", _) => '\u{200d}',
        RtfToken::Word("zwnj", _) => '\u{200c}',
        _ => return None,
    })
}
