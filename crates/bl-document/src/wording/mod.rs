//! Finds a wording in a document's blocks, for `--find` and for the quotations of a draft.
//!
//! `tokens` cuts a text into words, numbers and signs, and `folded` strings those of a document together, so that a
//! plain search for a substring finds only whole ones. `sought` reads what a caller asks for, `quotation` says whether
//! a page bears a quotation out, and `closest` finds the nearest wording. Each takes time in proportion to the page.

mod closest;
mod folded;
mod notes;
mod numbers;
mod quotation;
mod searched;
mod sought;
mod tokens;

pub use self::folded::Spot;
pub use self::notes::{is_raised_digit, note_length};
pub use self::numbers::is_minus;
pub use self::quotation::{Presence, presence_of};
pub use self::searched::SearchedText;
