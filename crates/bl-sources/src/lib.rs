//! Layer 3 for searches, and the sources. It does no I/O.
//!
//! A source is one file in `kinds/` that describes its limits, builds its request and reads its reply. [`reply`] holds
//! every source's reading to the same rules, and [`report`] joins the verdicts. The engine goes through [`Catalog`].

mod catalog;
mod infer;
mod kind;
mod kinds;
pub mod mcp;
pub mod reply;
pub mod report;
mod services;
mod shared;

pub use catalog::Catalog;
pub use kind::Kind;
pub use kinds::BUILT_IN;
