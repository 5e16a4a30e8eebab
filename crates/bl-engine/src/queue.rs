//! Where this process's requests to one source wait.

use bl_request::source::Source;
use tokio::sync::{Mutex, Semaphore};

pub struct SourceQueue {
    /// One for each request that may be in flight.
    pub places: Semaphore,
    /// A batch books one slot at a time, so that other processes get theirs in between.
    pub booking: Mutex<()>,
}

impl SourceQueue {
    pub fn new(source: &Source) -> Self {
        Self { places: Semaphore::new(source.concurrency.unwrap_or(Semaphore::MAX_PERMITS)), booking: Mutex::new(()) }
    }
}
