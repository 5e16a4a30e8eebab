//! What a letter, a word or the start of a line is, told from its characters alone.

use bl_text::terms::is_han;

/// Stands for a glyph whose font does not say which letter it is.
pub const UNKNOWN: char = char::REPLACEMENT_CHARACTER;

/// Chinese or Japanese, with their punctuation.
pub fn is_wide(c: char) -> bool {
    c >= '\u{2e80}'
        && (is_han(c) || matches!(c, '\u{2e80}'..='\u{312f}' | '\u{fe10}'..='\u{fe4f}' | '\u{ff01}'..='\u{ff9f}'))
}

/// Hebrew, Arabic and their neighbours.
pub fn is_right_to_left(c: char) -> bool {
    matches!(c, '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}') && !c.is_numeric()
}

pub fn is_bullet_sign(c: char) -> bool {
    !c.is_ascii() && "•◦▪▫■●○‣⁃∙▶►▸▹▷➢➤◆◇❖♦".contains(c)
}

pub fn is_bullet(word: &str) -> bool {
    let mut chars = word.chars();
    chars.next().is_some_and(is_bullet_sign) && chars.next().is_none()
}

/// A dash or a star is a bullet only where an item is likely.
pub fn may_be_bullet(word: &str) -> bool {
    is_bullet(word) || matches!(word, "-" | "–" | "—" | "−" | "*" | "∗" | "·")
}

/// What numbers an item, a note or a section: `3.`, `(b)`, `iv)`, `[12]`, `2.1.4`.
pub fn is_label(word: &str) -> bool {
    let inner = word.trim_start_matches(['(', '[', '（']).trim_end_matches(['.', ')', ']', '）', '、', '．']);
    let is_marked = !word.ends_with(char::is_alphanumeric);
    let is_count = |part: &str| (1..=3).contains(&part.len()) && part.bytes().all(|byte| byte.is_ascii_digit());
    let is_letter = inner.len() == 1 && inner.starts_with(char::is_alphabetic);
    let is_roman = (1..=4).contains(&inner.len()) && roman(inner).is_some_and(|number| number < 40);
    let is_chinese = !inner.is_empty() && inner.chars().all(|c| "一二三四五六七八九十".contains(c));
    inner.split('.').all(is_count) && (is_marked || inner.contains('.'))
        || is_marked && (is_letter || is_roman || is_chinese)
}

/// The value of a small Roman numeral, in either case.
pub fn roman(word: &str) -> Option<i64> {
    let value = |c: char| {
        [('i', 1), ('v', 5), ('x', 10), ('l', 50)].into_iter().find(|(sign, _)| sign.eq_ignore_ascii_case(&c))
    };
    let (mut total, mut greatest) = (0, 0);
    for c in word.chars().rev() {
        let (_, value) = value(c)?;
        total += if value < greatest { -value } else { value };
        greatest = value.max(greatest);
    }
    (total > 0).then_some(total)
}

/// A figure, with any sign, unit or mark of a note; or what a table has in place of one.
pub fn is_figure(word: &str) -> bool {
    if word.contains(|c: char| c.is_ascii_digit()) {
        let core = word.trim_start_matches(|c: char| !c.is_alphanumeric());
        return core.starts_with(|c: char| c.is_ascii_digit())
            && core.chars().filter(|c| c.is_alphabetic()).count() <= 1;
    }
    let is_sign = |c: char| "-–—−.:*†‡#%$€£¥±()…".contains(c);
    word.chars().all(is_sign) || ["n/a", "na", "n.a.", "(na)", "(x)"].iter().any(|none| word.eq_ignore_ascii_case(none))
}

/// As "Table 3", "Table A-1" or "表2".
pub fn starts_table_caption(line: &str) -> bool {
    starts_with_numbered(line, &["table", "tab.", "exhibit", "tableau", "tabelle", "tabla", "tabela", "表"])
}

/// That of a table or a figure, or a note below one.
pub fn starts_caption(line: &str) -> bool {
    const NOTES: [&str; 6] = ["source:", "sources:", "note:", "notes:", "注：", "资料来源"];
    starts_table_caption(line)
        || starts_with_numbered(line, &["figure", "fig.", "chart", "listing", "figura", "abbildung", "图"])
        || NOTES.iter().any(|name| after_name(line, name).is_some())
}

fn starts_with_numbered(line: &str, names: &[&str]) -> bool {
    let is_number = |rest: &str| {
        let number = rest.trim_start().split(' ').next().unwrap_or_default().trim_end_matches(['.', ':']);
        number.chars().take(4).any(|c| c.is_ascii_digit()) || rest.starts_with(' ') && roman(number).is_some()
    };
    names.iter().any(|name| after_name(line, name).is_some_and(is_number))
}

fn after_name<'l>(line: &'l str, name: &str) -> Option<&'l str> {
    line.split_at_checked(name.len()).filter(|(start, _)| start.eq_ignore_ascii_case(name)).map(|(_, rest)| rest)
}

/// As "一、", "（二）" or "第三条", which no space parts from their text.
pub fn starts_chinese_item(word: &str) -> bool {
    let number = word.trim_start_matches(['（', '第']);
    let rest = number.trim_start_matches(|c: char| c.is_ascii_digit() || "一二三四五六七八九十百零".contains(c));
    rest.len() < number.len()
        && if word.starts_with('第') {
            rest.starts_with(['条', '章', '节'])
        } else {
            rest.starts_with(['、', '）'])
        }
}

/// No phrase ends with this word.
pub fn leaves_phrase_open(word: &str) -> bool {
    let has_letters = word.contains(char::is_alphabetic);
    has_letters && word.ends_with([',', '-', '/', '，', '、'])
        || ["and", "or", "of", "for", "to", "in", "the", "with", "by", "&"].contains(&word)
}

pub fn is_file_name(text: &str) -> bool {
    const ENDINGS: [&str; 20] = [
        "pdf", "exe", "cdr", "doc", "docx", "rtf", "odt", "txt", "tex", "dvi", "ps", "eps", "indd", "qxd", "xls",
        "xlsx", "ppt", "pptx", "tif", "jpg",
    ];
    text.rsplit_once('.').is_some_and(|(_, ending)| ENDINGS.iter().any(|known| known.eq_ignore_ascii_case(ending)))
}

pub fn ends_sentence(text: &str) -> bool {
    let closers = [')', '"', '”', '’', '）', '」'];
    text.trim_end_matches(closers).ends_with(['.', '!', '?', ':', '。', '！', '？', '：', '؟'])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn labels_and_figures_are_told_from_words() {
        assert!(["3.", "(b)", "iv)", "[12]", "2.1.4", "（三）"].into_iter().all(is_label));
        assert!(!["3", "a", "2004.", "ill.", "sea.", "."].into_iter().any(is_label));
        assert!(["1,204.5", "(3)", "$12", "−4%", "7b", "—", "N/A"].into_iter().all(is_figure));
        assert!(!["B2", "12kg", "sea"].into_iter().any(is_figure));
    }
}
