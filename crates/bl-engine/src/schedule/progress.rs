//! How far one task has come. It is kept outside the task's future, so that a cancelled task still has a true account.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use bl_http::Trace;
use bl_request::source::Source;
use bl_types::{Failure, Outcome, RawReply, Timings, millis};
use tokio::time::Instant;

use super::job::Job;
use crate::recording::RepliesByAttempt;
use crate::state::{Refusal, SourceEvent};

/// With no connection for this long, the network may be dropping a source's packets.
pub const CONNECT_PATIENCE: Duration = Duration::from_millis(500);

#[derive(Clone, Copy)]
pub enum Ending<'a> {
    /// `pause` is how long the source asked to be left alone all the same.
    Answered {
        pause: Option<Duration>,
    },
    Failed(&'a Failure),
    Cancelled,
}

impl<'a> Ending<'a> {
    pub fn failure(self) -> Option<&'a Failure> {
        if let Self::Failed(failure) = self { Some(failure) } else { None }
    }
}

/// What a task took, once it is over.
#[derive(Default)]
pub struct Effort {
    pub attempts: u32,
    pub elapsed: Duration,
    /// These three are of its last request, whether or not a whole reply came.
    pub http_status: Option<u16>,
    pub body_bytes: usize,
    pub timings: Timings,
    /// The failure that its last retry followed.
    pub retried_after: Option<Failure>,
    /// Each attempt's list is empty unless the job is recorded.
    pub replies: RepliesByAttempt,
}

#[derive(Clone)]
pub struct Progress {
    source: Option<Arc<Source>>,
    started: Instant,
    so_far: Arc<Mutex<SoFar>>,
}

#[derive(Default)]
struct SoFar {
    /// One entry for each attempt.
    replies: RepliesByAttempt,
    /// Of the last request.
    trace: Trace,
    earlier_request_connected: bool,
    parse_time: Option<Duration>,
    retried_after: Option<Failure>,
    /// `None` while it waits for its turn.
    attempt_began: Option<Instant>,
    /// Its place in the source's pace, until a request that reaches the source uses it.
    slot: Option<i64>,
}

impl SoFar {
    fn has_connected(&self) -> bool {
        self.earlier_request_connected || self.trace.is_connected()
    }

    /// Accounts for a request that is over.
    fn settle_request(&mut self) {
        if self.trace.is_connected() {
            self.earlier_request_connected = true;
            if self.attempt_began.is_some() {
                self.slot = None;
            }
        }
    }

    /// What later searches should know of the source.
    fn events(&self, ending: Ending<'_>) -> Vec<SourceEvent> {
        let mut events = Vec::from_iter(self.slot.map(SourceEvent::SlotUnused));
        if self.replies.is_empty() {
            return events;
        }
        let refused = |failure: &Failure| Refusal::of(failure).map(SourceEvent::Refused);
        events.extend(match ending {
            Ending::Answered { pause: None } => Some(SourceEvent::Answered),
            Ending::Answered { pause: Some(pause) } => Some(SourceEvent::Refused(Refusal::pause(pause))),
            Ending::Failed(failure) => refused(failure),
            Ending::Cancelled => self.retried_after.as_ref().and_then(refused),
        });
        let had_its_chance = match ending {
            Ending::Answered { .. } => false,
            Ending::Failed(failure) => matches!(failure.outcome, Outcome::Network | Outcome::Timeout),
            Ending::Cancelled => {
                self.retried_after.is_some() || self.attempt_began.is_some_and(|at| at.elapsed() >= CONNECT_PATIENCE)
            }
        };
        if self.has_connected() {
            events.push(SourceEvent::Reached);
        } else if had_its_chance {
            events.push(SourceEvent::Unreachable);
        }
        events
    }
}

impl Progress {
    /// `source` is the task's.
    pub fn new(source: Option<&Arc<Source>>) -> Self {
        Self { source: source.cloned(), started: Instant::now(), so_far: Arc::default() }
    }

    pub fn has_connected(&self) -> bool {
        self.so_far().has_connected()
    }

    /// When its last wait for a turn ended; now, if it is still waiting.
    pub fn last_waited(&self) -> Instant {
        self.so_far().attempt_began.unwrap_or_else(Instant::now)
    }

    /// Tells the job's state what the task found out about its source.
    pub fn finish(&self, job: &Job, ending: Ending<'_>) -> Effort {
        let mut so_far = self.so_far();
        so_far.settle_request();
        if let Some(source) = &self.source {
            job.state.note_events(source, so_far.events(ending));
        }
        let mut timings = so_far.trace.timings();
        timings.parse_ms = so_far.parse_time.map(millis);
        Effort {
            attempts: so_far.replies.len() as u32,
            elapsed: self.started.elapsed(),
            http_status: so_far.trace.status(),
            body_bytes: so_far.trace.body_bytes(),
            timings,
            retried_after: so_far.retried_after.take(),
            replies: std::mem::take(&mut so_far.replies),
        }
    }

    pub(super) fn source(&self) -> Option<&Arc<Source>> {
        self.source.as_ref()
    }

    pub(super) fn http_status(&self) -> Option<u16> {
        self.so_far().trace.status()
    }

    pub(super) fn begin_waiting(&self) {
        self.so_far().attempt_began = None;
    }

    pub(super) fn hold_slot(&self, slot: i64) {
        self.so_far().slot = Some(slot);
    }

    pub(super) fn take_unused_slot(&self) -> Option<i64> {
        self.so_far().slot.take()
    }

    pub(super) fn begin_attempt(&self) {
        let mut so_far = self.so_far();
        so_far.attempt_began = Some(Instant::now());
        so_far.trace = Trace::default();
        so_far.replies.push(Vec::new());
    }

    pub(super) fn begin_request(&self) -> Trace {
        let mut so_far = self.so_far();
        so_far.settle_request();
        so_far.trace = Trace::default();
        so_far.parse_time = None;
        so_far.trace.clone()
    }

    pub(super) fn got_reply(&self, reply: &Arc<RawReply>, is_recorded: bool) {
        let mut so_far = self.so_far();
        if is_recorded && let Some(replies) = so_far.replies.last_mut() {
            replies.push(Arc::clone(reply));
        }
    }

    pub(super) fn parsed_in(&self, time: Duration) {
        self.so_far().parse_time = Some(time);
    }

    pub(super) fn will_retry(&self, failure: &Failure) {
        let mut so_far = self.so_far();
        so_far.settle_request();
        so_far.retried_after = Some(failure.clone());
    }

    fn so_far(&self) -> MutexGuard<'_, SoFar> {
        self.so_far.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
