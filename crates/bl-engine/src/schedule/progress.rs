//! How far one source has come, kept outside its task so that a cancelled source still gets a true row.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use bl_core::conclude::Answer;
use bl_core::failure::Failure;
use bl_core::parser::Parsed;
use bl_core::report::SourceDebug;
use bl_core::request::Call;
use bl_executor::Trace;
use bl_wire::{RawReply, millis};
use tokio::time::Instant;

use crate::recording::Tape;

#[derive(Clone)]
pub struct Progress {
    call: Arc<Call>,
    started: Instant,
    marks: Arc<Mutex<Marks>>,
}

#[derive(Default)]
struct Marks {
    /// One entry for each attempt, which stays empty unless the search is recorded.
    tape: Tape,
    trace: Trace,
    connected_before: bool,
    parse_time: Option<Duration>,
    last_failure: Option<Failure>,
}

impl Progress {
    pub fn new(call: Arc<Call>) -> Self {
        Self { call, started: Instant::now(), marks: Arc::default() }
    }

    pub fn call(&self) -> &Arc<Call> {
        &self.call
    }

    pub fn has_connected(&self) -> bool {
        let marks = self.marks();
        marks.connected_before || marks.trace.is_connected()
    }

    pub fn begin_attempt(&self) {
        self.marks().tape.push(Vec::new());
    }

    pub fn begin_request(&self) -> Trace {
        let mut marks = self.marks();
        marks.connected_before |= marks.trace.is_connected();
        (marks.trace, marks.parse_time) = (Trace::default(), None);
        marks.trace.clone()
    }

    pub fn record(&self, reply: &Arc<RawReply>) {
        self.marks().tape.last_mut().into_iter().for_each(|replies| replies.push(Arc::clone(reply)));
    }

    pub fn parsed_in(&self, time: Duration) {
        self.marks().parse_time = Some(time);
    }

    pub fn will_retry(&self, failure: &Failure) {
        self.marks().last_failure = Some(failure.clone());
    }

    /// `parsed` is `None` for a source that is being cancelled.
    pub fn finish(&self, parsed: Option<Parsed>) -> (Answer, Tape) {
        let mut marks = self.marks();
        let mut debug = SourceDebug::default();
        debug.attempts = marks.tape.len() as u32;
        debug.http_status = marks.trace.status();
        debug.body_bytes = marks.trace.body_bytes();
        debug.elapsed_ms = self.started.elapsed().as_millis() as u64;
        debug.timings = marks.trace.timings();
        debug.timings.parse_ms = marks.parse_time.map(millis);
        if parsed.is_none() {
            let so_far = marks.last_failure.as_ref().map(|failure| format!("; before that: {}", failure.reason));
            debug.reason = Some(format!("the search returned without it{}", so_far.unwrap_or_default()));
        }
        (Answer::new(Arc::clone(&self.call), parsed, debug), std::mem::take(&mut marks.tape))
    }

    fn marks(&self) -> MutexGuard<'_, Marks> {
        self.marks.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
