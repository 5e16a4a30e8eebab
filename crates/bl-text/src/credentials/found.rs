//! One credential in a text, and the bounded looks around a place that find it.

use std::ops::Range;

/// No name, user or password is longer. The bound keeps a scan linear.
const MOST_BYTES: usize = 512;

#[derive(Debug)]
pub struct Credential {
    /// In words, such as "a private key".
    pub kind: String,
    pub place: Range<usize>,
}

impl Credential {
    pub(super) fn new(kind: &str, start: usize, length: usize) -> Self {
        Self { kind: kind.into(), place: start..start + length }
    }
}

pub fn ahead(text: &str, at: usize) -> &str {
    &text[at..text.floor_char_boundary(at + MOST_BYTES)]
}

pub fn behind(text: &str, at: usize) -> &str {
    &text[text.ceil_char_boundary(at.saturating_sub(MOST_BYTES))..at]
}
