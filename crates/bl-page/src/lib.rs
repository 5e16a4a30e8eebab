//! The parser for pages: a raw reply to its main text as Markdown, or a typed failure. It does no I/O.

mod budget;
mod document;
mod extractors;
mod hidden;
mod kept_blocks;
mod main_text;
mod markdown;
mod metadata;
mod outline;
mod pdf;
mod reply;
mod walls;
mod web_page;

pub use crate::budget::fill_page;
pub use crate::document::{Document, PageReply, Rules};
pub use crate::reply::read;
