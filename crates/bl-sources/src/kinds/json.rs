//! The user's own JSON API, read by JSON pointers, or with none.

use bl_request::builder::RequestBuilder;
use bl_request::config::{OneOrMany, SourceTable};
use bl_request::kind::KindInfo;
use bl_text::plain;
use bl_text::secret::Redactor;
use bl_types::{Error, Failure, HttpRequest, Outcome};
use serde_json::Value;

use crate::infer;
use crate::kind::Kind;
use crate::reply::exchange::Exchange;
use crate::reply::reading::{Inference, Listing, Reading};
use crate::reply::service_error::{ServiceError, scalar};
use crate::shared::addresses::{absolute, base_of, is_relative};
use crate::shared::api::{self, Fields};
use crate::shared::template::Template;

pub struct Json {
    template: Template,
    /// Empty if the service has no code of its own.
    code: String,
    ok: String,
    message: String,
    items: String,
    link: Vec<String>,
    title: Vec<String>,
    snippet: Vec<String>,
    date: Vec<String>,
    /// The user said where the rows are or how the service says "fine", and is not second-guessed.
    is_described: bool,
}

impl Json {
    pub fn configure(table: &mut SourceTable, redactor: &mut Redactor) -> Result<Self, Error> {
        let names_code = table.own.get("code").is_some_and(|code| code.as_str() != Some(""));
        let names_rows = ["items", "link", "title", "snippet", "date"].iter().any(|key| table.own.contains_key(*key));
        let ok = table.take::<Value>("ok")?.unwrap_or(0.into());
        Ok(Self {
            is_described: names_code || names_rows,
            template: Template::configure(table, redactor)?,
            code: pointer(table, "code", "/code")?,
            ok: scalar(&ok).ok_or_else(|| Error::config("ok must be a number, a string, true or false"))?,
            message: pointer(table, "message", "/message")?,
            items: pointer(table, "items", "/items")?,
            link: pointers(table, "link", &["/url", "/link"])?,
            title: pointers(table, "title", &["/title"])?,
            snippet: pointers(table, "snippet", &["/snippet"])?,
            date: pointers(table, "date", &["/published_at"])?,
        })
    }
}

fn pointer(table: &mut SourceTable, key: &str, default: &str) -> Result<String, Error> {
    checked(key, table.take(key)?.unwrap_or_else(|| default.to_owned()))
}

fn pointers(table: &mut SourceTable, key: &str, defaults: &[&str]) -> Result<Vec<String>, Error> {
    let given = table.take::<OneOrMany>(key)?.map(Vec::from);
    let pointers = given.unwrap_or_else(|| defaults.iter().map(|&pointer| pointer.to_owned()).collect());
    pointers.into_iter().map(|pointer| checked(key, pointer)).collect()
}

fn checked(key: &str, pointer: String) -> Result<String, Error> {
    if pointer.is_empty() || pointer.starts_with('/') {
        return Ok(pointer);
    }
    Err(Error::config(format!("{key} must be a JSON pointer such as \"/data/{key}\", not {pointer:?}")))
}

impl Kind for Json {
    fn info(&self) -> &KindInfo {
        &const { KindInfo::own("json") }
    }

    fn request(&self, builder: &mut RequestBuilder<'_>) -> HttpRequest {
        self.template.request(builder)
    }

    fn read(&self, exchange: &Exchange<'_>) -> Result<Reading, Failure> {
        let mut body = exchange.json()?;
        let reading = self.read_by_pointers(exchange, &mut body);
        let reason = match &reading {
            Err(failure) if failure.outcome == Outcome::BadResponse => &failure.reason,
            Ok(Reading::Rows(listing)) if listing.rows.iter().all(|row| row.link.is_empty()) => "no row has a link",
            _ => return reading,
        };
        // With its rows in the usual place, a reply that lacks its code may be a part of an error.
        let lacks_only_code = reading.is_err() && body.pointer(&self.items).is_some_and(Value::is_array);
        match infer::json::find(exchange, &body) {
            Some(found) if !self.is_described && !lacks_only_code => {
                let inference = Some(Inference::AsConfigured);
                Ok(Reading::Rows(Listing { rows: found.rows, inference, ..Listing::default() }))
            }
            Some(found) if !lacks_only_code => {
                Err(Failure::bad_response(format!("{reason}; bl sees results with {}", found.settings)))
            }
            _ => reading,
        }
    }
}

impl Json {
    fn read_by_pointers(&self, exchange: &Exchange<'_>, body: &mut Value) -> Result<Reading, Failure> {
        let at = |pointer: &str| body.pointer(pointer).and_then(scalar);
        let code = at(&self.code);
        let refusing_code = code.clone().filter(|code| *code != self.ok);
        if refusing_code.is_some() || !exchange.reply.is_success() {
            let message = at(&self.message).or(ServiceError::of(body).message);
            return Err(ServiceError { code: refusing_code, message }.failure(exchange, &[]));
        }
        if code.is_none() && !self.code.is_empty() {
            let what = format!("code at {:?} (set code = \"\" if it has none)", self.code);
            return Err(api::missing(exchange, body, &what));
        }
        // The user has said that this code means success, whatever it would mean elsewhere.
        if !self.code.is_empty()
            && let Some(code) = body.pointer_mut(&self.code)
        {
            code.take();
        }
        let fields = Fields::new().link(&self.link).title(&self.title).snippet(&self.snippet).date(&self.date);
        let mut reading = fields.plain(plain::from_markup).read(exchange, body, &self.items)?;
        if let Reading::Rows(listing) = &mut reading {
            for row in listing.rows.iter_mut().filter(|row| is_relative(&row.link)) {
                row.link = absolute(&base_of(exchange), &row.link).unwrap_or_default();
            }
        }
        Ok(reading)
    }
}
