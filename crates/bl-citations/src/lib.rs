//! Checks the citations of a draft against their pages. It does no I/O.
//!
//! [`CitingText::read`] cuts the draft into claims, each with its links, quotations and figures. The engine reads each
//! page once and gives it to [`check_page`], and [`conclude`] turns the findings of all pages into the verdicts.

mod check;
mod claim;
mod conclude;
mod figures;
mod read;

pub use crate::check::{PageFindings, check_page};
pub use crate::conclude::{CitedPage, conclude};
pub use crate::read::CitingText;
