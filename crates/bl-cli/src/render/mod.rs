//! Reports as text. Nothing here decides anything about a search.

mod brief;
mod escape;
mod markdown;
pub mod prometheus;
pub mod stats;
mod table;

use serde::Serialize;

pub use self::brief::Brief;
pub use self::markdown::{markdown, pages};
pub use self::table::table;

/// One line of JSON.
pub fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("our output has only text for keys, which is all that JSON asks") + "\n"
}

/// A length of time in its largest unit, such as `15m`.
pub fn span(seconds: f64) -> String {
    let units = [(86_400.0, "d"), (3600.0, "h"), (60.0, "m")];
    let (size, unit) = units.into_iter().find(|(size, _)| seconds >= *size).unwrap_or((1.0, "s"));
    format!("{}{unit}", (seconds / size * 100.0).round() / 100.0)
}

/// A share of `width` cells. Anything above zero shows.
pub fn bar(share: f64, width: usize) -> String {
    "█".repeat((share.clamp(0.0, 1.0) * width as f64).ceil() as usize)
}
