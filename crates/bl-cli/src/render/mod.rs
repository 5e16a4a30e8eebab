//! Reports as text. Nothing here decides anything about a search.

mod brief;
mod escape;
mod markdown;

use serde::Serialize;

pub use self::brief::Brief;
pub use self::markdown::markdown;

/// One line of JSON.
pub fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("our output has only text for keys, which is all that JSON asks") + "\n"
}
