//! Plain text, JSON and Markdown.

use bl_document::{Content, Document, Draft, Piece};
use bl_text::invisible::printable;
use bl_types::Failure;

use crate::conversion::ReadText;
use crate::encoding::Decoded;
use crate::walls::{self, Origin};

pub fn read(decoded: &Decoded<'_>, origin: &Origin<'_>) -> Result<ReadText, Failure> {
    let mut document = Document::default();
    document.push(Content::Verbatim(printable(&decoded.text)));
    decoded.finish(document, |document| walls::judge(document, origin))
}

pub fn read_markdown(decoded: &Decoded<'_>, origin: &Origin<'_>) -> Result<ReadText, Failure> {
    let draft = Draft { pieces: vec![Piece::Markdown(decoded.text.to_string())], ..Draft::default() };
    let document = bl_convert::finish(draft, origin.answered)?;
    decoded.finish(document, |document| walls::judge(document, origin))
}
