//! The request layer and the parser of `bl`: pure functions, with no I/O, clock or async.
//!
//! A [`request::Search`] is validated into a [`request::SearchRequest`] and planned into one HTTP request for each
//! source. [`parser::parse`] judges each raw reply, and [`conclude::conclude`] turns the verdicts into a
//! [`report::Report`]. Only what `bl-search` re-exports is public API.

pub mod conclude;
pub mod config;
pub mod digest;
mod escapes;
pub mod failure;
pub mod outcome;
pub mod pages;
pub mod parser;
pub mod report;
pub mod request;
pub mod secret;
pub mod sources;
pub mod tool;
