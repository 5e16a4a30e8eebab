//! Numbers, dates and times, compared by value however they are written.
//!
//! `scan` reads them in a claim and on a page alike. A figure has the values that it surely has, and those that it may
//! have. Only a sure value on both sides is `Present`, and any other agreement is `Doubtful`.

mod claimed;
mod dates;
mod digits;
mod numbers;
mod on_page;
mod scan;
mod spelt;
mod value;

pub use self::claimed::{ClaimedFigure, LEFT_OUT, claimed_figures};
pub use self::on_page::PageFigures;
