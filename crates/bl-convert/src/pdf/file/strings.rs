//! Text that a PDF holds as a string, such as a title or a comment.

use encoding_rs::Encoding;
use hayro_interpret::hayro_syntax::object::{self, Dict};

/// Where PDFDocEncoding differs from Latin-1: from 0x80 on.
const HIGH_SIGNS: &str = "•†‡…—–ƒ⁄‹›−‰„“”‘’‚™ﬁﬂŁŒŠŸŽıłœšž\u{fffd}€";

pub fn text_at(dict: &Dict<'_>, key: &str) -> Option<String> {
    dict.get::<object::String<'_>>(key).map(|string| text(&string))
}

pub fn text(bytes: &[u8]) -> String {
    if let Some((encoding, mark_length)) = Encoding::for_bom(bytes) {
        return encoding.decode_without_bom_handling(&bytes[mark_length..]).0.into_owned();
    }
    // Many programs write UTF-8 without its mark, and other text is hardly ever valid as that.
    if let Ok(text) = str::from_utf8(bytes) {
        return text.to_owned();
    }
    let sign = |byte: u8| HIGH_SIGNS.chars().nth(usize::from(byte.checked_sub(0x80)?));
    bytes.iter().map(|byte| sign(*byte).unwrap_or(char::from(*byte))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_encoding_is_read() {
        let strings: [&[u8]; 4] =
            [b"\xfe\xff\x6f\x6e", b"\xef\xbb\xbf\xe6\xbd\xae", b"\xe6\xbd\xae", b"caf\xe9 \x84 5\xa0"];
        assert_eq!(strings.map(text), ["潮", "潮", "潮", "café — 5€"]);
    }
}
