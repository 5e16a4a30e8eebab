//! The keys that a batch has had refused. Sending one again can only get its account locked.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use bl_core::failure::Failure;
use bl_core::outcome::Outcome;
use bl_core::sources::Source;

/// Each refusal by its account. Clones share them.
#[derive(Clone, Default)]
pub struct RefusedKeys(Arc<Mutex<HashMap<String, Failure>>>);

impl RefusedKeys {
    pub(super) fn note(&self, source: &Source, failure: &Failure) {
        if failure.outcome == Outcome::Auth && !source.redactor.is_empty() {
            let reason = format!("its key is not sent again, after: {}", failure.reason);
            self.lock().insert(source.account.clone(), Failure { reason, ..failure.clone() });
        }
    }

    pub(super) fn check(&self, source: &Source) -> Result<(), Failure> {
        self.lock().get(&source.account).cloned().map_or(Ok(()), Err)
    }

    fn lock(&self) -> MutexGuard<'_, HashMap<String, Failure>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
