//! Bounds the memory that all pages' replies hold together, however many are being read.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use bl_types::{MAX_BODY_BYTES, MAX_DOCUMENT_BYTES, TransportError};
use tokio::sync::{OnceCell, OwnedSemaphorePermit, Semaphore};

/// Pages take from this as their bodies arrive.
const SHARED_BYTES: usize = 224 << 20;
/// The start of each page takes from this while it lasts, so that a light page waits for nobody's heavy ones.
const STARTS_BYTES: usize = 32 << 20;
const START_BYTES: usize = 512 << 10;
/// Once that is spent, this many pages may finish and the others wait, so that no two wait for each other.
const RESERVED_PLACES: usize = 4;
/// For all the replies of one page, by whichever ways it is read.
const MAX_PAGE_BYTES: usize = 2 * MAX_DOCUMENT_BYTES;

pub struct BodyMemory {
    shared_bytes: Semaphore,
    start_bytes: Semaphore,
    reserved_places: Arc<Semaphore>,
}

impl Default for BodyMemory {
    fn default() -> Self {
        Self {
            shared_bytes: Semaphore::new(SHARED_BYTES),
            start_bytes: Semaphore::new(STARTS_BYTES),
            reserved_places: Arc::new(Semaphore::new(RESERVED_PLACES)),
        }
    }
}

/// One page's share of the memory, which it holds until it is dropped.
pub struct PageRoom {
    memory: Arc<BodyMemory>,
    /// Tells by a body's start whether it may have a document's size.
    is_document: fn(&[u8]) -> bool,
    bytes: AtomicUsize,
    shared_bytes: AtomicUsize,
    start_bytes: AtomicUsize,
    reserved_place: OnceCell<Option<OwnedSemaphorePermit>>,
}

impl PageRoom {
    pub fn new(memory: &Arc<BodyMemory>, is_document: fn(&[u8]) -> bool) -> Self {
        Self {
            memory: Arc::clone(memory),
            is_document,
            bytes: AtomicUsize::new(0),
            shared_bytes: AtomicUsize::new(0),
            start_bytes: AtomicUsize::new(0),
            reserved_place: OnceCell::new(),
        }
    }

    /// Waits until `body` may grow by `more`.
    pub async fn make(&self, body: &[u8], more: usize) -> Result<(), TransportError> {
        let size = body.len() + more;
        if size > MAX_BODY_BYTES && !(self.is_document)(body) {
            return Err(too_large("the reply", MAX_BODY_BYTES));
        }
        if size > MAX_DOCUMENT_BYTES {
            return Err(too_large("the document", MAX_DOCUMENT_BYTES));
        }
        let page_bytes = self.bytes.fetch_add(more, Ordering::Relaxed) + more;
        if page_bytes > MAX_PAGE_BYTES {
            return Err(too_large("all that was sent for this page", MAX_PAGE_BYTES));
        }
        if self.reserved_place.initialized() {
            return Ok(());
        }
        if page_bytes <= START_BYTES
            && let Ok(bytes) = self.memory.start_bytes.try_acquire_many(more as u32)
        {
            bytes.forget();
            self.start_bytes.fetch_add(more, Ordering::Relaxed);
            return Ok(());
        }
        let reserve = async || Arc::clone(&self.memory.reserved_places).acquire_owned().await.ok();
        tokio::select! {
            biased;
            Ok(bytes) = self.memory.shared_bytes.acquire_many(more as u32) => {
                bytes.forget();
                self.shared_bytes.fetch_add(more, Ordering::Relaxed);
            }
            _ = self.reserved_place.get_or_init(reserve) => {}
        }
        Ok(())
    }
}

impl Drop for PageRoom {
    fn drop(&mut self) {
        self.memory.shared_bytes.add_permits(*self.shared_bytes.get_mut());
        self.memory.start_bytes.add_permits(*self.start_bytes.get_mut());
    }
}

pub(crate) fn too_large(what: &str, limit: usize) -> TransportError {
    TransportError::TooLarge(format!("{what} is larger than {} MiB", limit >> 20))
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;

    fn room(memory: &Arc<BodyMemory>) -> PageRoom {
        PageRoom::new(memory, |body| body.starts_with(b"%PDF"))
    }

    #[test]
    fn only_a_document_may_be_large() {
        let fits = |start: &[u8], more| room(&Arc::default()).make(start, more).now_or_never().unwrap().is_ok();
        assert!(fits(b"<p>a", MAX_BODY_BYTES - 4) && !fits(b"<p>a", MAX_BODY_BYTES));
        assert!(fits(b"%PDF", MAX_DOCUMENT_BYTES - 4) && !fits(b"%PDF", MAX_DOCUMENT_BYTES));
    }

    #[test]
    fn past_the_bound_a_page_waits_until_another_ends() {
        let memory = Arc::default();
        let grows = |room: &PageRoom| room.make(b"", MAX_BODY_BYTES).now_or_never().is_some();
        let mut rooms: Vec<_> = (0..SHARED_BYTES / MAX_BODY_BYTES + RESERVED_PLACES).map(|_| room(&memory)).collect();
        assert!(rooms.iter().all(grows));
        let late = room(&memory);
        assert!(!grows(&late) && grows(rooms.last().unwrap()));
        assert!(room(&memory).make(b"", START_BYTES).now_or_never().is_some());
        rooms.remove(0);
        assert!(grows(&late));
    }
}
