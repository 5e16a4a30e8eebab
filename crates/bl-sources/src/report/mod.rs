//! The verdicts on all sources to one outcome, one list and its report.

pub mod answer;
pub mod causes;
pub mod conclude;
mod fusion;
pub mod merge;
pub mod several;
