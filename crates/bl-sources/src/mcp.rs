//! The messages of a call to one tool on an MCP server over HTTP, for sources and for remote readers.

use bl_request::http::RequestExt;
use bl_types::{Failure, HttpRequest, RawReply};
use serde_json::{Value, json};

const VERSION_HEADER: &str = "MCP-Protocol-Version";
const SESSION_HEADER: &str = "Mcp-Session-Id";
const ID: u64 = 1;

pub const NO_ANSWER: &str = "the event stream ended without an answer";
pub const NO_RESULT: &str = "the reply is no JSON-RPC result";

pub fn call(request: HttpRequest, tool: &str, arguments: Value) -> HttpRequest {
    call_with(request, json!({"name": tool, "arguments": arguments}))
}

/// For a call that has more than a `name` and `arguments`.
pub(crate) fn call_with(request: HttpRequest, params: Value) -> HttpRequest {
    let call = json!({"jsonrpc": "2.0", "id": ID, "method": "tools/call", "params": params});
    request.header("Accept", "application/json, text/event-stream").json(call)
}

pub(crate) fn initialize(call: &HttpRequest, protocol: &str) -> HttpRequest {
    let client = json!({"name": "bl", "version": env!("CARGO_PKG_VERSION")});
    let params = json!({"protocolVersion": protocol, "capabilities": {}, "clientInfo": client});
    call.clone().json(json!({"jsonrpc": "2.0", "id": ID, "method": "initialize", "params": params}))
}

/// The notification that ends the handshake, given the `result` of `initialize`.
pub(crate) fn initialized(sent: &HttpRequest, reply: &RawReply, result: &Value) -> Result<HttpRequest, Failure> {
    let version = match result["protocolVersion"].as_str() {
        Some(version) if version.bytes().all(|byte| byte.is_ascii_graphic()) => version,
        _ => return Err(Failure::bad_response("its answer to the MCP handshake names no protocol version")),
    };
    let mut next = sent.clone().header(VERSION_HEADER, version);
    if let Some(session) = reply.header(SESSION_HEADER) {
        next = next.header(SESSION_HEADER, session);
    }
    Ok(next.json(json!({"jsonrpc": "2.0", "method": "notifications/initialized"})))
}

pub(crate) fn follows_handshake(request: &HttpRequest) -> bool {
    request.header_value(VERSION_HEADER).is_some()
}

pub(crate) fn method_of(request: &HttpRequest) -> Option<String> {
    let message: Value = serde_json::from_str(request.body.as_deref()?).ok()?;
    message["method"].as_str().map(String::from)
}

pub fn is_stream(reply: &RawReply) -> bool {
    reply.header("content-type").is_some_and(|kind| kind.contains("text/event-stream"))
}

/// The event that answers our call, if there is one. An error may have no id.
pub fn answer_in_stream<E>(stream: &str, parse: impl Fn(&str) -> Result<Value, E>) -> Result<Option<Value>, E> {
    let mut data = String::new();
    for line in stream.lines().chain([""]) {
        if let Some(part) = line.strip_prefix("data:") {
            data.push_str(part);
            data.push('\n');
        } else if line.is_empty() {
            let event = std::mem::take(&mut data);
            if !event.trim_start().starts_with('{') {
                continue;
            }
            let message = parse(&event)?;
            let is_our_result = message.get("result").is_some() && message["id"] == ID;
            if is_our_result || message.get("error").is_some() {
                return Ok(Some(message));
            }
        }
    }
    Ok(None)
}

pub fn take_result(answer: &mut Value) -> Option<Value> {
    answer.get_mut("result").filter(|result| result.is_object()).map(Value::take)
}

pub fn text(result: &Value) -> String {
    blocks(result).collect::<Vec<_>>().join("\n")
}

/// The result's text without its data.
pub(crate) fn words(result: &Value) -> String {
    blocks(result).filter(|block| !is_json(block)).collect::<Vec<_>>().join("\n")
}

/// The result's data: structured, or as JSON in a block of its text. Text alone is the tool's way of complaining.
pub fn data<E>(result: &Value, parse: impl Fn(&str) -> Result<Value, E>) -> Result<Option<Value>, E> {
    match &result["structuredContent"] {
        data @ Value::Object(_) => Ok(Some(data.clone())),
        _ => blocks(result).find(|block| is_json(block)).map(parse).transpose(),
    }
}

fn blocks(result: &Value) -> impl Iterator<Item = &str> {
    result["content"].as_array().into_iter().flatten().filter_map(|part| part["text"].as_str())
}

fn is_json(block: &str) -> bool {
    block.trim_start().starts_with("[{") || block.trim_start().starts_with('{')
}
