//! What the binary formats of Office share: their container, their numbers and their drawings.

pub mod art;
mod compound;
mod fields;
mod sectors;
mod summary;

pub use self::compound::{Compound, Program};
pub use self::fields::{Cursor, ReadAt, code_page, damaged, utf16};
