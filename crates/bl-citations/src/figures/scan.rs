//! Finds the figures of a text.

use std::borrow::Cow;

use bl_document::wording::{is_raised_digit, note_length};

use super::dates::date_at;
use super::numbers::number_at;
use super::value::WrittenFigure;

const RAISED_DIGITS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹";

/// With ordinary digits in place of wide ones, and `10^6` in place of `10⁶`.
pub fn with_plain_digits(text: &str) -> Cow<'_, str> {
    let is_raised = |c: char| is_raised_digit(c) || c == '⁻';
    if !text.contains(|c| matches!(c, '０'..='９') || is_raised(c)) {
        return text.into();
    }
    let mut plain = String::new();
    for (at, c) in text.char_indices() {
        if is_raised(c) && !text[..at].ends_with(is_raised) {
            plain.push('^');
        }
        let digit = match c {
            '０'..='９' => Some(c as usize - '０' as usize),
            _ => RAISED_DIGITS.chars().position(|raised| raised == c),
        };
        match (digit, c) {
            (Some(digit), _) => plain += &digit.to_string(),
            (_, '．') => plain.push('.'),
            (_, '⁻') => plain.push('-'),
            _ => plain.push(c),
        }
    }
    plain.into()
}

/// `text` has plain digits.
pub fn figures_in(text: &str) -> impl Iterator<Item = WrittenFigure> {
    let mut from = 0;
    std::iter::from_fn(move || {
        let start = from + text[from..].find(|c: char| c.is_ascii_digit())?;
        let mut figure = date_at(text, start).unwrap_or_else(|| number_at(text, start));
        if let Some(ahead) = text[..start].strip_suffix('[') {
            figure.is_in_a_name |= note_length(ahead, &text[ahead.len()..]).is_some();
        }
        from = figure.bytes.end;
        Some(figure)
    })
}
