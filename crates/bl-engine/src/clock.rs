//! The time of day, and spans as the stores keep them.

use std::time::Duration;

use jiff::Timestamp;

pub fn micros(span: Duration) -> i64 {
    span.as_micros() as i64
}

/// What is negative is no time.
pub fn span(micros: i64) -> Duration {
    Duration::from_micros(micros.max(0) as u64)
}

#[cfg(not(test))]
pub fn now() -> Timestamp {
    Timestamp::now()
}

/// It follows Tokio's clock, which tests pause and move on.
#[cfg(test)]
pub fn now() -> Timestamp {
    use std::sync::LazyLock;
    use std::time::Instant;

    const HEAD_START: Duration = Duration::from_secs(1);
    static START: LazyLock<(Timestamp, Instant)> =
        LazyLock::new(|| (Timestamp::now() - HEAD_START, Instant::now() - HEAD_START));
    let (time, instant) = *START;
    time + (tokio::time::Instant::now().into_std() - instant)
}
