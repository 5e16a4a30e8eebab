//! Keeps what is no Markdown from being shown as Markdown, where it could add a picture, a link or a heading.

use std::ops::Range;

use bl_document::{Shape, Written};
use bl_wire::Fences;

/// For any passages of the text. They keep their own code fenced, so only plain text needs more.
pub fn fences_of_text(written: &Written) -> Fences {
    if written.parts.iter().any(|part| part.shape == Shape::Verbatim) {
        both(&written.markdown)
    } else {
        Fences::default()
    }
}

/// For these bytes of the text, which may begin or end inside code.
pub fn fences_of_stretch(written: &Written, bytes: Range<usize>) -> Fences {
    let code_at = |at: usize| {
        written.parts.iter().find(|part| part.shape == Shape::Code && part.bytes.start < at && at < part.bytes.end)
    };
    if code_at(bytes.start).is_some() {
        return both(&written.markdown);
    }
    match code_at(bytes.end) {
        Some(code) => {
            let fence = written.text_of(code).chars().take_while(|c| *c == '`').collect();
            Fences { opening: None, closing: Some(fence) }
        }
        None => fences_of_text(written),
    }
}

fn both(text: &str) -> Fences {
    let longest_run = text.split(|c| c != '`').map(str::len).max().unwrap_or_default();
    let fence = "`".repeat(longest_run.max(2) + 1);
    Fences { opening: Some(fence.clone()), closing: Some(fence) }
}
