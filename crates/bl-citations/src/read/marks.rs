//! The marks and the words by which a draft points to its sources.

use bl_document::wording::{is_raised_digit, note_length};

const MAX_MARK_BYTES: usize = 64;
const MAX_LABEL_DIGITS: usize = 3;
/// `[1-3]` cites three sources, but `[0-255]` none.
const MAX_RANGE: usize = 20;
/// A word comes before any that it begins with.
#[rustfmt::skip]
const SOURCE_WORDS: [&str; 31] = [
    "sources", "source", "src", "references", "reference", "refs", "ref", "citations", "citation", "works cited",
    "bibliography", "footnotes", "further reading", "links", "link", "see also", "see", "via",
    "参考文献", "参考资料", "参考链接", "参考来源", "参考", "资料来源", "数据来源", "来源", "來源", "出处", "链接", "参见", "详见",
];

/// The length of the mark that `rest` starts with: `[2]`, `[2, 4-6]`, `[^tides]`, `【2】` or `²`.
pub fn mark_length(before: &str, rest: &str) -> Option<usize> {
    let length = if rest.starts_with(is_an_opening) {
        let near = &rest[..rest.floor_char_boundary(MAX_MARK_BYTES)];
        let (at, bracket) = near.char_indices().skip(1).find(|(_, c)| is_a_closing(*c) || is_an_opening(*c))?;
        is_a_closing(bracket).then_some(at + bracket.len_utf8())?
    } else {
        note_length(before, rest)?
    };
    // A model may copy a passage's own mark, which refers to nothing but holds no figure either.
    (rest.starts_with("[@") || !labels_of(&rest[..length]).is_empty()).then_some(length)
}

/// What a mark refers to. It is empty for any other text.
pub fn labels_of(mark: &str) -> Vec<String> {
    if mark.starts_with(is_raised_digit) {
        return vec![
            mark.chars()
                .filter_map(|c| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().position(|digit| digit == c))
                .map(|digit| digit.to_string())
                .collect(),
        ];
    }
    let inside = mark.trim_start_matches(is_an_opening).trim_end_matches(is_a_closing);
    if let Some(name) = inside.strip_prefix('^').filter(|name| !name.is_empty() && !name.contains([' ', '('])) {
        return vec![name.to_lowercase()];
    }
    // Some models write `【2†source】`, or `[Source 2]`.
    let numbers = inside.split('†').next().unwrap_or_default().trim_matches(['^', '(', ')']);
    let numbers = after_source_word(numbers).unwrap_or(numbers);
    let mut labels = Vec::new();
    for part in numbers.split([',', ';', '，', '、']) {
        let (first, last) = part.split_once(['-', '–']).unwrap_or((part, part));
        match (label_number(first), label_number(last)) {
            (Some(first), Some(last)) if (first..first + MAX_RANGE).contains(&last) => {
                labels.extend((first..=last).map(|number| number.to_string()));
            }
            _ => return Vec::new(),
        }
    }
    labels
}

fn label_number(text: &str) -> Option<usize> {
    let digits = text.trim();
    digits.parse().ok().filter(|_| digits.len() <= MAX_LABEL_DIGITS)
}

/// What follows a word such as "Source:", if the text starts with one.
pub fn after_source_word(text: &str) -> Option<&str> {
    SOURCE_WORDS.iter().find_map(|word| {
        let (head, rest) = text.split_at_checked(word.len())?;
        let is_whole = !word.is_ascii() || !rest.starts_with(|c: char| c.is_ascii_alphabetic());
        (head.eq_ignore_ascii_case(word) && is_whole).then(|| rest.trim_start_matches([':', '：', ' ']))
    })
}

/// Whether a link with this text only cites, and is no part of its sentence.
pub fn only_cites(text: &str) -> bool {
    let text = text.trim_matches(|c: char| !c.is_alphanumeric());
    let rest = after_source_word(text).unwrap_or(text);
    rest.chars().count() <= MAX_LABEL_DIGITS && rest.chars().all(char::is_numeric)
}

fn is_an_opening(c: char) -> bool {
    matches!(c, '[' | '【' | '［' | '〔')
}

fn is_a_closing(c: char) -> bool {
    matches!(c, ']' | '】' | '］' | '〕')
}
