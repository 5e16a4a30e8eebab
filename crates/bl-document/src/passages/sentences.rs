//! Where running text, and code, may be cut.

use std::ops::Range;

/// A longer sentence is cut at a clause. In bytes, so a Chinese one has a third as many characters.
const MAX_SENTENCE_BYTES: usize = 420;
/// A shorter one, such as "1." or "No.", stays with the next.
const MIN_SENTENCE_BYTES: usize = 12;
/// Code of up to this length stays in one piece, and longer code is cut into pieces of about half of it.
const WHOLE_CODE_BYTES: usize = 500;
/// A line of plain text that is this long, and ends in no full stop, has only been wrapped.
const WRAPPED_LINE_BYTES: usize = 55;
#[rustfmt::skip]
const ABBREVIATIONS: [&str; 32] = [
    "e.g", "i.e", "al", "Mr", "Mrs", "Ms", "Dr", "St", "No", "vs", "Fig", "Inc", "Jr", "cf", "Eq", "Mt", "Prof", "approx",
    "ca", "p", "pp", "Jan", "Feb", "Mar", "Apr", "Jun", "Jul", "Aug", "Sept", "Oct", "Nov", "Dec",
];

/// Those in these bytes of `text`, without the white space between them. None has more than `most_chars` characters,
/// and none ends inside one of `literals` if that can be helped.
pub fn sentences(text: &str, bytes: Range<usize>, literals: &[Range<usize>], most_chars: usize) -> Vec<Range<usize>> {
    let mut found = Vec::new();
    let mut start = bytes.start;
    loop {
        let rest = text[start..bytes.end].trim_start();
        if rest.is_empty() {
            return found;
        }
        start = bytes.end - rest.len();
        let is_literal = |at: usize| {
            let next = literals.partition_point(|literal| literal.end <= start + at);
            literals.get(next).is_some_and(|literal| literal.start <= start + at && literal.len() < MAX_SENTENCE_BYTES)
        };
        let length = first_sentence(rest, is_literal, most_chars);
        found.push(start..start + rest[..length].trim_end().len());
        start += length;
    }
}

/// Its length, which is never 0.
fn first_sentence(text: &str, is_literal: impl Fn(usize) -> bool, most_chars: usize) -> usize {
    let most = match most_chars {
        MAX_SENTENCE_BYTES.. => MAX_SENTENCE_BYTES,
        _ => byte_of(text, most_chars.max(1)).unwrap_or(text.len()).min(MAX_SENTENCE_BYTES),
    };
    let mut last_clause = None;
    let mut last_space = None;
    let mut line_start = 0;
    for (at, c) in text.char_indices() {
        let end = at + c.len_utf8();
        if end > most {
            return last_clause.or(last_space).unwrap_or(at);
        }
        if c.is_ascii_alphanumeric() || is_literal(at) {
            continue;
        }
        match c {
            '。' | '！' | '？' | '；' if end >= MIN_SENTENCE_BYTES => {
                return text.len() - text[end..].trim_start_matches(['”', '’', '）', '」', '！', '？']).len();
            }
            '\n' if at - line_start >= WRAPPED_LINE_BYTES && is_wrapped(&text[..at], &text[end..]) => line_start = end,
            '\n' => return end,
            ' ' if end > MIN_SENTENCE_BYTES && !is_literal(at - 1) && ends_a_sentence(&text[..at], &text[end..]) => {
                return end;
            }
            ' ' if text[..at].ends_with([',', ';', ':']) && 3 * at > most => last_clause = Some(end),
            '，' | '、' if 3 * at > most => last_clause = Some(end),
            ' ' if 2 * at > most => last_space = Some(end),
            _ => {}
        }
    }
    text.len()
}

fn is_wrapped(before: &str, after: &str) -> bool {
    !before.ends_with(['.', '!', '?', ':']) && after.starts_with(|c: char| c.is_ascii_alphabetic())
}

/// Whether one ends between these, which white space parts.
pub fn ends_a_sentence(before: &str, after: &str) -> bool {
    let Some(sentence) = before.trim_end_matches(['"', '”', ')', '’']).strip_suffix(['.', '!', '?']) else {
        return false;
    };
    let word = sentence.rsplit([' ', '(']).next().unwrap_or_default();
    let is_initial =
        word.rsplit('.').next().is_some_and(|last| last.len() == 1 && last.starts_with(char::is_uppercase));
    !after.starts_with(char::is_lowercase) && !is_initial && !ABBREVIATIONS.contains(&word)
}

/// `None` if the text has no more than so many characters.
pub fn byte_of(text: &str, chars: usize) -> Option<usize> {
    text.char_indices().nth(chars).map(|(at, _)| at)
}

/// Whole lines, cut where a blank line or the outermost indentation allows.
pub fn runs_of_code(code: &str, most_chars: usize) -> Vec<Range<usize>> {
    let whole = WHOLE_CODE_BYTES.min(most_chars);
    let mut runs: Vec<Range<usize>> = Vec::new();
    let mut start = 0;
    let mut follows_blank = false;
    for line in code.split('\n') {
        let bytes = start..start + line.len();
        start = bytes.end + 1;
        if line.trim().is_empty() {
            follows_blank = true;
            continue;
        }
        let is_a_start = std::mem::take(&mut follows_blank) && !line.starts_with([' ', '\t']);
        match runs.last_mut() {
            Some(run) if code.len() <= whole => run.end = bytes.end,
            Some(run) if !is_a_start && bytes.end - run.start <= whole / 2 => run.end = bytes.end,
            // Minified code has no lines.
            _ if line.len() > WHOLE_CODE_BYTES => runs.extend(sentences(code, bytes, &[], most_chars)),
            _ => runs.push(bytes),
        }
    }
    runs
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sentence_ends_only_where_a_reader_would_stop() {
        let text = "Dr. J. Smith came, e.g. By sea. He ran a. B at 4.5 knots! 他说：“满潮在正午。”然后走了。\nEnd";
        let code = text.find("a. B").map(|start| start..start + 4);
        let found: Vec<_> =
            sentences(text, 0..text.len(), code.as_slice(), 999).into_iter().map(|bytes| &text[bytes]).collect();
        let english = ["Dr. J. Smith came, e.g. By sea.", "He ran a. B at 4.5 knots!"];
        assert_eq!(found, [&english[..], &["他说：“满潮在正午。”", "然后走了。", "End"]].concat());
    }
}
