//! Calling one tool on an MCP server over HTTP.
//!
//! The bare call goes first, which saves two round trips. A server that wants a session gets the handshake.

use bl_request::http::RequestExt;
use bl_types::{Failure, HttpRequest, Outcome};
use serde_json::{Value, json};

use super::api;
use crate::reply::exchange::Exchange;
use crate::reply::reading::Reading;
use crate::reply::service_error::{Meanings, ServiceError};

const PROTOCOL: &str = "2025-06-18";
const VERSION_HEADER: &str = "MCP-Protocol-Version";
const SESSION_HEADER: &str = "Mcp-Session-Id";
const ID: u64 = 1;

pub fn call(request: HttpRequest, tool: &str, arguments: Value) -> HttpRequest {
    call_with(request, json!({"name": tool, "arguments": arguments}))
}

/// For a call that has more than a `name` and `arguments`.
pub fn call_with(request: HttpRequest, params: Value) -> HttpRequest {
    let call = json!({"jsonrpc": "2.0", "id": ID, "method": "tools/call", "params": params});
    request.header("Accept", "application/json, text/event-stream").json(call)
}

pub fn initialize(call: &HttpRequest, protocol: &str) -> HttpRequest {
    let client = json!({"name": "bl", "version": env!("CARGO_PKG_VERSION")});
    let params = json!({"protocolVersion": protocol, "capabilities": {}, "clientInfo": client});
    call.clone().json(json!({"jsonrpc": "2.0", "id": ID, "method": "initialize", "params": params}))
}

/// Takes the conversation one step on; `read_result` gets the tool's result once there is one that is no error.
pub fn read(
    exchange: &Exchange<'_>,
    meanings: Meanings<'_>,
    read_result: impl FnOnce(&Value) -> Result<Reading, Failure>,
) -> Result<Reading, Failure> {
    let sent = exchange.sent;
    let method = method_of(sent);
    if method.as_deref() == Some("notifications/initialized") && exchange.reply.is_success() {
        return Ok(Reading::Next(HttpRequest { body: exchange.call.request.body.clone(), ..sent.clone() }));
    }
    let result = match result(exchange, meanings) {
        Err(failure) if method.as_deref() == Some("tools/call") && wants_session(exchange, &failure) => {
            return Ok(Reading::Next(initialize(sent, PROTOCOL)));
        }
        other => other?,
    };
    if method.as_deref() == Some("initialize") {
        return initialized(exchange, &result).map(Reading::Next);
    }
    if result["isError"] == true {
        return Err(ServiceError { code: None, message: Some(text(&result)) }.failure(exchange, meanings));
    }
    let reading = read_result(&result)?;
    if matches!(reading, Reading::Nothing) {
        // The words beside an empty list are mostly advice on the query, but may name a limit.
        let words: Vec<_> = blocks(&result).filter(|block| !is_json(block)).collect();
        let failure = ServiceError { code: None, message: Some(words.join("\n")) }.failure(exchange, meanings);
        if matches!(failure.outcome, Outcome::RateLimited | Outcome::Quota) {
            return Err(failure);
        }
    }
    Ok(reading)
}

fn method_of(request: &HttpRequest) -> Option<String> {
    let message: Value = serde_json::from_str(request.body.as_deref()?).ok()?;
    message["method"].as_str().map(String::from)
}

/// The notification that ends the handshake, given the `result` of `initialize`.
fn initialized(exchange: &Exchange<'_>, result: &Value) -> Result<HttpRequest, Failure> {
    let version = match result["protocolVersion"].as_str() {
        Some(version) if version.bytes().all(|byte| byte.is_ascii_graphic()) => version,
        _ => return Err(Failure::bad_response("its answer to the MCP handshake names no protocol version")),
    };
    let mut next = exchange.sent.clone().header(VERSION_HEADER, version);
    if let Some(session) = exchange.reply.header(SESSION_HEADER) {
        next = next.header(SESSION_HEADER, session);
    }
    Ok(next.json(json!({"jsonrpc": "2.0", "method": "notifications/initialized"})))
}

pub fn text(result: &Value) -> String {
    blocks(result).collect::<Vec<_>>().join("\n")
}

fn blocks(result: &Value) -> impl Iterator<Item = &str> {
    result["content"].as_array().into_iter().flatten().filter_map(|part| part["text"].as_str())
}

fn is_json(block: &str) -> bool {
    block.trim_start().starts_with("[{") || block.trim_start().starts_with('{')
}

/// The result's data: structured, or as JSON in a block of its text. Text alone is the tool's way of complaining.
pub fn payload(exchange: &Exchange<'_>, result: &Value, meanings: Meanings<'_>) -> Result<Value, Failure> {
    let data = match (&result["structuredContent"], blocks(result).find(|block| is_json(block))) {
        (data @ Value::Object(_), _) => data.clone(),
        (_, Some(block)) => exchange.json_in(block)?,
        (_, None) => return Err(unknown_text(exchange, text(result), meanings)),
    };
    api::unless_refused(exchange, data, meanings)
}

/// The data in a tool's answer, if the reply is one.
pub fn data(exchange: &Exchange<'_>) -> Option<Value> {
    method_of(exchange.sent).filter(|method| method == "tools/call")?;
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
    is_protocol_error
        && exchange.sent.header_value(VERSION_HEADER).is_none()
        && (reason.contains("session") || reason.contains("initializ"))
}

fn result(exchange: &Exchange<'_>, meanings: Meanings<'_>) -> Result<Value, Failure> {
    let is_stream = exchange.reply.header("content-type").is_some_and(|kind| kind.contains("text/event-stream"));
    let mut message = if is_stream { answer_in_stream(exchange)? } else { exchange.json()? };
    if !exchange.reply.is_success() || !message["error"].is_null() {
        return Err(ServiceError::of(&message).failure(exchange, meanings));
    }
    let result = message.get_mut("result").filter(|result| result.is_object()).map(Value::take);
    result.ok_or_else(|| Failure::bad_response("the reply is no JSON-RPC result"))
}

/// The event that answers our call. An error may have no id.
fn answer_in_stream(exchange: &Exchange<'_>) -> Result<Value, Failure> {
    let mut data = String::new();
    for line in exchange.text().lines().chain([""]) {
        if let Some(part) = line.strip_prefix("data:") {
            data.push_str(part);
            data.push('\n');
        } else if line.is_empty() && !data.is_empty() {
            let event = std::mem::take(&mut data);
            if event.trim_start().starts_with('{') {
                let message = exchange.json_in(&event)?;
                if message.get("error").is_some() || message.get("result").is_some() && message["id"] == ID {
                    return Ok(message);
                }
            }
        }
    }
    Err(exchange.unexpected("the event stream ended without an answer"))
}
