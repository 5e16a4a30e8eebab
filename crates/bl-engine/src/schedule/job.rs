//! What the tasks of one search share.

use std::sync::{Arc, Mutex, PoisonError};

use bl_core::request::SearchRequest;
use bl_core::sources::Source;
use tokio::time::Instant;

use crate::Manner;
use crate::engine::Shared;
use crate::state::{Health, Ledger, Rest};

pub(crate) struct Job {
    pub engine: Arc<Shared>,
    pub request: Arc<SearchRequest>,
    pub manner: Manner,
    pub ledger: Ledger,
    /// As it was when the search began.
    pub health: Health,
    deadline: Mutex<Instant>,
}

impl Job {
    pub fn new(
        engine: Arc<Shared>,
        request: Arc<SearchRequest>,
        manner: Manner,
        ledger: Ledger,
        health: Health,
        deadline: Instant,
    ) -> Self {
        Self { deadline: Mutex::new(deadline), engine, request, manner, ledger, health }
    }

    pub fn deadline(&self) -> Instant {
        *self.deadline.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn extend_deadline_to(&self, later: Instant) {
        let mut deadline = self.deadline.lock().unwrap_or_else(PoisonError::into_inner);
        *deadline = later.max(*deadline);
    }

    pub fn rest_of(&self, source: &Source) -> Option<&Rest> {
        self.health.rests.get(&source.account).filter(|_| !self.manner.is_probe)
    }
}
