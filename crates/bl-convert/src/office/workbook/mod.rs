//! Workbooks, in two steps: each format's reader gives a `Workbook` of cell texts, and `layout` makes its blocks.

mod book;
pub mod excel;
mod grid;
mod layout;
pub mod ods;
mod sheet;
mod styles;
pub mod xls;

pub use self::layout::add;
