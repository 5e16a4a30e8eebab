//! HTML and Markdown to a [`Document`]. It does no I/O.
//!
//! A page makes one pass. `survey` notes what is known only of the whole page. `reader` then turns all that a reader
//! would see into blocks, with each kind of element in the one form that its file in `elements` gives it. Only then
//! does `choice` decide which blocks are the main text.

mod choice;
mod elements;
mod links;
mod markdown;
mod metadata;
mod offers;
mod outline;
mod reader;
mod survey;

use bl_document::{Block, Content, Document, Draft, Piece};
use bl_text::html::HtmlPage;
use bl_text::invisible::without_sequences;
use bl_wire::{Failure, PageCause, PageLink};
use jiff::Timestamp;
use url::Url;

pub use crate::links::links_in;
use crate::outline::Outline;
use crate::survey::Survey;

pub struct MainText {
    pub document: Document,
    /// All of the page's.
    pub links: Vec<PageLink>,
    /// The text's last lines and the page's next ones, where a page offers the rest to those who pay.
    pub lines_at_its_end: Vec<String>,
    /// The page's data says that it is not free.
    pub is_for_subscribers: bool,
}

/// `url` is where the page came from, after redirects.
pub fn main_text(page: &HtmlPage, url: &Url, now: Timestamp) -> Result<MainText, Failure> {
    let survey = Survey::of(page);
    let outline = reader::read(page, &survey)?;
    let mut document = Document::default();
    document.title = metadata::title(&survey);
    document.published_at = metadata::published(&survey, now);
    let kept = choice::main_text(&outline, &survey);
    let last = kept.iter().rposition(|is_kept| *is_kept).unwrap_or(0);
    let lines_at_its_end =
        outline.entries.iter().skip(last.saturating_sub(2)).take(6).map(|entry| entry.block.text()).collect();
    let is_not_free =
        |thing: &serde_json::Value| thing["isAccessibleForFree"].to_string().to_lowercase().contains("false");
    let base = survey.base.and_then(|href| url.join(href).ok());
    outline.move_into(&mut document, &kept, base.as_ref().unwrap_or(url));
    document.extend(offers::blocks(&survey));
    let links = links::of_page(&survey.links, base.as_ref().unwrap_or(url));
    Ok(MainText { document, links, lines_at_its_end, is_for_subscribers: survey.linked_data.iter().any(is_not_free) })
}

/// Reads all of a draft's markup. Its links are relative to `base`.
pub fn finish(draft: Draft, base: &Url) -> Result<Document, Failure> {
    let mut document = Document::default();
    document.title = draft.title;
    document.published_at = draft.published_at;
    document.gaps = draft.gaps;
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
                document.title = document.title.or(converted.title);
                converted.parts
            }
        };
        let mut inner = Document::default();
        for markup in parts {
            let outline = read_whole(&markup)?;
            let kept = vec![true; outline.entries.len()];
            outline.move_into(&mut inner, &kept, base);
        }
        document.gaps.append(&mut inner.gaps);
        document.extend(under_heading(inner.into_blocks(), level_above));
    }
    if document.title.is_none() {
        document.title = document.blocks().first().filter(|block| block.heading_level() == Some(1)).map(Block::text);
    }
    Ok(document)
}

fn read_whole(markup: &str) -> Result<Outline, Failure> {
    let page =
        HtmlPage::parse_document(markup).map_err(|failure| Failure::of_page(PageCause::TooLarge, failure.reason))?;
    reader::read(&page, &Survey::of(&page))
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
