//! Limits how many requests run at once, and how many wait.

use std::time::Duration;

use tokio::sync::{Semaphore, SemaphorePermit};
use tokio::time::timeout;

pub struct RequestQueue {
    running: Semaphore,
    admitted: Semaphore,
    capacity: usize,
}

impl RequestQueue {
    pub fn new(concurrency: usize, queue: usize) -> Self {
        let capacity = concurrency + queue;
        Self { running: Semaphore::new(concurrency), admitted: Semaphore::new(capacity), capacity }
    }

    /// Running or waiting.
    pub fn in_flight(&self) -> usize {
        self.capacity - self.admitted.available_permits()
    }

    /// The request may run while it holds the permits. `None` if the queue is full, or the wait too long.
    pub async fn enter(&self, longest_wait: Duration) -> Option<[SemaphorePermit<'_>; 2]> {
        let admitted = self.admitted.try_acquire().ok()?;
        let running = timeout(longest_wait, self.running.acquire()).await.ok()?.ok()?;
        Some([admitted, running])
    }
}
