//! Reading a reply as JSON, and naming a reply that is not what its source should send.

use bl_text::{challenge, plain};
use bl_types::Failure;
use serde_json::Value;

use crate::reply::exchange::Exchange;
use crate::reply::service_error::ServiceError;

/// A JSON tree takes up to hundreds of bytes a value, so a small body could otherwise fill memory.
const MAX_JSON_VALUES: usize = 100_000;

/// An error page with more text than this is summed up by its title.
const SHORT_PAGE_CHARS: usize = 300;
/// Longer JSON is data, and no error.
const SHORT_ERROR_BYTES: usize = 4096;

impl Exchange<'_> {
    /// The body as JSON, under any status.
    pub fn json(&self) -> Result<Value, Failure> {
        self.json_in(self.text())
    }

    /// JSON that is framed inside the body.
    pub fn json_in(&self, text: &str) -> Result<Value, Failure> {
        if count_json_values(text) > MAX_JSON_VALUES {
            return Err(self.unexpected(&format!("the reply holds more than {MAX_JSON_VALUES} JSON values")));
        }
        bl_text::json::parse(text).map_err(|error| self.unexpected(&format!("the reply is not valid JSON ({error})")))
    }

    /// Names a reply that is not what the source sends with results: a challenge, else an HTTP error, else
    /// `bad_response` for the reason given.
    pub fn unexpected(&self, reason: &str) -> Failure {
        // Words in a broken piece of data are results' words, not the server's.
        let is_data =
            ["{", "[", "event:", "data:", "<rss"].iter().any(|start| self.text().trim_start().starts_with(start));
        let page = if is_data { None } else { self.page().ok() };
        if let Some(failure) = challenge::detect(self.reply, &self.request.query, page) {
            return failure;
        }
        if self.reply.is_success() {
            return Failure::bad_response(if self.text().trim().is_empty() { "the reply is empty" } else { reason });
        }
        // A source of pages or feeds may state its limit in JSON.
        if self.is_keyless()
            && self.text().len() <= SHORT_ERROR_BYTES
            && let Ok(body) = bl_text::json::parse(self.text())
        {
            return ServiceError::of(&body).failure(self, &[]);
        }
        let message = page.map(|page| if page.text_chars() <= SHORT_PAGE_CHARS { page.text() } else { page.title() });
        ServiceError { code: None, message: message.map(|message| plain::one_line(&message)) }.failure(self, &[])
    }
}

fn count_json_values(text: &str) -> usize {
    let mut count = 0;
    let mut in_string = false;
    let mut escaped = false;
    for byte in text.bytes() {
        match byte {
            _ if escaped => escaped = false,
            b'\\' => escaped = true,
            b'"' => in_string = !in_string,
            b',' | b'[' | b'{' if !in_string => count += 1,
            _ => {}
        }
    }
    count
}
