//! Cuts a part of a draft into sentences. A link after a sentence's end belongs to that sentence.
//!
//! It works on a copy of the text in which code, quotations and links are overwritten, so that no sentence ends in one.

use bl_document::passages::ends_a_sentence;
use bl_text::terms::is_unspaced;

use super::marks::after_source_word;
use super::paragraph::{DraftSpan, LinkForm};
use super::quotations::Quotations;

/// What stands in the copy for a link that only cites, and for one whose words may begin a sentence.
const CITING: char = '\u{1}';
const WORDED: char = '\u{2}';
const HIDDEN: char = '_';
/// Enough to tell an abbreviation by.
const LAST_WORD_BYTES: usize = 24;
/// A shorter line has not been wrapped.
const WRAPPED_LINE_BYTES: usize = 50;
/// With more than this beside its links, an aside is a sentence of its own.
const MAX_ASIDE_BYTES: usize = 60;

pub fn sentences_of<'a>(span: &DraftSpan<'a>, quotations: &Quotations) -> Vec<DraftSpan<'a>> {
    let text = outline_of(span, quotations);
    let mut sentences = Vec::new();
    let mut start = 0;
    let mut line_start = 0;
    for (at, c) in text.char_indices() {
        if at >= start
            && let Some(end) = end_at(&text, at, c, at - line_start)
        {
            sentences.push(span.part(start..end));
            start = end;
        }
        if c == '\n' {
            line_start = at + 1;
        }
    }
    sentences.push(span.part(start..text.len()));
    sentences.retain(|sentence| !sentence.text().trim().is_empty());
    sentences
}

/// Whether it says no more than where something comes from, as "Source: [a], [b]" and "— The office, [rules]" do.
pub fn only_names_sources(span: &DraftSpan<'_>) -> bool {
    let text = outline_of(span, &Quotations::default());
    !text[links_after_end(&text)..].contains(|c: char| c.is_alphanumeric() || c == HIDDEN)
}

fn outline_of(span: &DraftSpan<'_>, quotations: &Quotations) -> String {
    let mut text = span.text().to_owned();
    for code in span.code() {
        span.hide(&mut text, code, HIDDEN);
    }
    for link in span.links() {
        span.hide(&mut text, &link.bytes, if link.form == LinkForm::Worded { WORDED } else { CITING });
    }
    for inside in &quotations.inside {
        // Its last full stop may end the sentence too.
        // So may a question mark, unless the quotation comes first, as in `"Why?" Lee asked`.
        let ahead = span.paragraph.text[..inside.start].trim_end_matches(['"', '“', '「', ' ']);
        let is_introduced = ahead.ends_with(|c: char| c.is_ascii_alphabetic() || ",:：".contains(c));
        let stops: &[char] = if is_introduced { &['.', '。', '!', '?', '！', '？'] } else { &['.', '。'] };
        let words = span.paragraph.text[inside.clone()].trim_end_matches(stops);
        let own = inside.start - span.bytes.start..inside.start - span.bytes.start + words.len();
        if !text[own].starts_with(WORDED) {
            span.hide(&mut text, &(inside.start..inside.start + words.len()), HIDDEN);
        }
    }
    text
}

/// Where the sentence ends with its links, if this character ends one.
fn end_at(text: &str, at: usize, c: char, line_bytes: usize) -> Option<usize> {
    if !matches!(c, '.' | '!' | '?' | '。' | '！' | '？' | '\n') {
        return None;
    }
    let after = &text[at + c.len_utf8()..];
    let rest = if c == '\n' { &text[at..] } else { after.trim_start_matches(is_a_closer) };
    let end = text.len() - rest.len();
    let before = &text[text.ceil_char_boundary(end.saturating_sub(LAST_WORD_BYTES))..end];
    if c == '\n' {
        // Links are sought only at an end, as each line of a long run of them would pass over all the rest.
        return ends_a_line_for_good(before, after, line_bytes).then(|| end + links_after_end(rest));
    }
    let links = links_after_end(rest);
    let is_an_end = match c {
        '.' | '!' | '?' if links > 0 => ends_a_sentence(before, ""),
        '.' | '!' | '?' => {
            rest.starts_with(|next: char| next.is_whitespace() || is_unspaced(next))
                && ends_a_sentence(before, rest.trim_start())
        }
        // A clause may go on after a quotation that has its own full stop.
        _ => !rest.starts_with(['，', '、', '；']),
    };
    is_an_end.then_some(end + links)
}

