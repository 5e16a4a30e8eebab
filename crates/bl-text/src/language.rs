//! Language tags, as pages and files write them.

/// `zh_cn` gives `zh-CN`. What is no tag, or names no one language, gives none.
pub fn tag(written: &str) -> Option<String> {
    let mut parts = written.trim().split(['-', '_']);
    let is_letters = |part: &str| part.bytes().all(|byte| byte.is_ascii_alphabetic());
    let mut tag = parts.next().filter(|first| matches!(first.len(), 2 | 3) && is_letters(first))?.to_ascii_lowercase();
    if matches!(tag.as_str(), "und" | "zxx" | "mul" | "utf") {
        return None;
    }
    for part in parts.take(2) {
        match part.len() {
            // A script, such as `Hant`.
            4 if is_letters(part) => tag += &format!("-{}{}", part[..1].to_uppercase(), part[1..].to_lowercase()),
            2 if is_letters(part) => tag += &format!("-{}", part.to_uppercase()),
            3 if part.bytes().all(|byte| byte.is_ascii_digit()) => tag += &format!("-{part}"),
            _ => break,
        }
    }
    Some(tag)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tag_has_one_spelling() {
        for (written, wanted) in [(" EN_us", "en-US"), ("zh-hant-tw", "zh-Hant-TW"), ("es-419", "es-419"), ("de", "de")]
        {
            assert_eq!(tag(written).as_deref(), Some(wanted));
        }
        for written in ["", "English", "{{lang}}", "en, de", "und", "utf-8", "é"] {
            assert_eq!(tag(written), None, "{written}");
        }
    }
}
