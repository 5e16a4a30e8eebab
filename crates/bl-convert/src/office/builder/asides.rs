//! What stands beside a document's text: comments, footnotes, headers and footers.

use bl_document::{Block, Content, Inline, PICTURE_WORD};
use bl_types::Part;

use super::blocks::Builder;
use super::cells::one_line;
use super::line::{labelled, note_mark, tidy};

impl Builder {
    /// A reviewer's remark, in the part for comments. `author` may be empty.
    pub fn comment(&mut self, author: &str, text: &Inline) {
        let text = tidy(text);
        if !text.is_empty() {
            let label = if author.trim().is_empty() { String::new() } else { format!("{}:", author.trim()) };
            self.place(Block { part: Part::Comments, ..Content::Paragraph(labelled(&label, &text)).into() });
        }
    }

    /// The text of the footnote or endnote whose mark has this number. Every reader sees it, so it is main text.
    pub fn note(&mut self, number: usize, blocks: Vec<Block>) {
        self.push(Content::Paragraph(labelled(&note_mark(number), &one_line(&blocks))));
    }

    /// A header or a footer, in the part `other`. Each line is given once, and a lone page number never.
    pub fn margin(&mut self, blocks: Vec<Block>) {
        for block in blocks {
            let text = one_line(&[block]);
            let has_words = text.spans().any(|span| {
                span.text.contains(char::is_alphabetic) && !(span.style.picture && span.text == PICTURE_WORD)
            });
            if has_words && self.known_margins.insert(text.text().to_owned()) {
                self.margins.push(Block { part: Part::Other, ..Content::Paragraph(text).into() });
            }
        }
    }
}
