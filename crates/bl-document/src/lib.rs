//! What every way of reading a page ends in: a [`Document`] of typed blocks. Markdown is written from it last.
//!
//! A reader whose text arrives as HTML or Markdown makes a [`Draft`] instead, which `bl-html` finishes.

mod block;
mod document;
mod draft;
mod inline;
mod markdown;
mod written;

pub use crate::block::{Block, Container, Content, Marker};
pub use crate::document::Document;
pub use crate::draft::{Draft, Piece};
pub use crate::inline::{Inline, Span, Style, lowered, raised, without_dot_leaders};
pub use crate::markdown::{to_markdown, write};
pub use crate::written::{Part, Shape, Written};
