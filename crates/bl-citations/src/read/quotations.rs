//! Pairs a draft's quotation marks.

use std::ops::Range;

use bl_text::terms::is_unspaced;

use super::paragraph::{DraftSpan, LinkForm};

#[derive(Default)]
pub struct Quotations {
    /// The bytes between the marks of each outermost one, counted in the paragraph.
    pub inside: Vec<Range<usize>>,
    /// The bytes of the marks that have no partner.
    pub lone_marks: Vec<usize>,
}

pub fn quotations_in(span: &DraftSpan<'_>) -> Quotations {
    let mut text = span.text().to_owned();
    let addresses = span.links().iter().filter(|link| link.form == LinkForm::Bare).map(|link| &link.bytes);
    for bytes in addresses.chain(span.code()) {
        span.hide(&mut text, bytes, '_');
    }
    let mut found = Quotations::default();
    // Each open mark, with its byte and the one after it.
    let mut open: Vec<(char, usize, usize)> = Vec::new();
    for (at, mark) in text.char_indices() {
        let before = text[..at].chars().next_back();
        let after = text[at + mark.len_utf8()..].chars().next();
        let place = span.bytes.start + at;
        match role_of(mark, before, after, open.last().map(|(opening, ..)| *opening)) {
            QuoteRole::Opens => {
                let start = at + mark.len_utf8();
                // A model may close a curly mark with a straight one, and then it is as good as straight.
                let is_straight = mark == '“' && is_closed_by_straight_mark(&text[start..]);
                open.push((if is_straight { '"' } else { mark }, place, span.bytes.start + start));
            }
            QuoteRole::Closes => match open.pop() {
                Some((.., start)) if open.is_empty() => found.inside.push(start..place),
                Some(_) => {}
                // It stands for inches or seconds.
                None if before.is_some_and(|last| last.is_ascii_digit()) => {}
                None => found.lone_marks.push(place),
            },
            QuoteRole::None => {}
        }
    }
    // All that follows a mark which is never closed is in doubt.
    if let Some(&(_, first, _)) = open.first() {
        let later = text[first - span.bytes.start..].match_indices(['"', '“', '„', '「', '『', '«', '＂']);
        found.lone_marks.extend(later.map(|(at, _)| first + at));
    }
    found
}

fn is_closed_by_straight_mark(rest: &str) -> bool {
    let next_curly = rest.find(['“', '”']).unwrap_or(rest.len());
    !rest[next_curly..].starts_with('”') && rest[..next_curly].matches('"').count() % 2 == 1
}

enum QuoteRole {
    Opens,
    Closes,
    None,
}

/// `innermost` is the mark that opened the quotation in which this one stands.
fn role_of(mark: char, before: Option<char>, after: Option<char>, innermost: Option<char>) -> QuoteRole {
    let is_in_a_word = |c: Option<char>| c.is_some_and(|c| c.is_alphanumeric() && !is_unspaced(c));
    let may_open = !is_in_a_word(before) && after.is_some();
    let must_open = before.is_none_or(|c| c.is_whitespace() || c == '(') && is_in_a_word(after);
    match (mark, innermost) {
        ('“', Some('„')) | ('»', Some('«')) | ('”' | '」' | '』', _) => QuoteRole::Closes,
        ('“' | '„' | '「' | '『' | '«', _) => QuoteRole::Opens,
        ('"' | '＂', None) if may_open => QuoteRole::Opens,
        ('"' | '＂', Some('"')) if must_open => QuoteRole::Opens,
        // Between other marks it is the page's own.
        ('"' | '＂', Some('“' | '「' | '『' | '«')) => QuoteRole::None,
        ('"' | '＂', _) => QuoteRole::Closes,
        _ => QuoteRole::None,
    }
}
