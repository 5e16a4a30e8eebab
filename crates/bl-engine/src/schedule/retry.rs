//! Whether and when to try again.

use std::time::Duration;

use bl_request::options::Settings;
use bl_types::{Cause, Failure};
use tokio::time::Instant;

const FIRST_BACKOFF: Duration = Duration::from_millis(100);
const BRIEF_LIMIT: Duration = Duration::from_secs(1);
/// A retry with less time than this could only replace the real cause with a timeout.
pub const SHORTEST_ATTEMPT: Duration = Duration::from_millis(100);

/// The wait doubles each time. Jitter keeps many clients from coming back together.
pub fn wait_before_retry(
    failure: &Failure,
    retries: usize,
    settings: &Settings,
    deadline: Instant,
) -> Option<Duration> {
    let is_brief_limit = failure.cause == Some(Cause::BriefLimit);
    if !failure.transient || retries >= settings.retries || is_brief_limit && retries > 0 {
        return None;
    }
    let mut backoff = (FIRST_BACKOFF * (1 << retries)).mul_f64(0.75 + fastrand::f64() / 2.0);
    if is_brief_limit {
        backoff += BRIEF_LIMIT;
    }
    let wait = backoff.max(failure.retry_after.unwrap_or_default());
    let spare = deadline.saturating_duration_since(Instant::now() + SHORTEST_ATTEMPT);
    if wait <= spare { Some(wait) } else { None }
}
