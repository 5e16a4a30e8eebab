//! The options of a search and of a fetch. Each is declared once, in `table.rs`.
//!
//! Flags, environment variables, the configuration file, the tools' schemas, OpenAPI, the methods in Rust, the
//! keyword arguments in Python and the cache key all follow from that table.

mod declare;
mod field;
mod settings;
mod spec;
mod table;
mod takes;

pub use self::field::{Format, View, Wait};
pub use self::settings::find;
pub use self::spec::{Effect, Flag, Scope, Spec};
pub use self::table::{MAX_BUDGET, MAX_FETCH, OPTIONS, Settings};
pub use self::takes::{Limits, Takes};
