//! Keys and passwords, and their removal from anything that we print or store.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use base64::Engine;
use base64::prelude::BASE64_STANDARD_NO_PAD;
use percent_encoding::percent_decode_str;
use serde_json::Value;
use url::Url;

pub use crate::credentials::MASK;
use crate::credentials::{Secrecy, parameters, secrecy};
use crate::escapes::Unescaped;

/// An echo may be escaped this many times over, as a URL in JSON that is inside JSON is.
const MAX_ESCAPINGS: usize = 3;

/// A shorter secret is masked only as a whole word, or it would eat parts of ordinary words.
const DISTINCTIVE_LENGTH: usize = 6;

/// A key. It has no `Display`, and its `Debug` shows nothing.
#[derive(Clone)]
pub struct Secret(String);

impl Secret {
    pub fn new(text: impl Into<String>) -> Self {
        Self(text.into())
    }

    pub fn expose(&self) -> &str {
        &self.0
    }
}

impl fmt::Debug for Secret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Secret")
    }
}

/// Masks one source's secrets, however a reply has escaped them.
#[derive(Clone, Debug, Default)]
pub struct Redactor {
    secrets: Vec<Secret>,
    /// Values that may be keys, or ordinary words such as `ENG` in `spaceKey=ENG`. Results keep them.
    doubtful: Vec<Secret>,
    /// Codes that may be keys, or ids. Results keep them too.
    opaque: Vec<Secret>,
}

impl Redactor {
    pub fn add(&mut self, secret: &str) {
        // A form writes a space as a plus sign, and a careless server reads a plus sign as a space.
        for spelling in [secret.to_owned(), secret.replace(' ', "+"), secret.replace('+', " ")] {
            if !spelling.trim().is_empty() && !self.secrets.iter().any(|known| known.0 == spelling) {
                self.secrets.push(Secret(spelling));
            }
        }
    }

    /// Learns the credentials written into an address: its password, and what may be a key in its path or query.
    pub fn add_from_url(&mut self, url: &Url) {
        let user = percent_decode_str(url.username()).decode_utf8_lossy();
        let password = percent_decode_str(url.password().unwrap_or_default()).decode_utf8_lossy();
        let credential = if password.is_empty() { &user } else { &password };
        if !credential.is_empty() {
            self.add(credential);
            // This is how it travels, in the Authorization header.
            self.add(&BASE64_STANDARD_NO_PAD.encode(format!("{user}:{password}")));
        }
        for (name, value) in parameters(url) {
            self.add_if_credential(&name, &value);
        }
        for segment in url.path().split('/').filter(|segment| !segment.contains('%')) {
            self.add_if_credential("", segment);
        }
    }

    /// Learns the credentials written into a JSON body, at any depth.
    pub fn add_from_json(&mut self, name: &str, value: &Value) {
        match value {
            Value::String(text) => self.add_if_credential(name, text),
            Value::Array(items) => {
                for item in items {
                    self.add_from_json(name, item);
                }
            }
            Value::Object(fields) => {
                for (name, value) in fields {
                    self.add_from_json(name, value);
                }
            }
            _ => {}
        }
    }

    /// Learns a literal header or parameter if it is a credential.
    pub fn add_if_credential(&mut self, name: &str, value: &str) {
        if value.is_empty() || value.contains('{') {
            return;
        }
        let value = match value.split_once(' ') {
            Some((_scheme, token)) if name.eq_ignore_ascii_case("authorization") => token,
            _ => value,
        };
        match secrecy(name, value) {
            Secrecy::Certain | Secrecy::Likely => self.add(value),
            Secrecy::Doubtful => self.doubtful.push(Secret::new(value)),
            Secrecy::Opaque => self.opaque.push(Secret::new(value)),
            Secrecy::None => {}
        }
    }

    /// Those that are surely secrets.
    pub fn secrets(&self) -> impl Iterator<Item = &str> {
        self.secrets.iter().map(Secret::expose)
    }

    /// Whether the source has nothing that is named or formed like a credential.
    pub fn is_empty(&self) -> bool {
        self.secrets.is_empty() && self.doubtful.is_empty()
    }

    /// For our own words about the source: its requests, its errors and the log.
    pub fn text(&self, text: &str) -> String {
        String::from_utf8_lossy(&mask(&self.doubtful, &self.recorded(text.as_bytes()))).into_owned()
    }

    /// For a reply that is saved, as recordings get passed around.
    pub fn recorded(&self, bytes: &[u8]) -> Vec<u8> {
        let long = self.doubtful.iter().filter(|secret| secret.0.len() >= 2 * DISTINCTIVE_LENGTH);
        let codes: Vec<_> = long.chain(&self.opaque).cloned().collect();
        mask(&codes, &self.bytes(bytes)).into_owned()
    }

    /// For what the source sent.
    pub fn bytes<'a>(&self, bytes: &'a [u8]) -> Cow<'a, [u8]> {
        mask(&self.secrets, bytes)
    }

    /// As [`Redactor::bytes`], for text.
    pub fn reply_text<'a>(&self, text: Cow<'a, str>) -> Cow<'a, str> {
        match self.bytes(text.as_bytes()) {
            Cow::Owned(masked) => String::from_utf8_lossy(&masked).into_owned().into(),
            Cow::Borrowed(_) => text,
        }
    }
}

