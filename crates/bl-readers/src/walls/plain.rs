//! Plain text and JSON, which have no headline or code block to tell a notice from a file that mentions one.

use bl_text::refusal::MESSAGE_POINTERS;
use serde_json::Value;

/// An error in JSON is smaller, and has fewer fields.
const MAX_ERROR_BYTES: usize = 2000;
const MAX_ERROR_FIELDS: usize = 8;
const MAX_HEADLINE_BYTES: usize = 120;
const LINES_THAT_TELL: usize = 50;
/// So many lines that each begin with a number are a log or a table.
const LEAST_RECORDS: usize = 3;

/// The message of an error, if the text is one in JSON.
pub fn error_message(text: &str) -> Option<String> {
    if text.len() > MAX_ERROR_BYTES {
        return None;
    }
    let error: Value = bl_text::json::parse(text).ok()?;
    let message = MESSAGE_POINTERS.iter().find_map(|pointer| error.pointer(pointer)?.as_str())?;
    (error.as_object()?.len() <= MAX_ERROR_FIELDS).then(|| message.to_owned())
}

/// Its first line, up to the end of a sentence.
pub fn headline(text: &str) -> Option<&str> {
    let mut line = text.trim_start().lines().next()?;
    for end in [". ", "! ", "。", "！"] {
        line = line.split(end).next()?;
    }
    (line.len() <= MAX_HEADLINE_BYTES).then_some(line)
}

/// Whether it is a program, settings, a log or a table.
pub fn is_data(text: &str) -> bool {
    let lines: Vec<_> = text.lines().map(str::trim_end).filter(|line| !line.is_empty()).take(LINES_THAT_TELL).collect();
    let is_code = |line: &str| line.contains(['{', '}', '\t']) || line.contains(" = ") || line.ends_with(';');
    let is_a_record = |line: &str| line.starts_with(|c: char| c.is_ascii_digit() || c == '[');
    let of_data = lines.iter().filter(|line| is_code(line) || lines.len() >= LEAST_RECORDS && is_a_record(line));
    2 * of_data.count() >= lines.len()
}
