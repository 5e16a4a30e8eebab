//! What the scheduler needs of the executor. Tests put a script in its place, so that they can pause the clock.

use std::pin::Pin;
use std::sync::Arc;

use bl_http::{Executor, Guard, TimeLimits, Trace};
use bl_request::config::Config;
use bl_types::{HttpRequest, RawReply, TransportError};

pub type Sending<'a> = Pin<Box<dyn Future<Output = Result<RawReply, TransportError>> + Send + 'a>>;

pub trait Transport: Send + Sync {
    fn send<'a>(&'a self, request: &'a HttpRequest, limits: TimeLimits, trace: &'a Trace) -> Sending<'a>;
}

impl Transport for Executor {
    fn send<'a>(&'a self, request: &'a HttpRequest, limits: TimeLimits, trace: &'a Trace) -> Sending<'a> {
        Box::pin(Executor::send(self, request, limits, None, trace))
    }
}

/// `[fetch] allow` and `[policy]`, in the executor's terms.
pub fn guard(config: &Config) -> Guard {
    let allowed = config.fetch.allowed.clone();
    let policy = config.policy.clone();
    Guard {
        open_ranges: allowed.ranges.clone(),
        is_open_name: Arc::new(move |host| allowed.has_name(host)),
        policy_allows: Arc::new(move |host| policy.allows(host)),
    }
}
