//! Converts pages in other processes, one page at a time in each.
//!
//! A stack overflow cannot be caught and a thread cannot be stopped, but a process can be limited and killed.

mod process;
mod serve;

use std::ffi::OsString;
use std::sync::Arc;
use std::thread;

use bl_page::protocol::SharedReply;
use bl_page::{Conversion, Converted};
use bl_ways::Received;
use bl_wire::{Failure, Outcome, PageCause, Phase};
use tokio::sync::{OwnedSemaphorePermit, Semaphore, oneshot};
use tokio::time::{Instant, timeout_at};

use self::process::WorkerProcesses;
pub use self::serve::serve_as_worker;

/// For documents, and as many again for everything else.
const WORKERS_OF_A_KIND: usize = 2;
/// Only what is used of it counts as memory.
const THREAD_STACK_BYTES: usize = 64 << 20;

pub struct Workers {
    processes: Option<WorkerProcesses>,
    /// A document may hold its place until the deadline, so web pages have places of their own.
    document_places: Arc<Semaphore>,
    page_places: Arc<Semaphore>,
}

impl Workers {
    pub fn new(command: &[OsString]) -> Self {
        let places = || Arc::new(Semaphore::new(WORKERS_OF_A_KIND));
        Self { processes: WorkerProcesses::new(command), document_places: places(), page_places: places() }
    }

    pub async fn convert(
        &self,
        conversion: Conversion,
        replies: Vec<SharedReply>,
        deadline: Instant,
    ) -> Result<Converted, Failure> {
        let has_document = replies.iter().any(|(_, reply)| bl_page::is_document(&reply.body));
        let places = if has_document { &self.document_places } else { &self.page_places };
        let Ok(Ok(place)) = timeout_at(deadline, Arc::clone(places).acquire_owned()).await else {
            return Err(timeout(Phase::Queue, "time ran out while other pages were being converted"));
        };
        let converted = match &self.processes {
            Some(processes) => timeout_at(deadline, processes.convert(conversion, replies, place)).await,
            None => timeout_at(deadline, convert_on_a_thread(conversion, replies, place)).await,
        };
        converted.unwrap_or_else(|_| Err(timeout(Phase::Body, "time ran out while its reply was being read")))
    }
}

fn timeout(phase: Phase, reason: &str) -> Failure {
    Failure { timeout_phase: Some(phase), ..Failure::new(Outcome::Timeout, reason) }
}

/// For a program that has no worker. Past the deadline the thread runs on, and keeps its place.
async fn convert_on_a_thread(
    conversion: Conversion,
    replies: Vec<SharedReply>,
    place: OwnedSemaphorePermit,
) -> Result<Converted, Failure> {
    let (sender, answer) = oneshot::channel();
    let work = move || {
        let _place = place;
        let received = replies.into_iter().map(|(url, reply)| Received { url, reply: Arc::unwrap_or_clone(reply) });
        let _ = sender.send(bl_page::convert(&conversion, &Vec::from_iter(received)));
    };
    let started = thread::Builder::new().stack_size(THREAD_STACK_BYTES).spawn(work);
    started.map_err(|error| Failure::bad_response(format!("no thread could be started to read it: {error}")))?;
    answer.await.unwrap_or_else(|_| Err(Failure::of_page(PageCause::Damaged, "its reader failed on it")))
}
