//! Plain text, JSON and Markdown.

use bl_document::{Content, Document, Draft, Piece};
use bl_text::invisible::printable;
use bl_types::Failure;
use url::Url;

use crate::conversion::ReadText;
use crate::encoding::Decoded;
use crate::walls;

/// Plain text this short may be a server's notice.
const NOTICE_CHARS: usize = 80;

pub fn read(decoded: &Decoded<'_>) -> Result<ReadText, Failure> {
    let text = printable(&decoded.text);
    let is_short = text.chars().nth(NOTICE_CHARS).is_none();
    let mut document = Document::default();
    document.push(Content::Verbatim(text));
    decoded.finish(document, |document| if is_short { walls::check_notice(document) } else { Ok(()) })
}

pub fn read_markdown(decoded: &Decoded<'_>, url: &Url, min_text: usize) -> Result<ReadText, Failure> {
    let draft = Draft { pieces: vec![Piece::Markdown(decoded.text.to_string())], ..Draft::default() };
    let document = bl_convert::finish(draft, url)?;
    decoded.finish(document, |document| walls::check_text(document, min_text))
}
