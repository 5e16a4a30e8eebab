//! Reading JSON APIs: the error first, then a list of rows by JSON pointers.

use bl_text::plain::excerpt;
use bl_types::{Failure, Outcome};
use serde_json::Value;

use crate::reply::exchange::Exchange;
use crate::reply::reading::{Listing, Reading, Row};
use crate::reply::service_error::{Meanings, ServiceError, scalar};

/// Where a row keeps each field. The first pointer that finds text wins.
pub struct Fields<'a, P: AsRef<str> = &'static str> {
    link: &'a [P],
    title: &'a [P],
    snippet: &'a [P],
    date: &'a [P],
    /// Turns the source's titles and snippets into plain text.
    plain: fn(&str) -> String,
}

/// Sources name only the fields that they have, so that a new field concerns only those that have it.
impl<'a, P: AsRef<str>> Fields<'a, P> {
    pub const fn new() -> Self {
        Self { link: &[], title: &[], snippet: &[], date: &[], plain: str::to_owned }
    }

    pub const fn link(self, link: &'a [P]) -> Self {
        Self { link, ..self }
    }

    pub const fn title(self, title: &'a [P]) -> Self {
        Self { title, ..self }
    }

    pub const fn snippet(self, snippet: &'a [P]) -> Self {
        Self { snippet, ..self }
    }

    pub const fn date(self, date: &'a [P]) -> Self {
        Self { date, ..self }
    }

    pub const fn plain(self, plain: fn(&str) -> String) -> Self {
        Self { plain, ..self }
    }

    pub fn row(&self, item: &Value) -> Row {
        let first = |pointers: &[P]| {
            pointers.iter().find_map(|pointer| text(item.pointer(pointer.as_ref())?)).unwrap_or_default()
        };
        let title = (self.plain)(&first(self.title));
        let snippet = (self.plain)(&first(self.snippet));
        Row::new(first(self.link), title, snippet).dated(first(self.date))
    }

    /// The list at `pointer`. An empty one is evidence of "none"; a missing one is not.
    pub fn read(&self, exchange: &Exchange<'_>, body: &Value, pointer: &str) -> Result<Reading, Failure> {
        match body.pointer(pointer).and_then(Value::as_array) {
            Some(items) if !items.is_empty() => Ok(Reading::Rows(Listing {
                rows: items.iter().map(|item| self.row(item)).collect(),
                incomplete: admitted_error(body),
                ..Listing::default()
            })),
            Some(_) => nothing(exchange, body),
            None => Err(missing(exchange, body, &format!("list at {pointer:?}"))),
        }
    }

    /// As [`Fields::read`]. `complete` then gets each row with its item.
    pub fn read_and(
        &self,
        exchange: &Exchange<'_>,
        body: &Value,
        pointer: &str,
        complete: impl Fn(&mut Row, &Value),
    ) -> Result<Reading, Failure> {
        let mut reading = self.read(exchange, body, pointer)?;
        if let (Reading::Rows(listing), Some(Value::Array(items))) = (&mut reading, body.pointer(pointer)) {
            for (row, item) in listing.rows.iter_mut().zip(items) {
                complete(row, item);
            }
        }
        Ok(reading)
    }

    /// For a reply whose own list is empty: the boxes and side lists at `pointers`, if it has any. Each pointer
    /// leads to one item or to a list of them.
    pub fn read_boxes(&self, body: &Value, pointers: &[&str]) -> Option<Reading> {
        let mut rows = Vec::new();
        for found in pointers.iter().filter_map(|pointer| body.pointer(pointer)) {
            match found {
                Value::Array(items) => rows.extend(items.iter().map(|item| self.row(item))),
                Value::Object(fields) if !fields.is_empty() => rows.push(self.row(found)),
                _ => {}
            }
        }
        (!rows.is_empty()).then(|| Reading::Rows(Listing { rows, ..Listing::default() }))
    }
}

/// "None", unless something else in the body says that the search failed.
pub fn nothing(exchange: &Exchange<'_>, body: &Value) -> Result<Reading, Failure> {
    let error = ServiceError::of(body);
    if reports_error(body) || error.has_failure_wording(exchange) {
        return Err(error.failure(exchange, &[]));
    }
    Ok(Reading::Nothing)
}

