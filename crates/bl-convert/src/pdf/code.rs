//! Code, known by its font. Its indentation is only where its words stand.

use super::body::Body;
use super::geometry::{quantile, share};
use super::lines::TextLine;
use super::signs::is_wide;
use super::words::Word;

/// More room than this many letters take is not kept.
const MAX_SPACES: usize = 120;
const MAX_LINE_NUMBER: u16 = 10_000;
const MAX_BLANK_LINES: usize = 2;
const COMMENT_MARKS: [&str; 6] = ["#", "//", "/*", "%", "--", ";"];

/// The number that a listing gives the line, in smaller type.
fn number_of(line: &TextLine<'_>) -> Option<u16> {
    let [number, next, ..] = line.words[..] else { return None };
    number.text.parse().ok().filter(|value| *value < MAX_LINE_NUMBER && number.size < 0.85 * next.size)
}

fn without_number<'l, 'a>(line: &'l TextLine<'a>) -> &'l [&'a Word] {
    &line.words[usize::from(number_of(line).is_some())..]
}

/// `follows_code` says that the line just above is code. Comments and placeholders may be in other fonts.
pub fn is_code(line: &TextLine<'_>, follows_code: bool, body: &Body) -> bool {
    let words = without_number(line);
    if body.is_monospaced || !words[0].is_monospaced {
        return false;
    }
    let before_comment = words
        .iter()
        .position(|word| word.is_monospaced && COMMENT_MARKS.iter().any(|mark| word.text.starts_with(mark)));
    let with_letters = words[..before_comment.unwrap_or(words.len())]
        .iter()
        .filter(|word| word.is_monospaced || word.text.contains(char::is_alphanumeric));
    let in_other_fonts = share(with_letters, |word| !word.is_monospaced);
    in_other_fonts <= if follows_code { 0.5 } else { 0.0 }
}

/// Where all is typewritten, only its signs tell code from prose.
pub fn is_typewritten_code(lines: &[TextLine<'_>], body: &Body) -> bool {
    let has_signs = |line: &TextLine<'_>| {
        let is_call_or_assignment = |word: &&Word| {
            &*word.text == "=" || word.text.trim_start_matches('(').contains('(') && !word.text.contains("(s)")
        };
        line.last().text.ends_with(['{', '}']) || line.words.iter().any(is_call_or_assignment)
    };
    body.is_monospaced && lines.len() > 1 && share(lines, has_signs) >= 0.4
}

pub fn text<'l, 'a>(lines: &'l [TextLine<'a>]) -> String {
    let numbers: Vec<_> = lines.iter().filter_map(number_of).collect();
    let are_counted = numbers == [1] || numbers.len() > 1 && numbers.windows(2).all(|pair| pair[0] < pair[1]);
    let code_of = |line: &'l TextLine<'a>| if are_counted { without_number(line) } else { &line.words[..] };
    let words = || lines.iter().flat_map(code_of);
    let letter_widths = words()
        .filter(|word| word.is_monospaced)
        .map(|word| (word.right - word.left) / word.text.chars().count() as f32);
    let letter_width = quantile(letter_widths, 0.5).unwrap_or(lines[0].size / 2.0);
    let margin = words().map(|word| word.left).fold(f32::MAX, f32::min);
    let steps = lines.windows(2).map(|pair| pair[1].step_from(&pair[0]));
    let line_step = quantile(steps.filter(|step| *step > 0.8), 0.0).unwrap_or(1.2).min(1.6);
    let spaces = |room: f32| ((room / letter_width).round() as usize).min(MAX_SPACES);

    let mut text = String::new();
    for (at, line) in lines.iter().enumerate() {
        if at > 0 {
            let steps = (line.step_from(&lines[at - 1]) / line_step).round() as usize;
            text.push_str(&"\n".repeat(steps.clamp(1, MAX_BLANK_LINES + 1)));
        }
        let mut before: Option<&Word> = None;
        for word in code_of(line) {
            let count = match before {
                None => spaces(word.left - margin),
                Some(before) if !word.has_space_after(before) => 0,
                // Room beside a Chinese character is a space only if it is as wide as one.
                Some(before) if is_wide(before.last_letter()) || is_wide(word.first_letter()) => {
                    spaces(word.left - before.right)
                }
                Some(before) => spaces(word.left - before.right).max(1),
            };
            text.push_str(&" ".repeat(count));
            text.push_str(&word.text);
            before = Some(word);
        }
    }
    text
}
