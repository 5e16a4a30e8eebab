//! Values that do not survive a fork.

use std::sync::{Mutex, PoisonError};
use std::{mem, process};

/// A value that a forked child makes afresh, as the threads and sockets behind the parent's are not its own.
pub struct PerProcess<T>(Mutex<Option<ProcessValue<T>>>);

struct ProcessValue<T> {
    process_id: u32,
    value: T,
}

impl<T: Clone> PerProcess<T> {
    pub const fn new() -> Self {
        Self(Mutex::new(None))
    }

    /// Called only with the GIL, so no fork finds the lock held.
    pub fn get_or_make<E>(&self, make: impl FnOnce() -> Result<T, E>) -> Result<T, E> {
        let mut slot = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        forget_if_inherited(&mut slot);
        if let Some(stored) = slot.as_ref() {
            return Ok(stored.value.clone());
        }
        let value = make()?;
        *slot = Some(ProcessValue { process_id: process::id(), value: value.clone() });
        Ok(value)
    }
}

impl<T> Drop for PerProcess<T> {
    fn drop(&mut self) {
        let slot = self.0.get_mut().unwrap_or_else(PoisonError::into_inner);
        forget_if_inherited(slot);
    }
}

/// Leaks a value that the parent made, since dropping it would take the parent's sockets off its event loop.
fn forget_if_inherited<T>(slot: &mut Option<ProcessValue<T>>) {
    let is_inherited = slot.as_ref().is_some_and(|stored| stored.process_id != process::id());
    if is_inherited {
        mem::forget(slot.take());
    }
}
