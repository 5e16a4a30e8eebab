//! A document whose parts may still be markup, as APIs and feeds deliver them.

use crate::about::About;
use crate::block::Block;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Draft {
    pub about: About,
    /// As in [`crate::Document`].
    pub gaps: Vec<String>,
    /// As in [`crate::Document`].
    pub ocr_note: Option<String>,
    pub pieces: Vec<Piece>,
}

/// All of a piece is content: no main text is chosen in it. Headings in markup go below the last heading that was
/// given as a block, so that a comment cannot pass for the next one.
#[derive(Clone, Debug, PartialEq)]
pub enum Piece {
    Block(Block),
    Html(String),
    Markdown(String),
}

impl Draft {
    pub fn push(&mut self, block: impl Into<Block>) {
        self.pieces.push(Piece::Block(block.into()));
    }
}
