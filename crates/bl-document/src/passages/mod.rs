//! Documents, a question and a budget to the passages that best answer it. It calls no model.
//!
//! `units` cuts the blocks into what must stay whole: sentences, rows and lines of code. `ranking` scores those across
//! all documents, `choose` spends the budget on the best, and `joints` puts each under its label, header or fence.

mod anchors;
mod choose;
mod find;
mod fragment;
mod joints;
mod locate;
mod nearest;
mod other_parts;
mod paging;
mod question;
mod ranking;
mod selection;
mod sentences;
mod units;
mod views;

pub use self::choose::{Candidate, Chosen, choose, cut_snippet};
pub use self::find::{FoundText, find};
pub use self::fragment::fragment_offset;
pub use self::locate::Cut;
pub use self::nearest::NearestFinder;
pub use self::other_parts::is_answered_outside;
pub use self::paging::{Stretch, stretch};
pub use self::question::Question;
pub use self::sentences::ends_a_sentence;
pub use self::views::{links, outline};
