//! What a PDF holds beside the drawings of its pages.

pub mod annotations;
pub mod bookmarks;
pub mod metadata;
pub mod strings;
