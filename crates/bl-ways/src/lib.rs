//! The readers of particular sites, and the remote readers. It does no I/O.
//!
//! A reader is one file in `sites/` or `remote/`, and one line in that folder's list.

mod api;
mod ask;
mod posts;
mod reader;
mod remote;
mod sites;

pub use crate::reader::{Ask, Inquiry, Reader, ReaderStep, ReaderText, Received};
pub use crate::remote::REMOTE;
pub use crate::sites::SITES;
