//! The parser for pages: a raw reply to its main text as Markdown, or a typed failure. It does no I/O.

mod hidden;
mod main_text;
mod markdown;
mod metadata;
mod outline;
mod pdf;
mod reply;
mod votes;
mod walls;
mod web_page;

use url::Url;

pub use crate::reply::{Rules, read};

pub enum Reading {
    Text(Document),
    Redirect(Url),
}

#[derive(Debug, Default)]
pub struct Document {
    pub title: Option<String>,
    pub published_at: Option<String>,
    pub content: String,
    /// What could not be read, if that is only a part.
    pub gap: Option<String>,
}
