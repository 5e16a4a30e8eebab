//! The time of day.

use jiff::Timestamp;

#[cfg(not(test))]
pub fn now() -> Timestamp {
    Timestamp::now()
}

/// It follows Tokio's clock, which tests pause and move on.
#[cfg(test)]
pub fn now() -> Timestamp {
    use std::sync::LazyLock;
    use std::time::{Duration, Instant};

    const HEAD_START: Duration = Duration::from_secs(1);
    static START: LazyLock<(Timestamp, Instant)> =
        LazyLock::new(|| (Timestamp::now() - HEAD_START, Instant::now() - HEAD_START));
    let (time, instant) = *START;
    time + (tokio::time::Instant::now().into_std() - instant)
}