/// An error beside rows, which may then be only some of what there is.
fn admitted_error(body: &Value) -> Option<String> {
    if !reports_error(body) {
        return None;
    }
    let detail = ServiceError::of(body).message.map(|message| format!(": {message}")).unwrap_or_default();
    Some(format!("it reports an error beside its results{detail}"))
}

/// For a service that counts its matches at `pointer`: an empty list is no "none" if that count is above 0.
pub fn with_total(reading: Reading, body: &Value, pointer: &str) -> Result<Reading, Failure> {
    match (&reading, body.pointer(pointer).and_then(Value::as_u64)) {
        (Reading::Nothing, Some(total @ 1..)) => {
            Err(Failure::bad_response(format!("it counts {total} matches, but lists none")))
        }
        _ => Ok(reading),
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
        (Reading::Rows(listing), Some(gap)) => Ok(Reading::Rows(Listing { incomplete: Some(gap), ..listing })),
        (Reading::Nothing | Reading::PerhapsNothing, Some(gap)) => {
            Err(Failure::new(Outcome::RemoteError, format!("it has no results, but {}", excerpt(&gap, 300))))
        }
        (reading, _) => Ok(reading),
    }
}

/// Several excerpts make one text.
pub fn text(value: &Value) -> Option<String> {
    let text = match value {
        Value::Array(parts) => parts.iter().filter_map(Value::as_str).collect::<Vec<_>>().join("\n… "),
        Value::Bool(_) => return None,
        other => scalar(other)?,
    };
    (!text.trim().is_empty()).then_some(text)
}

/// The body, if neither its status, a code nor an error field says that the request failed.
pub fn accepted(exchange: &Exchange<'_>, meanings: Meanings<'_>) -> Result<Value, Failure> {
    unless_refused(exchange, exchange.json()?, meanings)
}

/// As [`accepted`], for JSON that is framed inside the body.
pub fn unless_refused(exchange: &Exchange<'_>, body: Value, meanings: Meanings<'_>) -> Result<Value, Failure> {
    if !exchange.reply.is_success() || reports_error(&body) || has_error_code(&body) {
        return Err(ServiceError::of(&body).failure(exchange, meanings));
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
        Some(code) => Err(ServiceError { code: Some(code), ..ServiceError::of(body) }.failure(exchange, meanings)),
        None => Err(missing(exchange, body, &format!("code at {pointer:?}"))),
    }
}

/// A reply without what every answer has. If it brings a code or a message instead, that is the better account.
pub fn missing(exchange: &Exchange<'_>, body: &Value, what: &str) -> Failure {
    let failure = ServiceError::of(body).failure(exchange, &[]);
    if has_error_code(body) || reports_error(body) || failure.outcome != Outcome::RemoteError {
        return failure;
    }
    Failure::bad_response(format!("the reply has no {what}"))
}

/// Only for services whose codes we know. The user's own may say "fine" with any code.
fn has_error_code(body: &Value) -> bool {
    ServiceError::of(body).code.is_some_and(|code| !is_success_code(&code))
}

fn is_success_code(code: &str) -> bool {
    let is_zero = code.bytes().all(|byte| byte == b'0');
    is_zero || ["200", "ok", "success", "none"].iter().any(|fine| code.eq_ignore_ascii_case(fine))
}

/// The signs of an error that mean the same in any API.
pub fn reports_error(body: &Value) -> bool {
    let is_set = |name: &&str| match &body[*name] {
        Value::Null => false,
        Value::Bool(flag) => *flag,
        Value::Array(items) => !items.is_empty(),
        Value::Object(fields) => !fields.is_empty(),
        other => scalar(other).is_some_and(|code| !is_success_code(&code)),
    };
    let is_bad_status = |name: &&str| {
        let status = scalar(&body[*name]).unwrap_or_default().to_ascii_lowercase();
        matches!(status.parse(), Ok(400..600)) || status == "error" || status.starts_with("fail")
    };
    ["error", "errors", "error_code", "errorCode", "errcode", "errno", "timed_out"].iter().any(is_set)
        || ["error_message", "errorMessage"].iter().any(is_set)
        || ["code", "status", "statusCode", "status_code"].iter().any(is_bad_status)
        || body["detail"]["error"].is_string()
        || body["success"] == false
        || body["ok"] == false
}
