//! A source's queue.

use bl_core::failure::Failure;
use bl_core::sources::Source;
use bl_wire::Phase;
use tokio::sync::{Semaphore, SemaphorePermit};
use tokio::time::{Instant, timeout_at};

pub(crate) struct Gate {
    places: Semaphore,
}

impl Gate {
    pub fn new(source: &Source) -> Self {
        Self { places: Semaphore::new(source.concurrency.unwrap_or(Semaphore::MAX_PERMITS)) }
    }

    /// Waits for a turn, which lasts until the permit is dropped.
    pub async fn enter(&self, deadline: Instant) -> Result<SemaphorePermit<'_>, Failure> {
        let started = Instant::now();
        let place = timeout_at(deadline, self.places.acquire()).await.ok().and_then(Result::ok);
        place.ok_or_else(|| Failure::timeout(Phase::Queue, started.elapsed()))
    }
}
