//! The scheduler. It takes one [`Task`], a source's search or a page, through its turn, its requests and its retries.
//!
//! A task that names a source gets that source's pace and cooldown, and leaves what it found out for later searches.

mod attempts;
mod job;
mod progress;
mod retry;
mod task;
mod turn;

pub use self::attempts::run;
pub use self::job::Job;
pub use self::progress::{CONNECT_PATIENCE, Effort, Ending, Progress};
pub use self::task::{Task, TimeAllowed};
