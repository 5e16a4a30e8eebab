//! The keys that have been refused. Sending one again can only get its account locked.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use bl_request::source::Source;
use bl_types::{Failure, Outcome};

/// Only HTTP 401 is surely about the key. Another refusal may be about one query, until this many come in a row.
const REFUSALS_IN_A_ROW: u32 = 3;

/// By account: how many refusals have come in a row, and the last. Clones share them.
#[derive(Clone, Default)]
pub struct RefusedKeys(Arc<Mutex<HashMap<String, (u32, Failure)>>>);

impl RefusedKeys {
    /// `failure` is `None` if the source answered.
    pub(crate) fn note(&self, source: &Source, failure: Option<&Failure>, http_status: Option<u16>) {
        let mut refusals = self.lock();
        match failure {
            None => drop(refusals.remove(&source.account)),
            Some(failure) if failure.outcome == Outcome::Auth => {
                let before = refusals.get(&source.account).map_or(0, |(count, _)| *count);
                let count = if http_status == Some(401) { REFUSALS_IN_A_ROW } else { before + 1 };
                refusals.insert(source.account.clone(), (count, failure.clone()));
            }
            Some(_) => {}
        }
    }

    pub(crate) fn check(&self, source: &Source) -> Result<(), Failure> {
        match self.lock().get(&source.account) {
            Some((count, last)) if *count >= REFUSALS_IN_A_ROW => {
                Err(Failure { reason: format!("it is not asked again, after: {}", last.reason), ..last.clone() })
            }
            _ => Ok(()),
        }
    }

    fn lock(&self) -> MutexGuard<'_, HashMap<String, (u32, Failure)>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
