//! The escape sequences of terminals (ECMA-48), such as the colours in a log.
//!
//! A terminal lets a sequence that never ends swallow all that follows. Here it costs no text.

pub const ESCAPE: char = '\u{1b}';
const BELL: char = '\u{7}';
/// These stand for `ESC [`, `ESC ]` and `ESC \`.
const CONTROL: char = '\u{9b}';
const COMMAND: char = '\u{9d}';
const TERMINATOR: char = '\u{9c}';

/// The bytes of the sequence that `first` opens and `rest` goes on with, or 0.
pub fn length_with(first: char, rest: &str) -> usize {
    match length_after(first, rest) {
        0 => 0,
        length => first.len_utf8() + length,
    }
}

fn length_after(first: char, rest: &str) -> usize {
    // Text that was decoded wrongly has the short forms too, but hardly before a digit.
    let has_number = || rest.starts_with(|c: char| c.is_ascii_digit());
    match (first, rest.as_bytes()) {
        (ESCAPE, [b'[', ..]) => 1 + control_length(&rest[1..]),
        (ESCAPE, [b']' | b'P' | b'X' | b'^' | b'_', ..]) => 1 + string_length(&rest[1..]),
        // The choice of a character set.
        (ESCAPE, [b'(' | b')' | b'*' | b'+' | b'#' | b'%', b'0'..=b'~', ..]) => 2,
        (ESCAPE, [b'0'..=b'~', ..]) => 1,
        (CONTROL, _) if has_number() => control_length(rest),
        (COMMAND, _) if has_number() => string_length(rest),
        _ => 0,
    }
}

/// Parameters, and the letter that ends them, which one sign may precede.
fn control_length(text: &str) -> usize {
    let parameters = text.bytes().take_while(|byte| matches!(byte, b'0'..=b'?')).count();
    match text.as_bytes()[parameters..] {
        [b'@'..=b'~', ..] => parameters + 1,
        [b' '..=b'/', b'@'..=b'~', ..] => parameters + 2,
        _ => parameters,
    }
}

/// A window's title or a link's address, with its terminator.
fn string_length(text: &str) -> usize {
    let Some(end) = text.find(char::is_control) else { return 0 };
    match text[end..].chars().next() {
        Some(last @ (BELL | TERMINATOR)) => end + last.len_utf8(),
        Some(ESCAPE) if text[end + 1..].starts_with('\\') => end + 2,
        _ => 0,
    }
}
