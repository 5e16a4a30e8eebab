//! Reading a JSON API's reply, and telling its refusals apart.

use bl_text::challenge::THROTTLE_PHRASES;
use bl_text::plain::excerpt;
use bl_text::refusal::{self, LIMIT_PHRASES, MESSAGE_POINTERS};
use bl_text::{challenge, waits};
use bl_types::{Cause, Failure, Outcome, RawReply};
use jiff::Timestamp;
use serde_json::Value;

pub fn json(reply: &RawReply, now: Timestamp) -> Result<Value, Failure> {
    check_status(reply, now)?;
    bl_text::json::parse(&reply.body).map_err(|error| {
        challenge::detect(reply, "", None)
            .unwrap_or_else(|| Failure::bad_response(format!("the reply is no JSON: {error}")))
    })
}

pub fn check_status(reply: &RawReply, now: Timestamp) -> Result<(), Failure> {
    if reply.is_success() {
        return Ok(());
    }
    let body: Value = bl_text::json::parse(&reply.body).unwrap_or_default();
    let message = message(&body);
    let is_spent = reply.header("x-ratelimit-remaining") == Some("0") || body["error_name"] == "throttle_violation";
    let words = refusal::own_words(message.as_deref().unwrap_or_default());
    let says = |phrases: &[&str]| phrases.iter().any(|phrase| words.contains(phrase));
    let outcome = match reply.status {
        429 => Outcome::RateLimited,
        400 | 403 if is_spent => Outcome::RateLimited,
        401 | 403 if says(&THROTTLE_PHRASES) || says(&LIMIT_PHRASES) => Outcome::RateLimited,
        401 => Outcome::Auth,
        402 | 432 | 433 => Outcome::Quota,
        _ => Outcome::HttpError,
    };
    let detail = message.as_ref().map(|message| format!(": {message}")).unwrap_or_default();
    let mut failure = Failure::new(outcome, format!("HTTP {}{detail}", reply.status));
    if body.is_null()
        && let Some(wall) = challenge::detect(reply, "", None)
    {
        failure = wall;
    }
    if matches!(failure.outcome, Outcome::RateLimited | Outcome::Quota) {
        let in_body = || waits::seconds(body["error"]["retry_after_seconds"].as_f64()?);
        let in_words = || waits::in_words(message.as_deref()?, "");
        failure.retry_after = waits::retry_after(reply, now)
            .or_else(|| waits::rate_limit_reset(reply, now))
            .or_else(in_body)
            .or_else(in_words);
    }
    if failure.outcome == Outcome::RateLimited && refusal::is_long_limit(says) {
        return Err(failure.because(Cause::LongLimit));
    }
    // A page that is missing or closed says nothing of the service.
    let is_about_the_page = failure.outcome == Outcome::HttpError && reply.status < 500;
    Err(if is_about_the_page { failure.because(Cause::OneRequest) } else { failure })
}

pub fn message(body: &Value) -> Option<String> {
    MESSAGE_POINTERS.iter().find_map(|pointer| body.pointer(pointer)?.as_str()).map(|message| excerpt(message, 200))
}

/// The text at `pointer`, without which the reply is no answer.
pub fn required<'a>(body: &'a Value, pointer: &str) -> Result<&'a str, Failure> {
    body.pointer(pointer).and_then(Value::as_str).ok_or_else(|| missing(body, pointer))
}

pub fn required_list<'a>(body: &'a Value, pointer: &str) -> Result<&'a [Value], Failure> {
    body.pointer(pointer).and_then(Value::as_array).map(Vec::as_slice).ok_or_else(|| missing(body, pointer))
}

fn missing(body: &Value, pointer: &str) -> Failure {
    match message(body) {
        Some(message) => Failure::new(Outcome::RemoteError, message),
        None => Failure::bad_response(format!("the reply lacks what should be at {pointer:?}")),
    }
}

/// Empty if it is no text.
pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

/// Empty if it is no list.
pub fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// The service works, but could not give this page.
pub fn page_failure(reason: &str) -> Failure {
    Failure::new(Outcome::RemoteError, excerpt(reason, 300)).because(Cause::OneRequest)
}
