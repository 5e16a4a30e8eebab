//! What sources have in common, written once.

pub mod addresses;
pub mod api;
pub mod feed;
pub mod google;
pub mod layout;
pub mod template;
pub mod tool;
