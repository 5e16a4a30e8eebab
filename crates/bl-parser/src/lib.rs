//! The parser for searches: a raw reply to results, a confirmed "none" or a typed failure, and all of those to a report.
//!
//! A source reads its own reply into a [`reading::Reading`]. [`parse::parse`] wraps that in what must hold for every
//! source, and [`conclude::conclude`] makes the report. Nothing here does I/O, retries or knows a source.
//! Only what `bl-search` re-exports is public API.

pub mod answer;
pub mod budget;
pub mod causes;
pub mod conclude;
pub mod conclude_fetch;
mod error_notice;
pub mod exchange;
pub mod merge;
pub mod page_dates;
pub mod parse;
pub mod present;
pub mod reading;
mod redirect;
mod relevance;
mod retry_advice;
mod rows;
pub mod service_error;
pub mod several;
mod unexpected;
pub mod verdict;
