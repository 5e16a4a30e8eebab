//! What the scheduler needs to know about something that it fetches.

use std::sync::Arc;
use std::time::Duration;

use bl_request::source::Source;
use bl_wire::{Failure, HttpRequest, RawReply, Step};
use tokio::sync::Semaphore;
use tokio::time::Instant;

use crate::transport::Transport;

pub trait Task: Send + Sync + 'static {
    /// What it ends in, which may be a failure.
    type Output: Send + 'static;

    /// The most requests that one attempt may take, redirects and handshakes included.
    const MAX_REQUESTS: usize;

    fn failed(failure: Failure) -> Self::Output;

    fn ending(output: &Self::Output) -> super::progress::Ending<'_>;

    /// The source whose pace and cooldown it shares. An ordinary host has none.
    fn source(&self) -> Option<&Arc<Source>>;

    /// For all its attempts, once its turn has come.
    fn time_allowed(&self) -> Duration;

    fn transport(&self) -> &dyn Transport;

    fn first_request(&self) -> Result<HttpRequest, Failure>;

    /// The request for the log, without any secret.
    fn describe(&self, request: &HttpRequest) -> String;

    fn workplace(&self, reply: &RawReply) -> Workplace;

    /// Long work should stop at the `deadline`.
    fn read(&self, sent: &HttpRequest, reply: &RawReply, deadline: Instant) -> Result<Step<Self::Output>, Failure>;
}

/// Where a reply is read.
pub enum Workplace {
    /// It is too quick to be worth a change of thread.
    InLine,
    /// There it cannot hold up the timers, and a panic or an overrun costs only this task. With a semaphore, only
    /// so many are read at a time.
    OtherThread(Option<Arc<Semaphore>>),
}
