//! What the scheduler needs of the executor. Tests put a script in its place, so that they can pause the clock.

use std::pin::Pin;

use bl_executor::{Executor, TimeLimits, Trace};
use bl_wire::{HttpRequest, RawReply, TransportError};

pub type Sending<'a> = Pin<Box<dyn Future<Output = Result<RawReply, TransportError>> + Send + 'a>>;

pub trait Transport: Send + Sync {
    fn send<'a>(&'a self, request: &'a HttpRequest, limits: TimeLimits, trace: &'a Trace) -> Sending<'a>;
}

impl Transport for Executor {
    fn send<'a>(&'a self, request: &'a HttpRequest, limits: TimeLimits, trace: &'a Trace) -> Sending<'a> {
        Box::pin(Executor::send(self, request, limits, None, trace))
    }
}
