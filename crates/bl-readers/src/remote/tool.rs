//! Asks a tool on an MCP server for a page. Its errors are about that page, unless they state a limit.

use bl_sources::mcp;
use bl_text::waits;
use bl_types::{Failure, Outcome};
use serde_json::Value;

use crate::api;
use crate::ask;
use crate::reader::{Ask, Inquiry};

pub fn call(endpoint: &str, tool: &str, arguments: Value) -> Option<Ask> {
    let ask = ask::get(endpoint, &[])?;
    Some(Ask { request: mcp::call(ask.request, tool, arguments), ..ask })
}

/// The tool's result, unless that is an error.
pub fn result(inquiry: &Inquiry<'_>) -> Result<Value, Failure> {
    let reply = &inquiry.last().reply;
    api::check_status(reply, inquiry.now)?;
    let mut answer = if mcp::is_stream(reply) {
        let answer = mcp::answer_in_stream(&String::from_utf8_lossy(&reply.body), |event| bl_text::json::parse(event));
        answer.ok().flatten().ok_or_else(|| Failure::bad_response(mcp::NO_ANSWER))?
    } else {
        api::json(reply, inquiry.now)?
    };
    let Some(result) = mcp::take_result(&mut answer) else {
        return Err(refusal(api::message(&answer).as_deref().unwrap_or(mcp::NO_RESULT)));
    };
    if result["isError"] == true || result["_meta"]["ai.exa/rateLimited"] == true {
        return Err(refusal(&mcp::text(&result)));
    }
    Ok(result)
}

/// The data in the tool's result.
pub fn data(inquiry: &Inquiry<'_>) -> Result<Value, Failure> {
    let result = result(inquiry)?;
    let data = mcp::data(&result, |block| bl_text::json::parse(block));
    data.ok().flatten().ok_or_else(|| api::page_failure(&mcp::text(&result)))
}

fn refusal(message: &str) -> Failure {
    let failure = api::page_failure(message);
    if !message.to_lowercase().contains("rate limit") {
        return failure;
    }
    Failure { retry_after: waits::in_words(message, ""), ..Failure::new(Outcome::RateLimited, failure.reason) }
}
