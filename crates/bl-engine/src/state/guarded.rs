//! A connection that opens on first use, and is left alone for a while after it fails.

use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::store::Stored;

/// So that a locked file or a silent server delays one call, and not each of them.
const REST_AFTER_FAULT: Duration = Duration::from_secs(3);

pub struct Guarded<T> {
    /// Names it in messages, and holds no password.
    pub place: String,
    open: Box<dyn Fn() -> Stored<T> + Send + Sync>,
    link: Mutex<Link<T>>,
}

enum Link<T> {
    Closed,
    Open(T),
    Failed(Instant, String),
}

impl<T> Guarded<T> {
    pub fn new(place: String, open: impl Fn() -> Stored<T> + Send + Sync + 'static) -> Self {
        Self { place, open: Box::new(open), link: Mutex::new(Link::Closed) }
    }

    pub fn close(&self) {
        *self.link.lock().unwrap_or_else(PoisonError::into_inner) = Link::Closed;
    }

    pub fn with<R>(&self, work: impl FnOnce(&mut T) -> Stored<R>) -> Stored<R> {
        let mut link = self.link.lock().unwrap_or_else(PoisonError::into_inner);
        if let Link::Failed(at, fault) = &*link
            && at.elapsed() < REST_AFTER_FAULT
        {
            return Err(fault.clone());
        }
        let opened = match std::mem::replace(&mut *link, Link::Closed) {
            Link::Open(connection) => Ok(connection),
            _ => (self.open)(),
        };
        match opened.and_then(|mut connection| Ok((work(&mut connection)?, connection))) {
            Ok((done, connection)) => {
                *link = Link::Open(connection);
                Ok(done)
            }
            Err(cause) => {
                let fault = format!("{} cannot be used: {cause}", self.place);
                *link = Link::Failed(Instant::now(), fault.clone());
                Err(fault)
            }
        }
    }
}
