//! How far a request has come, and how long each phase took.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use bl_types::{Phase, Timings, millis};
use tokio::time::Instant;

/// A shared view of one request's progress. Clones see the same request.
#[derive(Clone, Default)]
pub struct Trace(Arc<Mutex<Marks>>);

#[derive(Default)]
struct Marks {
    phase: Phase,
    phase_began: Option<Instant>,
    timings: Timings,
    status: Option<u16>,
    body_bytes: usize,
}

impl Marks {
    /// Moves to `phase`, and returns the milliseconds spent in the one before.
    fn enter(&mut self, phase: Phase) -> Option<f64> {
        self.phase = phase;
        self.phase_began.replace(Instant::now()).map(|began| millis(began.elapsed()))
    }
}

impl Trace {
    pub fn phase(&self) -> Phase {
        self.marks().phase
    }

    pub fn is_connected(&self) -> bool {
        matches!(self.phase(), Phase::FirstByte | Phase::Body)
    }

    pub fn timings(&self) -> Timings {
        self.marks().timings
    }

    pub fn status(&self) -> Option<u16> {
        self.marks().status
    }

    pub fn body_bytes(&self) -> usize {
        self.marks().body_bytes
    }

    /// A pooled connection is assumed until the connector says otherwise.
    pub fn begin(&self) {
        self.marks().enter(Phase::FirstByte);
    }

    pub(crate) fn connecting(&self) {
        self.advance(Phase::FirstByte, Phase::Connect, |_, _| ());
    }

    pub(crate) fn resolving(&self) {
        self.advance(Phase::Connect, Phase::Dns, |_, _| ());
    }

    pub(crate) fn resolved(&self) {
        self.advance(Phase::Dns, Phase::Connect, |timings, spent| timings.dns_ms = spent);
    }

    pub(crate) fn connected(&self) {
        self.advance(Phase::Connect, Phase::FirstByte, |timings, spent| timings.connect_ms = spent);
    }

    pub(crate) fn waiting_since(&self) -> Option<Instant> {
        let marks = self.marks();
        if marks.phase == Phase::FirstByte { marks.phase_began } else { None }
    }

    pub fn headers_arrived(&self, status: u16) {
        let mut marks = self.marks();
        marks.timings.first_byte_ms = marks.enter(Phase::Body);
        marks.status = Some(status);
    }

    pub(crate) fn body_grew(&self, bytes: usize) {
        self.marks().body_bytes = bytes;
    }

    pub(crate) fn body_ended(&self) {
        self.advance(Phase::Body, Phase::Body, |timings, spent| timings.body_ms = spent);
    }

    /// The pool may hand the request an idle connection and finish ours in the background, so a mark
    /// counts only in the phase that it belongs to.
    fn advance(&self, from: Phase, to: Phase, note: impl FnOnce(&mut Timings, Option<f64>)) {
        let mut marks = self.marks();
        if marks.phase == from {
            let spent = marks.enter(to);
            note(&mut marks.timings, spent);
        }
    }

    fn marks(&self) -> MutexGuard<'_, Marks> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
