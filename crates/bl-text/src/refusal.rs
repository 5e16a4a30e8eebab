//! What a service's refusal means, whether it was asked to search or to read a page.

use bl_types::{Cause, Failure, Outcome, RawReply};

/// Where JSON APIs put the message of an error, the likeliest first.
pub const MESSAGE_POINTERS: [&str; 15] = [
    "/error/message",
    "/error/detail",
    "/error/info",
    "/message",
    "/error",
    "/detail/error",
    "/detail/0/msg",
    "/detail",
    "/errors/0/message",
    "/error_message",
    "/errorMessage",
    "/error_msg",
    "/errmsg",
    "/msg",
    "/errors/0",
];

/// Under 401 or 403 these state a limit. Elsewhere they may be about a request's size.
pub const LIMIT_PHRASES: [&str; 6] =
    ["limit reached", "limit exceeded", "daily limit", "hourly limit", "usage limit", "cap reached"];
/// A limit that names one of these is back soon, whatever else it names.
pub const SHORT_WINDOWS: [&str; 4] = ["per second", "per minute", "每秒", "每分钟"];
const DAILY_WINDOWS: [&str; 8] = ["daily", "per day", "/day", "today's", "for today", "每日", "每天", "今日"];

/// A service's words in lower case. An offer of higher limits, which many refusals end with, states no limit.
pub fn own_words(message: &str) -> String {
    message.to_lowercase().replace("higher rate limit", "")
}

/// Whether a limit lasts for the day. `says` tells whether the service's words have one of some phrases.
pub fn is_long_limit(says: impl Fn(&[&str]) -> bool) -> bool {
    says(&DAILY_WINDOWS) && !says(&SHORT_WINDOWS)
}

/// Renames a failure for a caller that sent no key, and so has no key to check and no balance to top up.
pub fn without_key(failure: Failure, reply: &RawReply) -> Failure {
    let is_refusal = matches!(reply.status, 401 | 403) || failure.outcome == Outcome::Auth;
    let is_spent = reply.header("x-ratelimit-remaining") == Some("0");
    match failure.outcome {
        Outcome::Quota => {
            Failure { outcome: Outcome::RateLimited, cause: failure.cause.or(Some(Cause::LongLimit)), ..failure }
        }
        Outcome::RateLimited | Outcome::Blocked => failure,
        _ if is_refusal && is_spent => Failure { outcome: Outcome::RateLimited, ..failure },
        _ if is_refusal => Failure { outcome: Outcome::Blocked, ..failure },
        _ => failure,
    }
}
