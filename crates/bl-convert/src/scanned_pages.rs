//! What becomes of the pages of a PDF that are pictures: OCR reads them, or the report names them.

use std::collections::{BTreeMap, BTreeSet};

use bl_document::{Block, Draft, Piece};
use bl_types::{Cause, Failure, PageCause};

use crate::file::DocumentFile;
use crate::page_names::named;

/// The last step in reading a PDF. `typed` has the text of its fonts, and `scans` are the pages with none, or only a stamp.
pub fn complete(
    mut typed: Draft,
    scans: &BTreeSet<u32>,
    page_count: u32,
    file: &DocumentFile<'_>,
) -> Result<Draft, Failure> {
    let ocr = file.ocr.as_ref().filter(|_| !scans.is_empty());
    let why_unread = match ocr.map(|ocr| ocr.read_pages(file.bytes, scans)) {
        Some(Ok(recognised)) => return Ok(merged(typed, recognised)),
        Some(Err(failure)) => Some(failure),
        None => None,
    };
    if typed.pieces.is_empty() {
        let reason = "the PDF has no text; if it is scanned, the view image shows a page, and --ocr reads its words";
        return Err(why_unread.unwrap_or(Failure::of_page(PageCause::NoText, reason).because(Cause::OnlyPictures)));
    }
    if !scans.is_empty() {
        typed.gaps.push(format!("no text on {} of {page_count}, perhaps scanned", named(scans)));
        typed.gaps.extend(why_unread.map(|failure| failure.reason));
    }
    Ok(typed)
}

/// In the order of the pages.
fn merged(mut typed: Draft, recognised: Draft) -> Draft {
    let mut typed_letters: BTreeMap<Option<u32>, String> = BTreeMap::new();
    for block in typed.pieces.iter().filter_map(block_of) {
        typed_letters.entry(block.page).or_default().extend(letters_of(block));
    }
    // OCR also reads a scan's stamp, which is typed.
    let is_typed = |block: &Block| {
        typed_letters.get(&block.page).is_some_and(|letters| letters.contains(&String::from_iter(letters_of(block))))
    };
    let page_of = |piece: &Piece| block_of(piece)?.page;
    let mut waiting = recognised.pieces.into_iter().filter(|piece| !block_of(piece).is_some_and(is_typed)).peekable();
    let mut pieces = Vec::new();
    for piece in typed.pieces {
        while let Some(earlier) = waiting.next_if(|next| page_of(next) < page_of(&piece)) {
            pieces.push(earlier);
        }
        pieces.push(piece);
    }
    pieces.extend(waiting);
    typed.gaps.extend(recognised.gaps);
    Draft { pieces, ocr_note: recognised.ocr_note, ..typed }
}

fn block_of(piece: &Piece) -> Option<&Block> {
    match piece {
        Piece::Block(block) => Some(block),
        _ => None,
    }
}

fn letters_of(block: &Block) -> impl Iterator<Item = char> {
    block.text().chars().filter(|c| c.is_alphanumeric())
}
