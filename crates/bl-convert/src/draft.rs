//! Finishes a draft, by reading the HTML and the Markdown that it holds.

use bl_document::{Block, Content, Document, Draft, Piece};
use bl_text::invisible::without_sequences;
use bl_types::Failure;
use url::Url;

use crate::{html, markdown};

/// Reads all of a draft's markup. Its links are relative to `base`.
pub fn finish(draft: Draft, base: &Url) -> Result<Document, Failure> {
    let mut document = Document { about: draft.about, gaps: draft.gaps, ocr_note: draft.ocr_note, blocks: Vec::new() };
    let mut level_above = 0;
    for piece in draft.pieces {
        let parts = match piece {
            Piece::Block(block) => {
                level_above = block.heading_level().unwrap_or(level_above);
                document.push(block);
                continue;
            }
            Piece::Html(markup) => vec![markup],
            Piece::Markdown(text) => {
                let converted = markdown::to_html(&without_sequences(text));
                document.about.title = document.about.title.or(converted.title);
                converted.parts
            }
        };
        let mut inner = Document::default();
        for markup in parts {
            html::read_whole(&markup, base, &mut inner)?;
        }
        document.gaps.append(&mut inner.gaps);
        document.blocks.extend(under_heading(inner.blocks, level_above));
    }
    if document.about.title.is_none() {
        document.about.title = document
            .blocks
            .first()
            .filter(|block| block.heading_level() == Some(1))
            .map(|block| block.text().to_owned());
    }
    Ok(document)
}

/// Lowers the headings among `blocks` until all are below `level_above`.
fn under_heading(mut blocks: Vec<Block>, level_above: u8) -> Vec<Block> {
    let highest = blocks.iter().filter_map(Block::heading_level).min().unwrap_or(u8::MAX);
    let steps = (level_above + 1).saturating_sub(highest);
    for block in &mut blocks {
        if let Content::Heading { level, .. } = &mut block.content {
            *level = (*level + steps).min(6);
        }
    }
    blocks
}
