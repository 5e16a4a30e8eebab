//! Hosts leave parts out of `initialize` that the SDK insists on, and that we never read.

use serde_json::{Value, json};

/// The message with those parts filled in, if it is `initialize`.
pub fn completed(message: &[u8]) -> Option<String> {
    // Most messages are calls, which need not be parsed twice.
    if !str::from_utf8(message).ok()?.contains("\"initialize\"") {
        return None;
    }
    let mut message: Value = serde_json::from_slice(message).ok()?;
    if message.get("method")? != "initialize" {
        return None;
    }
    let params = message.get_mut("params")?.as_object_mut()?;
    params.entry("capabilities").or_insert(json!({}));
    let client = params.entry("clientInfo").or_insert(json!({})).as_object_mut()?;
    for field in ["name", "version"] {
        client.entry(field).or_insert(json!(""));
    }
    Some(message.to_string())
}
