//! The sources. Each is one file in `kinds/` that describes its limits, builds its request and reads its reply.
//!
//! Only here do the request layer and the parser meet a source's own code, and they do so through [`Catalog`].
//! Nothing here does I/O. Only what `bl-search` re-exports is public API.

mod catalog;
mod infer;
mod kind;
mod kinds;
mod services;
mod shared;

pub use catalog::Catalog;
pub use kind::Kind;
pub use kinds::BUILT_IN;
