//! Reading JSON APIs: the error first, then a list of rows by JSON pointers.

use serde_json::Value;

use crate::failure::Failure;
use crate::outcome::Outcome;
use crate::parser::complaint::{Complaint, Meanings, scalar};
use crate::parser::text::excerpt;
use crate::parser::{Exchange, Listing, Reading, Row};

/// Where a row keeps each field. The first pointer that finds text wins.
pub struct Fields<'a, P: AsRef<str> = &'static str> {
    pub link: &'a [P],
    pub title: &'a [P],
    pub snippet: &'a [P],
    pub date: &'a [P],
    /// Turns the source's titles and snippets into plain text.
    pub plain: fn(&str) -> String,
}

impl<P: AsRef<str>> Fields<'_, P> {
    pub fn row(&self, item: &Value) -> Row {
        let first = |pointers: &[P]| {
            pointers.iter().find_map(|pointer| text(item.pointer(pointer.as_ref())?)).unwrap_or_default()
        };
        Row {
            link: first(self.link),
            title: (self.plain)(&first(self.title)),
            snippet: (self.plain)(&first(self.snippet)),
            date: first(self.date),
        }
    }

    /// The list at `pointer`. An empty one is evidence of "none"; a missing one is not.
    pub fn read(&self, exchange: &Exchange<'_>, body: &Value, pointer: &str) -> Result<Reading, Failure> {
        match body.pointer(pointer).and_then(Value::as_array) {
            Some(items) if !items.is_empty() => Ok(Reading::Rows(Listing {
                rows: items.iter().map(|item| self.row(item)).collect(),
                ..Listing::default()
            })),
            _ if reports_error(body) => Err(Complaint::of(body).failure(exchange, &[])),
            Some(_) => Ok(Reading::Nothing),
            None => Err(missing(exchange, body, &format!("list at {pointer:?}"))),
        }
    }
}

/// Notes the query that the source says it searched for instead, at `pointer`.
pub fn with_correction(mut reading: Reading, body: &Value, pointer: &str) -> Reading {
    if let Reading::Rows(listing) = &mut reading {
        listing.corrected = body.pointer(pointer).and_then(scalar);
    }
    reading
}

/// For a source that admits to not having searched everywhere. Its empty list then proves nothing.
pub fn with_gap(reading: Reading, gap: Option<String>) -> Result<Reading, Failure> {
    match (reading, gap) {
        (Reading::Rows(listing), incomplete) => Ok(Reading::Rows(Listing { incomplete, ..listing })),
        (Reading::Nothing, Some(gap)) => {
            Err(Failure::new(Outcome::RemoteError, format!("it has no results, but {}", excerpt(&gap, 300))))
        }
        (reading, _) => Ok(reading),
    }
}

/// Several excerpts make one text.
fn text(value: &Value) -> Option<String> {
    let text = match value {
        Value::Array(parts) => parts.iter().filter_map(Value::as_str).collect::<Vec<_>>().join("\n… "),
        Value::Bool(_) => return None,
        other => scalar(other)?,
    };
    (!text.trim().is_empty()).then_some(text)
}

/// The body, if neither its status nor an error field says that the request failed.
pub fn accepted(exchange: &Exchange<'_>, meanings: Meanings<'_>) -> Result<Value, Failure> {
    let body = exchange.json()?;
    if !exchange.reply.is_success() || reports_error(&body) {
        return Err(Complaint::of(&body).failure(exchange, meanings));
    }
    Ok(body)
}

/// For services that put a code in every reply: anything but `ok` is their refusal, and no code is no answer.
pub fn require_code(
    exchange: &Exchange<'_>,
    body: &Value,
    pointer: &str,
    ok: &str,
    meanings: Meanings<'_>,
) -> Result<(), Failure> {
    match body.pointer(pointer).and_then(scalar) {
        Some(code) if code == ok => Ok(()),
        Some(code) => Err(Complaint { code: Some(code), ..Complaint::of(body) }.failure(exchange, meanings)),
        None => Err(missing(exchange, body, &format!("code at {pointer:?}"))),
    }
}

/// A reply without what every answer has. If it brings a code or a message instead, that is the better account.
pub fn missing(exchange: &Exchange<'_>, body: &Value, what: &str) -> Failure {
    let complaint = Complaint::of(body);
    let has_error_code = complaint.code.as_deref().is_some_and(|code| !matches!(code, "0" | "200"));
    let failure = complaint.failure(exchange, &[]);
    if has_error_code || reports_error(body) || failure.outcome != Outcome::RemoteError {
        return failure;
    }
    Failure::bad_response(format!("the reply has no {what}"))
}

fn reports_error(body: &Value) -> bool {
    let is_set = |name: &str| match &body[name] {
        Value::Null => false,
        Value::Bool(flag) => *flag,
        Value::Number(number) => number.as_f64() != Some(0.0),
        Value::String(text) => !text.is_empty(),
        Value::Array(items) => !items.is_empty(),
        Value::Object(fields) => !fields.is_empty(),
    };
    is_set("error")
        || is_set("errors")
        || body["detail"]["error"].is_string()
        || body["success"] == false
        || body["status"] == "error"
}
