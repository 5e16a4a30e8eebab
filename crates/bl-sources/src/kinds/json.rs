//! The user's own JSON API, read by JSON pointers.

use bl_parser::exchange::Exchange;
use bl_parser::reading::Reading;
use bl_parser::service_error::{ServiceError, scalar};
use bl_request::builder::RequestBuilder;
use bl_request::config::{OneOrMany, SourceTable};
use bl_request::kind::KindInfo;
use bl_text::plain;
use bl_text::secret::Redactor;
use bl_wire::{Error, Failure, HttpRequest};
use serde_json::Value;

use crate::kind::Kind;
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
}

impl Json {
    pub fn configure(table: &mut SourceTable, redactor: &mut Redactor) -> Result<Self, Error> {
        let ok = table.take::<Value>("ok")?.unwrap_or(0.into());
        Ok(Self {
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
        let at = |pointer: &str| body.pointer(pointer).and_then(scalar);
        let code = at(&self.code);
        let refusing_code = code.clone().filter(|code| *code != self.ok);
        if refusing_code.is_some() || !exchange.reply.is_success() {
            let message = at(&self.message).or(ServiceError::of(&body).message);
            return Err(ServiceError { code: refusing_code, message }.failure(exchange, &[]));
        }
        if code.is_none() && !self.code.is_empty() {
            let what = format!("code at {:?} (set code = \"\" if it has none)", self.code);
            return Err(api::missing(exchange, &body, &what));
        }
        // The user has said that this code means success, whatever it would mean elsewhere.
        if !self.code.is_empty()
            && let Some(code) = body.pointer_mut(&self.code)
        {
            code.take();
        }
        let fields = Fields::new().link(&self.link).title(&self.title).snippet(&self.snippet).date(&self.date);
        fields.plain(plain::from_markup).read(exchange, &body, &self.items)
    }
}
