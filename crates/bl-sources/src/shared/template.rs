//! The request of a user's own source: `url`, `headers` and `body`, with `{query}`, `{count}` and `{key}` filled in.

use std::collections::BTreeMap;

use bl_request::builder::RequestBuilder;
use bl_request::config::SourceTable;
use bl_request::http::RequestExt;
use bl_text::links::percent_encode;
use bl_text::secret::Redactor;
use bl_wire::{Error, HttpRequest};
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
        let is_web = |url: &Url| matches!(url.scheme(), "http" | "https") && url.fragment().is_none();
        let origin =
            Url::parse(&address).ok().filter(|url| is_web(url) && !url.authority().replace("%7B", "{").contains('{'));
        let origin = origin.ok_or_else(|| {
            Error::config("url must be an http or https address, with no '#' and no placeholder before its path")
        })?;
        let template = Self {
            path: origin.path().replace("%7B", "{").replace("%7D", "}"),
            query: origin.query().map(str::to_owned),
            headers: table.take("headers")?.unwrap_or_default(),
            body: table.take("body")?,
            origin,
        };
        template.check(&address, table.key_env.is_some())?;
        redactor.add_from_url(&template.origin);
        template.headers.iter().for_each(|(name, value)| redactor.add_if_credential(name, value));
        if let Some(body) = &template.body {
            redactor.add_from_json("", body);
        }
        Ok(template)
    }

    fn check(&self, address: &str, has_key_env: bool) -> Result<(), Error> {
        let is_token = |name: &str| {
            !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte))
        };
        if let Some((name, _)) =
            self.headers.iter().find(|(name, value)| !is_token(name) || value.contains(char::is_control))
        {
            return Err(Error::config(format!("headers: {name:?} is not a header that can be sent")));
        }
        let body = self.body.as_ref().map(Value::to_string).unwrap_or_default();
        let carries_query = format!("{address} {body}");
        let everything = self.headers.values().fold(carries_query.clone(), |all, value| all + value);
        let mut names = address.split('{').skip(1).filter_map(|after| Some(after.split_once('}')?.0));
        let is_unknown = |name: &&str| {
            name.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b'_') && !PLACEHOLDERS.contains(name)
        };
        let problem = match names.find(is_unknown) {
            Some(name) => {
                format!("url: there is no placeholder {{{name}}}; there are {{query}}, {{count}} and {{key}}")
            }
            None if !carries_query.contains("{query}") => "url or body must hold {query}".into(),
            None if everything.contains("{key}") && !has_key_env => {
                "{key} needs key_env, the variable that holds the key".into()
            }
            None if !everything.contains("{key}") && has_key_env => {
                "key_env is set, but url, headers and body hold no {key}".into()
            }
            None => return Ok(()),
        };
        Err(Error::config(problem))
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
        self.headers.iter().fold(request, |request, (name, value)| request.header(name, fill(value, &values)))
    }
}

/// One pass, so that a query which holds `{key}` is not given the key.
fn fill(template: &str, values: &[String; 3]) -> String {
    let mut parts = template.split('{');
    let mut filled = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let known = part
            .split_once('}')
            .and_then(|(name, rest)| Some((PLACEHOLDERS.iter().position(|known| *known == name)?, rest)));
        filled.extend(known.map_or(["{", part], |(index, rest)| [&values[index], rest]));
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
