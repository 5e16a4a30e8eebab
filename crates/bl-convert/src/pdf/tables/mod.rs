//! Finds the tables among a page's words.
//!
//! [`ruled`] reads those in a grid, and [`unruled`] those whose gaps line up. Both cut lines into `phrases`, find columns
//! by their `gutters`, fold wrapped lines into `rows`, and leave out `lookalikes`.

mod cells;
mod charts;
mod extent;
mod grids;
mod gutters;
mod header;
mod lookalikes;
mod phrases;
mod rows;
pub mod ruled;
mod spans;
mod tiers;
pub mod unruled;

pub use self::cells::FoundTable;
