//! JSON as programs really write it. One that cuts a text inside an emoji leaves half of a surrogate pair.

use std::borrow::Cow;

use serde::de::DeserializeOwned;

const ESCAPE_BYTES: usize = r"\uD83C".len();

/// Such a half becomes U+FFFD, where a strict parser refuses the whole text.
pub fn parse<T: DeserializeOwned>(json: impl AsRef<[u8]>) -> serde_json::Result<T> {
    serde_json::from_slice(&without_lone_surrogates(json.as_ref()))
}

/// For JSON that another library parses.
pub fn without_lone_surrogates(json: &[u8]) -> Cow<'_, [u8]> {
    let mut mended = Cow::Borrowed(json);
    let mut next = 0;
    for at in memchr::memchr_iter(b'\\', json) {
        if at < next {
            continue;
        }
        next = at + 2;
        match (escaped_unit(json, at), escaped_unit(json, at + ESCAPE_BYTES)) {
            (Some(0xD800..=0xDBFF), Some(0xDC00..=0xDFFF)) => next = at + 2 * ESCAPE_BYTES,
            (Some(0xD800..=0xDFFF), _) => mended.to_mut()[at..at + ESCAPE_BYTES].copy_from_slice(br"\uFFFD"),
            _ => {}
        }
    }
    mended
}

fn escaped_unit(json: &[u8], at: usize) -> Option<u16> {
    let digits = json.get(at..at + ESCAPE_BYTES)?.strip_prefix(br"\u")?;
    u16::from_str_radix(str::from_utf8(digits).ok()?, 16).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn half_a_pair_costs_one_character() {
        for (json, text) in [
            (r#""a\ud83c""#, "a\u{fffd}"),
            (r#""\udf0a\uD83C\uDF0A\ud83c\n""#, "\u{fffd}🌊\u{fffd}\n"),
            (r#""\ud83c\ud83c\udf0a""#, "\u{fffd}🌊"),
            (r#""\\ud83c \\\ud83c""#, "\\ud83c \\\u{fffd}"),
        ] {
            assert_eq!(parse::<String>(json).unwrap(), text);
        }
        assert!(parse::<String>(r#""\ud83"#).is_err());
    }
}
