//! Counts what a view leaves out.

use bl_types::{Omitted, Part, omitted};

use crate::block::Block;
use crate::markdown::Written;

/// A view that has under one part in so many of the page's prose may have missed what the page is for.
const SMALL_SHARE: usize = 5;

pub fn by(written: &Written) -> Omitted {
    let mut comments = 0;
    let mut other = 0;
    let mut prose_left_out = 0;
    for block in written.left_out() {
        let chars = block.text().chars().count();
        if block.part == Part::Comments {
            comments += chars;
        } else {
            other += chars;
        }
        prose_left_out += prose_chars(block);
    }
    let prose_shown: usize = if prose_left_out > 0 { written.blocks().map(prose_chars).sum() } else { 0 };
    omitted(comments, other, comments > 0 || SMALL_SHARE * prose_shown < prose_shown + prose_left_out)
}

/// Links are not prose, or every short page with a long menu would seem to have lost its text.
fn prose_chars(block: &Block) -> usize {
    match block.inline() {
        Some(text) => text.spans().filter(|span| span.style.link.is_none()).map(|span| span.text.chars().count()).sum(),
        None => block.text().chars().count(),
    }
}
