//! What the history says, and the alerts that it raises.

mod alerts;
mod overview;
mod tally;
mod timeline;

pub use self::alerts::{Alert, RULES, Rule};
pub use self::overview::Stats;
pub use self::tally::Summary;
pub use self::timeline::TimePart;
