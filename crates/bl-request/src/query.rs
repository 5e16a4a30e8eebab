//! The query: normalised as little as possible, and never shortened in silence.

use bl_text::{invisible, plain, sequences};
use bl_types::{Error, Warning, WarningCode, warning};

use crate::shorten::shorten;

/// A longer query is cut at a space.
pub const MAX_CHARS: usize = 400;
/// A longer one is a pasted document, and is refused.
pub(crate) const HOPELESS_CHARS: usize = 10_000;

/// Makes each run of white space one space, and removes blank controls and the colour codes of a pasted log.
/// All else stays.
pub fn normalise(raw: &str) -> String {
    let mut kept = Vec::new();
    let mut sequence_end = 0;
    for (at, c) in raw.char_indices() {
        if at >= sequence_end {
            sequence_end = at + sequences::length_with(c, &raw[at + c.len_utf8()..]);
        }
        if at >= sequence_end && (c.is_whitespace() || !invisible::is_blank_control(c)) {
            kept.push(c);
        }
    }
    plain::single_spaced(kept.into_iter())
}

/// As much of it, normalised, as any query may have. More is not worth searching for credentials.
pub fn beginning(raw: &str) -> String {
    plain::excerpt(&normalise(raw), HOPELESS_CHARS)
}

pub fn validate(raw: &str) -> Result<(String, Vec<Warning>), Error> {
    let mut query = normalise(raw);
    let mut warnings = Vec::new();
    let length = query.chars().count();
    if length == 0 {
        return Err(Error::request("the query is empty"));
    }
    if length > MAX_CHARS {
        let cut = if length <= HOPELESS_CHARS { shorten(&query, MAX_CHARS) } else { None };
        let Some(cut) = cut else {
            return Err(Error::request(format!(
                "the query has {length} characters and cannot be safely cut; rephrase it in {MAX_CHARS} or fewer"
            )));
        };
        query = cut;
        let message = format!("the query was cut from {length} to {} characters", query.chars().count());
        warnings.push(warning(WarningCode::QueryShortened, None, message));
    }
    let only_question_marks = query.chars().all(|c| c == '?' || c == ' ') && query.matches('?').count() >= 3;
    if only_question_marks || query.contains(char::REPLACEMENT_CHARACTER) {
        let message = "the query looks damaged by a wrong text encoding before it reached bl; pass it as UTF-8";
        warnings.push(warning(WarningCode::QueryGarbled, None, message));
    }
    Ok((query, warnings))
}

/// Eight hex digits that name a query in logs and recordings: FNV-1a, which no compiler release can change.
pub fn id(query: &str) -> String {
    let mut hash = 0x811c_9dc5_u32;
    for byte in query.bytes() {
        hash = (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
    }
    format!("{hash:08x}")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn checked(raw: &str) -> (String, Vec<String>) {
        let (query, warnings) = validate(raw).unwrap();
        (query, warnings.into_iter().map(|warning| warning.code).collect())
    }

    #[test]
    fn only_white_space_and_invisible_characters_change() {
        assert_eq!(normalise("\u{feff} kiln\r\n\tfiring \u{200b}\u{7}\u{202e} 2\u{3000}"), "kiln firing 2");
        assert_eq!(normalise("\u{1b}[1;31merror\u{1b}[0m: kiln [31m"), "error: kiln [31m");
        for query in
            ["site:a.test/docs \"C++ & C#\" 50% -beta", "“窑”（第２版）：", "نامه\u{200c}ها 🧑\u{200d}🔬", "?."]
        {
            assert_eq!(checked(query), (query.to_owned(), vec![]));
        }
    }

    #[test]
    fn normalising_twice_changes_nothing_and_loses_no_punctuation() {
        let alphabet: Vec<_> = "a潮 \t\r\n\u{7}\u{200b}\u{200d}\u{feff}\u{3000}\"'?:-+&%（），“”".chars().collect();
        let is_punctuation = |c: &char| c.is_ascii_punctuation() || "（），“”".contains(*c);
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            let raw: String = (0..random.usize(..12)).map(|_| alphabet[random.usize(..alphabet.len())]).collect();
            let once = normalise(&raw);
            assert_eq!(normalise(&once), once);
            assert!(raw.chars().filter(is_punctuation).eq(once.chars().filter(is_punctuation)), "{raw:?}");
        }
    }

    #[test]
    fn a_long_query_is_cut_outside_quoted_phrases() {
        let head = "kiln ".repeat(78);
        for phrase in ["\"cone six glaze recipes\"", "“cone six glaze recipes”"] {
            assert_eq!(checked(&format!("{head}{phrase}")), (head.trim().to_owned(), vec!["query_shortened".into()]));
        }
        assert_eq!(checked(&format!("27\" {}", "kiln ".repeat(100))).0.len(), 398);
        assert_eq!(checked(&format!("{} more", "窑".repeat(400))).0, "窑".repeat(400));
    }

    #[test]
    fn a_cut_keeps_the_operators() {
        let head = "kiln ".repeat(100);
        for operators in [
            "site:a.example",
            "-gas -\"wood fired\"",
            "(site:a.example OR site:b.example) filetype:pdf",
            "NOT gas",
            "-2023 -.net -(gas OR wood) +\"a b\"",
            "inurl:/docs/ created_at:>2020 查询site：a.example site: b.example",
        ] {
            let (query, _) = checked(&format!("{head}OR {operators} glaze https://c.example std::fs"));
            assert!(query.ends_with(&format!("kiln {operators}")), "{query}");
            assert!((396..=MAX_CHARS).contains(&query.chars().count()), "{query}");
        }
        let (query, _) = checked(&format!("site:a.example {head}"));
        assert!(query.starts_with("site:a.example kiln"));
        assert!(validate(&format!("kiln {}", "-gas ".repeat(100))).unwrap_err().message.contains("rephrase"));
    }

    #[test]
    fn a_query_with_no_safe_cut_is_refused() {
        for query in ["窑".repeat(401), format!("\"{}\"", "a ".repeat(300)), "kiln ".repeat(2001)] {
            assert!(validate(&query).unwrap_err().message.contains("rephrase"));
        }
        assert_eq!(validate(" \u{200b}\n").unwrap_err().message, "the query is empty");
    }

    #[test]
    fn damage_from_a_wrong_encoding_is_flagged() {
        for (query, garbled) in [("???", true), ("?? ??", true), ("a\u{fffd}", true), ("??", false), ("why???", false)]
        {
            assert_eq!(checked(query).1 == ["query_garbled"], garbled, "{query}");
        }
    }

    #[test]
    fn ids_never_change() {
        assert_eq!(id("a"), "e40c292c");
    }
}
