//! The ways in which sources put their arguments into a request.

use bl_types::HttpRequest;
use serde_json::Value;
use url::form_urlencoded;

/// What is `None` or null is left out.
pub trait RequestExt: Sized {
    fn param(self, name: &str, value: impl ToString) -> Self;
    fn form(self, fields: &[(&str, Option<&str>)]) -> Self;
    fn json(self, body: Value) -> Self;
    fn bearer(self, key: Option<&str>) -> Self;

    fn optional_param(self, name: &str, value: Option<impl ToString>) -> Self {
        match value {
            Some(value) => self.param(name, value),
            None => self,
        }
    }
}

impl RequestExt for HttpRequest {
    fn param(mut self, name: &str, value: impl ToString) -> Self {
        self.url.query_pairs_mut().append_pair(name, &value.to_string());
        self
    }

    fn form(self, fields: &[(&str, Option<&str>)]) -> Self {
        let fields = fields.iter().filter_map(|(name, value)| Some((name, (*value)?)));
        let body = form_urlencoded::Serializer::new(String::new()).extend_pairs(fields).finish();
        Self { body: Some(body), ..self.header("Content-Type", "application/x-www-form-urlencoded") }
    }

    fn json(self, mut body: Value) -> Self {
        remove_nulls(&mut body);
        Self { body: Some(body.to_string()), ..self.header("Content-Type", "application/json") }
    }

    fn bearer(self, key: Option<&str>) -> Self {
        match key {
            Some(key) => self.header("Authorization", format!("Bearer {key}")),
            None => self,
        }
    }
}

fn remove_nulls(value: &mut Value) {
    if let Value::Object(fields) = value {
        fields.retain(|_, value| !value.is_null());
        for value in fields.values_mut() {
            remove_nulls(value);
        }
    }
}
