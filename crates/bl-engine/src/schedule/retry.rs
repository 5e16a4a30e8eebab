//! Whether and when to try again, for sources and for pages.

use std::time::Duration;

use bl_core::failure::Failure;
use bl_core::outcome::Outcome;
use bl_core::request::settings::Settings;
use bl_wire::Phase;
use tokio::time::Instant;

const FIRST_BACKOFF: Duration = Duration::from_millis(100);
/// A retry with less time than this could only replace the real cause with a timeout.
pub const SHORTEST_ATTEMPT: Duration = Duration::from_millis(100);

/// The wait doubles each time. Jitter keeps many clients from coming back together.
pub fn wait_before_retry(failure: &Failure, retries: u32, settings: &Settings, deadline: Instant) -> Option<Duration> {
    let backoff = (FIRST_BACKOFF * (1 << retries)).mul_f64(0.75 + fastrand::f64() / 2.0);
    let wait = backoff.max(failure.retry_after.unwrap_or_default());
    let spare = deadline.saturating_duration_since(Instant::now() + SHORTEST_ATTEMPT);
    (failure.transient && retries < settings.retries && wait <= spare).then_some(wait)
}

pub fn late_in_parsing() -> Failure {
    let failure = Failure::new(Outcome::Timeout, "time ran out while its reply was being read");
    Failure { timeout_phase: Some(Phase::Body), ..failure }
}
