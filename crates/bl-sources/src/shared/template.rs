//! The request of a user's own source: `url`, `headers` and `body`, with `{query}`, `{count}` and `{key}` filled in.

use std::collections::BTreeMap;

use bl_request::builder::RequestBuilder;
use bl_request::config::SourceTable;
use bl_request::http::RequestExt;
use bl_text::links::percent_encode;
use bl_text::secret::Redactor;
use bl_types::{Error, HttpRequest};
use serde_json::Value;
use url::Url;

const PLACEHOLDERS: [&str; 3] = ["query", "count", "key"];

pub struct Template {
    /// The scheme, host and port, in which nothing is filled.
    origin: Url,
    path: String,
    query: Option<String>,
    headers: BTreeMap<String, String>,
    body: Option<Value>,
}

impl Template {
    pub fn configure(table: &mut SourceTable, redactor: &mut Redactor) -> Result<Self, Error> {
        let address = table.require("url")?;
        let origin = parse_address(&address)?;
        let template = Self {
            path: origin.path().replace("%7B", "{").replace("%7D", "}"),
            query: origin.query().map(str::to_owned),
            headers: table.take("headers")?.unwrap_or_default(),
            body: table.take("body")?,
            origin,
        };
        template.check_headers()?;
        check_placeholder_names(&address)?;
        template.check_query_and_key(&address, table.key_env.is_some() || table.key.is_some())?;
        redactor.add_from_url(&template.origin);
        for (name, value) in &template.headers {
            redactor.add_if_credential(name, value);
        }
        if let Some(body) = &template.body {
            redactor.add_from_json("", body);
        }
        Ok(template)
    }

    fn check_headers(&self) -> Result<(), Error> {
        for (name, value) in &self.headers {
            let is_token =
                !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte));
            if !is_token || value.contains(char::is_control) {
                return Err(Error::config(format!("headers: {name:?} is not a header that can be sent")));
            }
        }
        Ok(())
    }

    fn check_query_and_key(&self, address: &str, has_key: bool) -> Result<(), Error> {
        let body = self.body.as_ref().map(Value::to_string).unwrap_or_default();
        let mut text = format!("{address} {body}");
        if !text.contains("{query}") {
            return Err(Error::config("url or body must hold {query}"));
        }
        for value in self.headers.values() {
            text.push_str(value);
        }
        match (text.contains("{key}"), has_key) {
            (true, false) => Err(Error::config("{key} needs key, or key_env, the variable that holds the key")),
            (false, true) => Err(Error::config("key or key_env is set, but url, headers and body hold no {key}")),
            _ => Ok(()),
        }
    }

    pub fn request(&self, builder: &RequestBuilder<'_>) -> HttpRequest {
        let values =
            [builder.query().to_owned(), builder.count().to_string(), builder.key().unwrap_or_default().to_owned()];
        let encoded = values.each_ref().map(|value| percent_encode(value));
        let mut url = self.origin.clone();
        url.set_path(&fill(&self.path, &encoded));
        url.set_query(self.query.as_ref().map(|query| fill(query, &encoded)).as_deref());
        let mut request = builder.request_for(url);
        if let Some(body) = &self.body {
            request = request.json(fill_json(body, &values, builder.count()));
        }
        for (name, value) in &self.headers {
            request = request.header(name, fill(value, &values));
        }
        request
    }
}

fn parse_address(address: &str) -> Result<Url, Error> {
    if let Ok(url) = Url::parse(address)
        && matches!(url.scheme(), "http" | "https")
        && url.fragment().is_none()
        && !url.authority().replace("%7B", "{").contains('{')
    {
        return Ok(url);
    }
    Err(Error::config("url must be an http or https address, with no '#' and no placeholder before its path"))
}

fn check_placeholder_names(address: &str) -> Result<(), Error> {
    for after_brace in address.split('{').skip(1) {
        let Some((name, _)) = after_brace.split_once('}') else { continue };
        let is_a_name = name.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b'_');
        if is_a_name && !PLACEHOLDERS.contains(&name) {
            let message =
                format!("url: there is no placeholder {{{name}}}; there are {{query}}, {{count}} and {{key}}");
            return Err(Error::config(message));
        }
    }
    Ok(())
}

/// One pass, so that a query which holds `{key}` is not given the key.
fn fill(template: &str, values: &[String; 3]) -> String {
    let mut parts = template.split('{');
    let mut filled = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        if let Some((name, rest)) = part.split_once('}')
            && let Some(index) = PLACEHOLDERS.iter().position(|known| *known == name)
        {
            filled.push_str(&values[index]);
            filled.push_str(rest);
        } else {
            filled.push('{');
            filled.push_str(part);
        }
    }
    filled
}

fn fill_json(template: &Value, values: &[String; 3], count: usize) -> Value {
    match template {
        Value::String(text) if text == "{count}" => count.into(),
        Value::String(text) => fill(text, values).into(),
        Value::Array(items) => items.iter().map(|item| fill_json(item, values, count)).collect(),
        Value::Object(fields) => {
            fields.iter().map(|(name, value)| (name.clone(), fill_json(value, values, count))).collect()
        }
        other => other.clone(),
    }
}
