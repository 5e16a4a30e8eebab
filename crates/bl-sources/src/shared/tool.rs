//! Reading a source that is a tool on an MCP server.
//!
//! The bare call goes first, which saves two round trips. A server that wants a session gets the handshake.

use bl_types::{Failure, HttpRequest, Outcome};
use serde_json::Value;

use super::api;
use crate::mcp;
use crate::reply::exchange::Exchange;
use crate::reply::reading::Reading;
use crate::reply::service_error::{Meanings, ServiceError};

const PROTOCOL: &str = "2025-06-18";

/// Takes the conversation one step on; `read_result` gets the tool's result once there is one that is no error.
pub fn read(
    exchange: &Exchange<'_>,
    meanings: Meanings<'_>,
    read_result: impl FnOnce(&Value) -> Result<Reading, Failure>,
) -> Result<Reading, Failure> {
    let sent = exchange.sent;
    let method = mcp::method_of(sent);
    if method.as_deref() == Some("notifications/initialized") && exchange.reply.is_success() {
        return Ok(Reading::Next(HttpRequest { body: exchange.call.request.body.clone(), ..sent.clone() }));
    }
    let result = match result(exchange, meanings) {
        Err(failure) if method.as_deref() == Some("tools/call") && wants_session(exchange, &failure) => {
            return Ok(Reading::Next(mcp::initialize(sent, PROTOCOL)));
        }
        other => other?,
    };
    if method.as_deref() == Some("initialize") {
        return mcp::initialized(sent, exchange.reply, &result).map(Reading::Next);
    }
    if result["isError"] == true {
        return Err(ServiceError { code: None, message: Some(mcp::text(&result)) }.failure(exchange, meanings));
    }
    let reading = read_result(&result)?;
    if matches!(reading, Reading::Nothing) {
        // The words beside an empty list are mostly advice on the query, but may name a limit.
        let failure = ServiceError { code: None, message: Some(mcp::words(&result)) }.failure(exchange, meanings);
        if matches!(failure.outcome, Outcome::RateLimited | Outcome::Quota) {
            return Err(failure);
        }
    }
    Ok(reading)
}

/// The result's data, unless that or its text is a refusal.
pub fn payload(exchange: &Exchange<'_>, result: &Value, meanings: Meanings<'_>) -> Result<Value, Failure> {
    match mcp::data(result, |block| exchange.json_in(block))? {
        Some(data) => api::unless_refused(exchange, data, meanings),
        None => Err(unknown_text(exchange, mcp::text(result), meanings)),
    }
}

/// The data in a tool's answer, if the reply is one.
pub fn data(exchange: &Exchange<'_>) -> Option<Value> {
    mcp::method_of(exchange.sent).filter(|method| method == "tools/call")?;
    payload(exchange, &result(exchange, &[]).ok()?, &[]).ok()
}

/// Text in place of results: a refusal if its wording is known, else `bad_response`.
pub fn unknown_text(exchange: &Exchange<'_>, text: String, meanings: Meanings<'_>) -> Failure {
    let failure = ServiceError { code: None, message: Some(text) }.failure(exchange, meanings);
    match failure.outcome {
        Outcome::RemoteError => {
            Failure::bad_response(format!("the tool's answer holds no results ({})", failure.reason))
        }
        _ => failure,
    }
}

fn wants_session(exchange: &Exchange<'_>, failure: &Failure) -> bool {
    let reason = failure.reason.to_lowercase();
    let is_protocol_error = matches!(failure.outcome, Outcome::RemoteError | Outcome::HttpError);
    let names_a_session = reason.contains("session") || reason.contains("initializ");
    is_protocol_error && names_a_session && !mcp::follows_handshake(exchange.sent)
}

fn result(exchange: &Exchange<'_>, meanings: Meanings<'_>) -> Result<Value, Failure> {
    let mut answer = if mcp::is_stream(exchange.reply) {
        let answer = mcp::answer_in_stream(exchange.text(), |event| exchange.json_in(event))?;
        answer.ok_or_else(|| exchange.unexpected(mcp::NO_ANSWER))?
    } else {
        exchange.json()?
    };
    if !exchange.reply.is_success() || !answer["error"].is_null() {
        return Err(ServiceError::of(&answer).failure(exchange, meanings));
    }
    mcp::take_result(&mut answer).ok_or_else(|| Failure::bad_response(mcp::NO_RESULT))
}
