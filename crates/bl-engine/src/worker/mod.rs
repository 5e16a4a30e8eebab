//! Converts pages in other processes, one page at a time in each.
//!
//! A stack overflow cannot be caught and a thread cannot be stopped, but a process can be limited and killed.

mod fonts;
mod process;
mod serve;
mod tesseract;
mod work;

use std::ffi::OsString;
use std::sync::Arc;
use std::thread;

use bl_readers::protocol::SharedReply;
use bl_readers::{Conversion, Converted, Received};
use bl_types::{Failure, Outcome, PageCause, Phase};
use tokio::sync::oneshot;
use tokio::time::{Instant, timeout_at};

use self::process::WorkerProcesses;
pub use self::serve::serve_as_worker;
pub use self::tesseract::{HOW_TO_INSTALL_TESSERACT, tesseract_languages};
use crate::places::{Caller, HeldPlace, Load};

/// A web page's time is linear in its size, so one this small holds its place only briefly.
const SMALL_PAGE_BYTES: usize = 512 << 10;
/// Only what is used of it counts as memory.
const THREAD_STACK_BYTES: usize = 64 << 20;

pub struct Workers {
    processes: Option<WorkerProcesses>,
}

impl Workers {
    pub fn new(command: &[OsString]) -> Self {
        Self { processes: WorkerProcesses::new(command) }
    }

    pub async fn convert(
        &self,
        caller: &Caller,
        conversion: Conversion,
        replies: Vec<SharedReply>,
        deadline: Instant,
    ) -> Result<Converted, Failure> {
        let Ok(place) = timeout_at(deadline, caller.place_for(load_of(&replies))).await else {
            return Err(timeout(Phase::Queue, "time ran out while other pages were being converted"));
        };
        let converted = match &self.processes {
            Some(processes) => timeout_at(deadline, processes.convert(conversion, replies, place)).await,
            None => timeout_at(deadline, convert_on_a_thread(conversion, replies, place)).await,
        };
        converted.unwrap_or_else(|_| Err(timeout(Phase::Body, "time ran out while its reply was being read")))
    }
}

fn load_of(replies: &[SharedReply]) -> Load {
    if replies.iter().any(|(_, reply)| bl_readers::is_document(&reply.body)) {
        return Load::Document;
    }
    let bytes: usize = replies.iter().map(|(_, reply)| reply.body.len()).sum();
    if bytes <= SMALL_PAGE_BYTES { Load::SmallPage } else { Load::LargePage }
}

fn timeout(phase: Phase, reason: &str) -> Failure {
    Failure { timeout_phase: Some(phase), ..Failure::new(Outcome::Timeout, reason) }
}

/// For a program that has no worker. Past the deadline the thread runs on, and keeps its place.
async fn convert_on_a_thread(
    conversion: Conversion,
    replies: Vec<SharedReply>,
    place: HeldPlace,
) -> Result<Converted, Failure> {
    let (sender, answer) = oneshot::channel();
    let work = move || {
        let _place = place;
        let received = replies.into_iter().map(|(url, reply)| Received { url, reply: Arc::unwrap_or_clone(reply) });
        let _ = sender.send(self::work::convert(conversion, &Vec::from_iter(received)));
    };
    let started = thread::Builder::new().stack_size(THREAD_STACK_BYTES).spawn(work);
    started.map_err(|error| Failure::bad_response(format!("no thread could be started to read it: {error}")))?;
    answer.await.unwrap_or_else(|_| Err(Failure::of_page(PageCause::Damaged, "its reader failed on it")))
}
