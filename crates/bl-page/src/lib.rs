//! The parser for pages: what was sent for a page to its text, or to a typed failure. It does no I/O.
//!
//! [`convert`] is the one entry. The engine calls it in a worker process, through [`protocol`].

mod conversion;
mod convert;
mod embedded;
mod encoding;
mod plain_text;
pub mod protocol;
mod readers;
mod refresh;
mod refusal;
mod reply;
mod walls;
mod web_page;

pub use bl_formats::{is_document, listen_for_skipped_parts};

pub use crate::conversion::{Conversion, Converted, ReadText, Rules, Work};
pub use crate::convert::convert;
