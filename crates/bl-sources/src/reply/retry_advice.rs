//! What a failed reply says about trying again.

use std::time::Duration;

use bl_text::{refusal, waits};
use bl_types::{Cause, Failure, Outcome};

use crate::reply::exchange::Exchange;

/// Adds whether and when to try again, and what to do first.
pub fn with_retry_advice(exchange: &Exchange<'_>, mut failure: Failure) -> Failure {
    let source = &exchange.call.source;
    let is_free_cap = failure.outcome == Outcome::Quota && !exchange.has_key() && !source.is_own();
    if is_free_cap {
        failure.reason = format!("HTTP {}: the cap on searches without a key is reached", exchange.reply.status);
    }
    if is_free_cap || exchange.is_keyless() {
        failure = refusal::without_key(failure, exchange.reply);
    }
    failure.transient = match exchange.reply.status {
        _ if failure.cause == Some(Cause::BriefLimit) => true,
        _ if failure.cause == Some(Cause::LongLimit) => false,
        429 if source.info().limit_lasts && !exchange.has_key() => false,
        429 => failure.outcome == Outcome::RateLimited && failure.cause != Some(Cause::OneRequest),
        503 => matches!(failure.outcome, Outcome::HttpError | Outcome::RemoteError | Outcome::RateLimited),
        _ => false,
    };
    if let Some(hint) = source.info().hint(exchange.reply.status) {
        failure.reason.push_str(&format!("; {hint}"));
    }
    if failure.cause != Some(Cause::OneRequest) {
        failure.retry_after = wait_asked_for(exchange, &failure);
    }
    failure
}

fn wait_asked_for(exchange: &Exchange<'_>, failure: &Failure) -> Option<Duration> {
    let is_limit = matches!(failure.outcome, Outcome::RateLimited | Outcome::Quota);
    let mut wait = waits::retry_after(exchange.reply, exchange.now);
    if failure.outcome == Outcome::RateLimited {
        wait = wait.or_else(|| waits::rate_limit_reset(exchange.reply, exchange.now));
    }
    // A challenge's "wait 5 seconds" is for its script, and does not end the block.
    if is_limit || failure.transient {
        wait = wait.or_else(|| waits::in_words(&exchange.visible_text(), &exchange.request.query));
    }
    wait
}
