//! One source's raw reply to results, a confirmed "none" or a typed failure.
//!
//! A source reads its own reply into a `Reading`. `parse` wraps that in what must hold for every source.

mod error_notice;
pub mod exchange;
pub mod parse;
pub mod reading;
mod redirect;
mod relevance;
mod retry_advice;
mod rows;
pub mod service_error;
mod unexpected;
pub mod verdict;
