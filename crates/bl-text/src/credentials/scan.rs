//! Finds the credentials in a text.

use std::ops::Range;

use super::forms::{self, PRIVATE_KEY, is_in_token};
use super::found::{Credential, ahead};
use super::looks::{has_both_cases, is_random};
use super::{logins, named};
use crate::escapes::Unescaped;

pub const MASK: &str = "REDACTED";

/// Those that are certain, in order. Placeholders, hashes and talk of credentials are none.
pub fn find(text: &str) -> Vec<Credential> {
    let mut all = as_written(text);
    // It may have been copied from an address or from JSON.
    if let Some(plain) = Unescaped::of(text.as_bytes())
        && let Ok(plain_text) = str::from_utf8(&plain.bytes)
    {
        for Credential { kind, place } in as_written(plain_text) {
            all.push(Credential { kind, place: plain.origin_of(place) });
        }
    }
    all.sort_by_key(|credential| credential.place.start);
    let mut found: Vec<Credential> = Vec::new();
    for credential in all {
        match found.last_mut() {
            Some(last) if credential.place.start < last.place.end => {
                last.place.end = last.place.end.max(credential.place.end)
            }
            _ => found.push(credential),
        }
    }
    found
}

pub fn masked(text: &str) -> String {
    let mut masked = String::new();
    let mut copied = 0;
    for credential in find(text) {
        masked.extend([&text[copied..credential.place.start], MASK]);
        copied = credential.place.end;
    }
    masked + &text[copied..]
}

fn as_written(text: &str) -> Vec<Credential> {
    let mut found: Vec<Credential> = Vec::new();
    let mut skipped = 0..0;
    for (at, c) in text.char_indices() {
        if skipped.contains(&at) {
            continue;
        }
        let sign = &text[at..at + c.len_utf8()];
        let credential = match c {
            ':' => logins::after_colon(text, at).or_else(|| named::after_sign(text, at, sign)),
            '=' | '>' | '：' | '是' | '为' => named::after_sign(text, at, sign),
            ' ' => named::after_space(text, at),
            _ if may_start_a_token(text, at) => by_form(text, at),
            _ => None,
        };
        if let Some(credential) = credential {
            skipped = credential.place.clone();
            found.push(credential);
        }
    }
    found
}

/// A token begins a word. One such as `ghp_…` is plain enough even where a lost space has glued it to another.
fn may_start_a_token(text: &str, at: usize) -> bool {
    let starts_word = !text[..at].ends_with(|c: char| c.is_ascii_alphanumeric());
    starts_word || text.as_bytes().get(at + 3) == Some(&b'_') && forms::has_vendors_prefix(&text[at..])
}

fn by_form(text: &str, at: usize) -> Option<Credential> {
    if let Some(place) = key_after_header(text, at) {
        return Some(Credential { kind: PRIVATE_KEY.into(), place });
    }
    let (kind, length) = forms::at_start(&text[at..])?;
    let end = if kind == PRIVATE_KEY { end_of_key(text, at) } else { at + length };
    Some(Credential { kind, place: at..end })
}

/// What follows the header of a private key's file, PEM's or PuTTY's, if any of the key does.
fn key_after_header(text: &str, at: usize) -> Option<Range<usize>> {
    let line = ahead(text, at);
    let header = if line.starts_with("BEGIN ") {
        line.split('-').next().filter(|header| header.contains("PRIVATE KEY"))?
    } else {
        Some("Private-Lines:").filter(|header| line.starts_with(header))?
    };
    let start = text.len() - text[at + header.len()..].trim_start_matches(['-', ' ']).len();
    let mut words = ahead(text, start).split("-----").next()?.split(|c| !is_in_token(c));
    let has_key = words.any(|word| word.len() >= 32 && has_both_cases(word) && is_random(word, 20));
    has_key.then(|| start..end_of_key(text, start))
}

/// A key's lines are words here, and its last may be short, so all up to its footer goes.
fn end_of_key(text: &str, start: usize) -> usize {
    let body = text[start..].split("-----").next().unwrap_or_default();
    start + body.trim_end().len()
}
