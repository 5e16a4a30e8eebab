//! Reads the text in pictures and scanned pages.
//!
//! A [`Recogniser`] finds the words, which this crate cannot do without I/O. `reading` gives it one picture and judges
//! what comes back, `paragraphs` joins the words, and `scans` shares a document's pages among threads.

mod account;
mod ink;
mod paragraphs;
mod reading;
mod recogniser;
mod scans;
mod words;

pub use self::recogniser::Recogniser;
pub use self::scans::Ocr;
