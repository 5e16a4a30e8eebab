//! Texts, a question and a budget to the passages that best answer it. It does no I/O, and calls no model.
//!
//! `units` cuts a text into what must stay whole: sentences, rows and lines of code. `ranking` scores those across all
//! texts, `selection` spends the budget on the best, and `joints` puts each under its label, header or fence.

mod choose;
mod fences;
mod find;
mod joints;
mod locate;
mod markup;
mod paging;
mod question;
mod ranking;
mod selection;
mod sentences;
mod units;
mod views;

pub use crate::choose::{Candidate, Chosen, choose, cut_snippet};
pub use crate::fences::{fences_of_stretch, fences_of_text};
pub use crate::find::{FoundText, find};
pub use crate::locate::{Cut, fragment_offset};
pub use crate::paging::{Stretch, byte_of, stretch};
pub use crate::question::Question;
pub use crate::views::{links, outline};
