//! Tells the mark of a footnote, such as `[3]` or `³`, from an exponent.

/// A longer text in brackets is the author's own.
const MAX_MARK_BYTES: usize = 24;
/// What is raised after one of these, or after a lone letter, is an exponent.
const UNITS: [&str; 10] = ["cm", "dm", "ft", "km", "mc", "mi", "mm", "nm", "yd", "μm"];
const REMARKS: [&str; 6] = ["citation needed", "note ", "nb ", "注", "註", "来源请求"];

/// The bytes of the mark that `rest` starts with, if it may be a footnote's. `before` is the text up to there.
pub fn note_length(before: &str, rest: &str) -> Option<usize> {
    let first = rest.chars().next()?;
    match first {
        '[' | '【' | '〔' | '［' => bracketed(rest, first),
        '†' | '‡' => Some(first.len_utf8()),
        '^' if !takes_an_exponent(before) => after_caret(&rest[1..]).map(|length| length + 1),
        _ if is_raised_digit(first) && !takes_an_exponent(before) => {
            Some(rest.len() - rest.trim_start_matches(is_raised_digit).len())
        }
        _ => None,
    }
}

/// A mark that follows a clause's punctuation can be nothing else. One after a word may be an index, as in `argv[1]`.
pub fn ends_a_clause(before: &str) -> bool {
    let before = before.strip_suffix(['"', '”', '’', ')']).unwrap_or(before);
    let clause = before.strip_suffix(['.', ',', ';', '!', '?', '。', '，', '；', '！', '？']);
    clause.is_some_and(|clause| clause.ends_with(|c: char| c.is_alphanumeric() || matches!(c, ')' | '"' | '”' | '%')))
}

pub fn is_raised_digit(c: char) -> bool {
    matches!(c, '⁰' | '¹' | '²' | '³' | '⁴'..='⁹')
}

fn bracketed(rest: &str, opening: char) -> Option<usize> {
    let near = &rest[..rest.floor_char_boundary(MAX_MARK_BYTES)];
    let (end, closing) = near.char_indices().find(|(_, c)| matches!(c, ']' | '】' | '〕' | '］'))?;
    let inside = &rest[opening.len_utf8()..end];
    let is_a_remark = REMARKS.iter().any(|remark| inside.starts_with(remark));
    (is_a_remark || is_a_label(inside)).then_some(end + closing.len_utf8())
}

/// `3`, `3, 4`, `3-5` or `a`.
fn is_a_label(text: &str) -> bool {
    let is_a_number = |part: &str| (1..=3).contains(&part.len()) && part.bytes().all(|byte| byte.is_ascii_digit());
    let is_a_letter = text.len() == 1 && text.starts_with(|c: char| c.is_ascii_lowercase());
    is_a_letter || text.split([',', '-', '–']).map(str::trim).all(is_a_number)
}

/// What is raised is written `^3`, `^a` or `^(3,4)`.
fn after_caret(text: &str) -> Option<usize> {
    let near = &text[..text.floor_char_boundary(MAX_MARK_BYTES)];
    if let Some(inside) = near.strip_prefix('(') {
        let end = inside.find(')')?;
        let label = inside[..end].trim_matches(['(', '[', ']']);
        return is_a_label(label).then_some(end + 2);
    }
    let end = near.find(|c: char| !c.is_ascii_alphanumeric()).unwrap_or(near.len());
    is_a_label(&near[..end]).then_some(end)
}

fn takes_an_exponent(before: &str) -> bool {
    let is_in_word = |c: &char| c.is_ascii_alphanumeric() || matches!(c, 'α'..='ω');
    let length: usize = before.chars().rev().take(5).take_while(is_in_word).map(char::len_utf8).sum();
    let word = &before[before.len() - length..];
    if word.ends_with(|c: char| c.is_ascii_digit()) {
        let is_a_year = word.parse().is_ok_and(|year: u16| (1500..2100).contains(&year));
        return !is_a_year;
    }
    let letters = word.trim_start_matches(|c: char| c.is_ascii_digit());
    let is_within_one = before.ends_with(|c: char| c == '⁻' || is_raised_digit(c));
    is_within_one || letters.chars().count() == 1 || UNITS.contains(&letters)
}