fn is_a_closer(c: char) -> bool {
    matches!(c, '"' | '”' | '’' | ')' | '）' | '」' | '』')
}

/// Models write one fact a line, with no full stop.
fn ends_a_line_for_good(before: &str, after: &str, line_bytes: usize) -> bool {
    let ends_in_link = before.trim_end_matches([' ', ')', '）']).ends_with([CITING, WORDED]);
    let is_a_title = line_bytes < WRAPPED_LINE_BYTES
        && !before.ends_with([',', ':', '，', '：'])
        && after.starts_with(|next: char| next.is_uppercase() || is_unspaced(next));
    is_a_title || after.starts_with(['•', '·']) || ends_in_link && !after.starts_with(char::is_lowercase)
}

/// The length of the links that `rest` starts with, unless they begin the next sentence.
fn links_after_end(rest: &str) -> usize {
    let mut length = 0;
    loop {
        let next = rest[length..].trim_start_matches(is_a_separator);
        let is_attached = next.len() == rest.len();
        let follows_a_dash = rest[length..rest.len() - next.len()].contains(['—', '–']);
        let is_named = after_source_word(next).is_some_and(|on| next[..next.len() - on.len()].contains([':', '：']));
        let attribution = || attribution_length(next).filter(|_| follows_a_dash || is_named);
        match aside_length(next).or_else(|| link_length(next, is_attached)).or_else(attribution) {
            Some(link) => length = rest.len() - next.len() + link,
            None if length == 0 => return 0,
            None => return rest.len() - rest[length..].trim_start_matches(['.', '。']).len(),
        }
    }
}

fn is_a_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | '，' | '、' | '；' | '—' | '–' | '-' | '|')
}

/// Of brackets that hold a link and little else.
fn aside_length(text: &str) -> Option<usize> {
    let inside = text.strip_prefix(['(', '（', '[', '【'])?;
    let (end, bracket) = inside.match_indices(['(', '（', '[', '【', ')', '）', ']', '】']).next()?;
    let is_closed = matches!(bracket, ")" | "）" | "]" | "】");
    let link_bytes = inside[..end].matches([CITING, WORDED]).count();
    (is_closed && link_bytes > 0 && end - link_bytes <= MAX_ASIDE_BYTES)
        .then_some(text.len() - inside.len() + end + bracket.len())
}

/// Of a name and its link, as in "— The office, [rules]".
fn attribution_length(text: &str) -> Option<usize> {
    let name = text[..text.floor_char_boundary(MAX_ASIDE_BYTES)].find([CITING, WORDED])?;
    Some(text.len() - text[name..].trim_start_matches([CITING, WORDED, ')', '）']).len())
}

/// `is_attached` says that no space parts it from the full stop.
fn link_length(text: &str, is_attached: bool) -> Option<usize> {
    let link = after_source_word(text).unwrap_or(text);
    let after = link.strip_prefix([CITING, WORDED])?.trim_start_matches([CITING, WORDED]);
    let next = after.trim_start_matches([' ', ',']);
    let lead = &text[..text.len() - link.len()];
    let is_named_as_source = lead.contains([':', '：']) || !lead.is_empty() && next.starts_with("for ");
    let goes_on = next.starts_with(|c: char| c.is_lowercase() || matches!(c, ':' | '：' | '\'' | '’'));
    let begins_a_sentence = match link.starts_with(WORDED) {
        // Chinese that went on from the link would have no space.
        true if is_attached && after.starts_with(' ') && next.starts_with(is_unspaced) => false,
        true => goes_on || next.starts_with(|c: char| c.is_numeric() || is_unspaced(c) || c == '-'),
        false => goes_on && !is_attached,
    };
    (is_named_as_source || !begins_a_sentence).then_some(text.len() - after.len())
}
