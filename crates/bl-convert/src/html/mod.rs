//! HTML to a [`Document`].
//!
//! A page makes one pass. `survey` notes what is known only of the whole page. `reader` then turns all that a reader
//! would see into blocks, with each kind of element in the one form that its file in `elements` gives it. Only then
//! does `choice` decide which blocks are the main text.

mod choice;
mod elements;
mod links;
mod metadata;
mod names;
mod offers;
mod outline;
mod reader;
mod sight;
mod survey;
pub mod training;
mod unseen;

use bl_document::{About, Document};
use bl_text::html::HtmlPage;
use bl_types::{Failure, PageCause, PageLink, Part};
use jiff::Timestamp;
use url::Url;

pub use self::links::links_in;
use self::survey::Survey;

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
    let published_at = metadata::published(&survey, now);
    let about = About { title: metadata::title(&survey), published_at, ..About::default() };
    let mut document = Document { about, ..Document::default() };
    let parts = choice::parts(&outline, &survey, choice::Model::TRAINED);
    let last = parts.iter().rposition(|part| *part == Part::Main).unwrap_or(0);
    let lines_at_its_end = outline
        .entries
        .iter()
        .skip(last.saturating_sub(2))
        .take(6)
        .map(|entry| entry.block.text().to_owned())
        .collect();
    let is_not_free =
        |thing: &serde_json::Value| thing["isAccessibleForFree"].to_string().to_lowercase().contains("false");
    let base = survey.base.and_then(|href| url.join(href).ok());
    outline.move_into(&mut document, &parts, base.as_ref().unwrap_or(url));
    document.gaps.extend(survey.sight.gap());
    document.blocks.extend(offers::blocks(&survey));
    let links = links::of_page(&survey.links, &survey.sight.unseen, base.as_ref().unwrap_or(url));
    Ok(MainText { document, links, lines_at_its_end, is_for_subscribers: survey.linked_data.iter().any(is_not_free) })
}

/// Adds all of `markup` to the document, with no choice of a main text. Its links are relative to `base`.
pub fn read_whole(markup: &str, base: &Url, document: &mut Document) -> Result<(), Failure> {
    let page =
        HtmlPage::parse_document(markup).map_err(|failure| Failure::of_page(PageCause::TooLarge, failure.reason))?;
    let outline = reader::read(&page, &Survey::of(&page))?;
    let parts = vec![Part::Main; outline.entries.len()];
    outline.move_into(document, &parts, base);
    Ok(())
}
