//! An HTML page as a tree, and what a reader would see in it.

mod build;
mod declarations;
pub mod fragment;
pub mod hidden;
mod page;
mod style_rules;
pub mod style_sheet;
pub mod tag;
mod tags;

pub use self::page::{HtmlPage, Visit, is_unseen, text_of, walk};
pub use self::tags::is_block;