fn mask<'a>(secrets: &[Secret], bytes: &'a [u8]) -> Cow<'a, [u8]> {
    let mut places = find(secrets, bytes, MAX_ESCAPINGS);
    if places.is_empty() {
        return Cow::Borrowed(bytes);
    }
    places.sort_by_key(|place| place.start);
    let mut masked = Vec::new();
    let mut copied = 0;
    for place in places {
        if place.start >= copied {
            masked.extend_from_slice(&bytes[copied..place.start]);
            masked.extend_from_slice(MASK.as_bytes());
        }
        copied = copied.max(place.end);
    }
    masked.extend_from_slice(&bytes[copied..]);
    Cow::Owned(masked)
}

/// Where a secret stands, as it is or under up to so many `escapings`.
fn find(secrets: &[Secret], bytes: &[u8], escapings: usize) -> Vec<Range<usize>> {
    let is_letter = |at: usize| bytes.get(at).is_some_and(u8::is_ascii_alphanumeric);
    let mut places = Vec::new();
    for Secret(secret) in secrets {
        for start in memchr::memmem::find_iter(bytes, secret) {
            let end = start + secret.len();
            let stands_alone = !is_letter(start.wrapping_sub(1)) && !is_letter(end);
            if secret.len() >= DISTINCTIVE_LENGTH || stands_alone {
                places.push(start..end);
            }
        }
    }
    if escapings > 0
        && !secrets.is_empty()
        && let Some(plain) = Unescaped::of(bytes)
    {
        for place in find(secrets, &plain.bytes, escapings - 1) {
            places.push(plain.origin_of(place));
        }
    }
    places
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_is_masked_in_every_spelling() {
        let mut redactor = Redactor::default();
        redactor.add("ab/c+d e\"f");
        let text = r#"ab/c+d e"f ab%2Fc%2Bd%20e%22f ab%2Fc%2Bd+e%22f ab\/c+d e\"f"#;
        assert_eq!(redactor.text(text), ["REDACTED"; 4].join(" "));
    }

    #[test]
    fn a_key_is_masked_under_any_mix_of_escapings() {
        const KEY: &str = "sk-a+b/c=密&0";
        let mut redactor = Redactor::default();
        redactor.add(KEY);
        let mut random = fastrand::Rng::with_seed(2);
        for _ in 0..2000 {
            let mut echo = KEY.to_owned();
            for _ in 0..random.usize(1..=MAX_ESCAPINGS) {
                let escape = |c: char| match random.u8(..8) {
                    0 => format!("\\u{:04X}", u32::from(c)),
                    1 => format!("&#{};", u32::from(c)),
                    2 => format!("&#x{:x};", u32::from(c)),
                    3 if c == '&' => "&amp;".into(),
                    3 if c == '/' || c == '\\' => format!("\\{c}"),
                    4.. if !"%&\\".contains(c) => c.to_string(),
                    _ => c.to_string().bytes().map(|byte| format!("%{byte:02x}")).collect(),
                };
                echo = echo.chars().map(escape).collect();
            }
            assert_eq!(redactor.text(&format!("a%20b {echo} c&amp;d")), "a%20b REDACTED c&amp;d", "{echo}");
        }
    }

    #[test]
    fn a_code_under_any_name_is_kept_out_of_our_words_and_recordings() {
        let mut redactor = Redactor::default();
        let url = "https://a.test/v1beta1/Zq81mK0pLw93Xr7t/search?x=9f8e7d1c5b3a2046&format=json";
        redactor.add_from_url(&url.parse().unwrap());
        assert_eq!(redactor.text(url), "https://a.test/v1beta1/REDACTED/search?x=REDACTED&format=json");
        assert_eq!(redactor.recorded(b"9f8e7d1c5b3a2046"), b"REDACTED");
        assert_eq!(redactor.bytes(url.as_bytes()), url.as_bytes());
    }

    #[test]
    fn a_doubtful_value_is_kept_out_of_our_words_but_not_out_of_results() {
        let mut redactor = Redactor::default();
        redactor.add_if_credential("token", "tide");
        assert_eq!((redactor.text("token=tide").as_str(), &*redactor.bytes(b"tide")), ("token=REDACTED", &b"tide"[..]));
        assert!(!redactor.is_empty());
    }

    #[test]
    fn a_short_key_does_not_eat_words() {
        let mut redactor = Redactor::default();
        redactor.add("test");
        assert_eq!(redactor.text("the latest key=test"), "the latest key=REDACTED");
    }

    #[test]
    fn credentials_in_an_address_are_learnt() {
        let mut redactor = Redactor::default();
        let url = "https://me:p%40ssword@a.test/?api_key=abcdefg&page=abcxyz";
        redactor.add_from_url(&url.parse().unwrap());
        assert_eq!(redactor.text(url), "https://me:REDACTED@a.test/?api_key=REDACTED&page=abcxyz");
        assert_eq!(redactor.text("p@ssword, Basic bWU6cEBzc3dvcmQ="), "REDACTED, Basic REDACTED=");
    }
}
