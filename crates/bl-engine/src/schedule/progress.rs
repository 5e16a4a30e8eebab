//! How far one source has come, kept outside its task so that a cancelled source still gets a true row.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use bl_core::conclude::Answer;
use bl_core::failure::Failure;
use bl_core::outcome::Outcome;
use bl_core::parser::{Parsed, Verdict};
use bl_core::report::SourceDebug;
use bl_core::request::Call;
use bl_executor::Trace;
use bl_wire::{RawReply, millis};
use tokio::time::Instant;

use super::{CONNECT_PATIENCE, Ended};
use crate::recording::Tape;
use crate::state::Lesson;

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
    /// An earlier request of this attempt did.
    attempt_connected: bool,
    parse_time: Option<Duration>,
    last_failure: Option<Failure>,
    /// `None` while it waits for its turn.
    admitted: Option<Instant>,
    /// Its turn in the source's pace. An attempt uses it only by reaching the source.
    slot: Option<i64>,
    slot_is_in_use: bool,
    is_resting: bool,
}

impl Marks {
    fn has_connected(&self) -> bool {
        self.connected_before || self.trace.is_connected()
    }

    fn unused_slot(&self) -> Option<i64> {
        self.slot.filter(|_| !(self.slot_is_in_use && (self.attempt_connected || self.trace.is_connected())))
    }

    fn lessons(&self, parsed: Option<&Parsed>) -> Vec<Lesson> {
        let mut lessons = Vec::from_iter(self.unused_slot().map(Lesson::SlotUnused));
        if self.tape.is_empty() {
            return lessons;
        }
        lessons.extend(match parsed {
            Some(Parsed { verdict: Verdict::Failed(failure), .. }) => Lesson::from_failure(failure),
            Some(Parsed { pause: Some(pause), .. }) => Some(Lesson::from_pause(*pause)),
            Some(_) => Some(Lesson::Answered),
            None => self.last_failure.as_ref().and_then(Lesson::from_failure),
        });
        let had_its_chance = match parsed {
            Some(parsed) => matches!(parsed.verdict.outcome(), Outcome::Network | Outcome::Timeout),
            None => self.last_failure.is_some() || self.admitted.is_some_and(|at| at.elapsed() >= CONNECT_PATIENCE),
        };
        if self.has_connected() {
            lessons.push(Lesson::Reached);
        } else if had_its_chance {
            lessons.push(Lesson::Unreachable);
        }
        lessons
    }
}

impl Progress {
    pub fn new(call: Arc<Call>) -> Self {
        Self { call, started: Instant::now(), marks: Arc::default() }
    }

    pub fn call(&self) -> &Arc<Call> {
        &self.call
    }

    pub fn has_connected(&self) -> bool {
        self.marks().has_connected()
    }

    pub fn last_queued(&self) -> Instant {
        self.marks().admitted.unwrap_or_else(Instant::now)
    }

    pub fn queue(&self) {
        self.marks().admitted = None;
    }

    pub fn hold_slot(&self, slot: i64) {
        let mut marks = self.marks();
        marks.slot = Some(slot);
        marks.slot_is_in_use = false;
    }

    pub fn take_unused_slot(&self) -> Option<i64> {
        let mut marks = self.marks();
        let unused = marks.unused_slot();
        marks.slot = None;
        unused
    }

    /// Notes that it cannot be asked for now. That is its outcome only if it has not been asked yet.
    pub fn rest(&self) {
        let mut marks = self.marks();
        marks.is_resting = marks.tape.is_empty();
    }

    pub fn begin_attempt(&self) {
        let mut marks = self.marks();
        marks.admitted = Some(Instant::now());
        marks.slot_is_in_use = true;
        marks.connected_before |= marks.trace.is_connected();
        marks.attempt_connected = false;
        marks.trace = Trace::default();
        marks.tape.push(Vec::new());
    }

    pub fn begin_request(&self) -> Trace {
        let mut marks = self.marks();
        marks.connected_before |= marks.trace.is_connected();
        marks.attempt_connected |= marks.trace.is_connected();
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
    pub fn finish(&self, parsed: Option<Parsed>) -> Ended {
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
        let lessons = marks.lessons(parsed.as_ref());
        let answer = Answer { is_resting: marks.is_resting, ..Answer::new(Arc::clone(&self.call), parsed, debug) };
        Ended { answer, tape: std::mem::take(&mut marks.tape), lessons }
    }

    fn marks(&self) -> MutexGuard<'_, Marks> {
        self.marks.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
