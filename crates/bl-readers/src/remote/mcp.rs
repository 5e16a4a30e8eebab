//! One call of a tool on an MCP server that needs no handshake.

use bl_text::waits;
use bl_types::{Failure, Outcome};
use serde_json::{Value, json};

use crate::api::{self, list};
use crate::ask;
use crate::reader::{Ask, Inquiry};

pub fn call(endpoint: &str, tool: &str, arguments: Value) -> Option<Ask> {
    let call =
        json!({"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": tool, "arguments": arguments}});
    Some(ask::post(endpoint, &call)?.header("Accept", "application/json, text/event-stream"))
}

/// The tool's result, unless that is an error.
pub fn result(inquiry: &Inquiry<'_>) -> Result<Value, Failure> {
    let reply = &inquiry.last().reply;
    api::check_status(reply, inquiry.now)?;
    let is_stream = reply.header("content-type").is_some_and(|kind| kind.contains("text/event-stream"));
    let mut answer = if is_stream { answer_in_stream(&reply.body)? } else { api::json(reply, inquiry.now)? };
    let Some(result) = answer.get_mut("result").map(Value::take) else {
        return Err(refusal(&api::message(&answer).unwrap_or_else(|| "the reply is no JSON-RPC result".into())));
    };
    if result["isError"] == true || result["_meta"]["ai.exa/rateLimited"] == true {
        return Err(refusal(&text(&result)));
    }
    Ok(result)
}

pub fn text(result: &Value) -> String {
    list(&result["content"]).iter().filter_map(|part| part["text"].as_str()).collect::<Vec<_>>().join("\n")
}

fn refusal(message: &str) -> Failure {
    let failure = api::page_failure(message);
    if message.to_lowercase().contains("rate limit") {
        return Failure {
            retry_after: waits::in_words(message, ""),
            ..Failure::new(Outcome::RateLimited, failure.reason)
        };
    }
    failure
}

fn answer_in_stream(body: &[u8]) -> Result<Value, Failure> {
    for event in String::from_utf8_lossy(body).replace("\r\n", "\n").split("\n\n") {
        let data: String = event.lines().filter_map(|line| line.strip_prefix("data:")).collect();
        if let Ok(message) = bl_text::json::parse::<Value>(&data)
            && (message.get("result").is_some() || message.get("error").is_some())
        {
            return Ok(message);
        }
    }
    Err(Failure::bad_response("the event stream ended without an answer"))
}
