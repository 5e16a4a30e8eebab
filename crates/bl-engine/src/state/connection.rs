//! A connection that opens on first use, and is left alone for a while after it fails.

use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use bl_types::Error;

/// So that a locked file or a silent server delays one call, and not each of them.
const PAUSE_AFTER_FAULT: Duration = Duration::from_secs(3);

pub struct LazyConnection<T> {
    /// Names it in messages, and holds no password.
    pub place: String,
    open: Box<dyn Fn() -> Result<T, Error> + Send + Sync>,
    stage: Mutex<Stage<T>>,
}

enum Stage<T> {
    Closed,
    Open(T),
    Failed(Instant, Error),
}

impl<T> LazyConnection<T> {
    pub fn new(place: String, open: impl Fn() -> Result<T, Error> + Send + Sync + 'static) -> Self {
        Self { place, open: Box::new(open), stage: Mutex::new(Stage::Closed) }
    }

    pub fn close(&self) {
        *self.stage.lock().unwrap_or_else(PoisonError::into_inner) = Stage::Closed;
    }

    pub fn with<R>(&self, work: impl FnOnce(&mut T) -> Result<R, Error>) -> Result<R, Error> {
        let mut stage = self.stage.lock().unwrap_or_else(PoisonError::into_inner);
        if let Stage::Failed(at, fault) = &*stage
            && at.elapsed() < PAUSE_AFTER_FAULT
        {
            return Err(fault.clone());
        }
        let opened = match std::mem::replace(&mut *stage, Stage::Closed) {
            Stage::Open(connection) => Ok(connection),
            _ => (self.open)(),
        };
        match opened.and_then(|mut connection| Ok((work(&mut connection)?, connection))) {
            Ok((done, connection)) => {
                *stage = Stage::Open(connection);
                Ok(done)
            }
            Err(cause) => {
                let fault = cause.within(format_args!("{} cannot be used", self.place));
                *stage = Stage::Failed(Instant::now(), fault.clone());
                Err(fault)
            }
        }
    }
}
