//! What sources have in common, written once.

pub mod api;
pub mod layout;
pub mod mcp;
pub mod template;
