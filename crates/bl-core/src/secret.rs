//! Keys and passwords, and their removal from anything that we print or store.

use std::borrow::Cow;
use std::fmt;

use percent_encoding::percent_decode_str;
use url::Url;

use crate::request::percent_encode;

const MASK: &[u8] = b"REDACTED";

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

/// Masks one source's secrets, in the spellings that a URL or JSON gives them too.
#[derive(Clone, Debug, Default)]
pub struct Redactor {
    spellings: Vec<Secret>,
}

impl Redactor {
    pub fn add(&mut self, secret: &str) {
        let quoted = serde_json::Value::from(secret).to_string();
        let in_json = &quoted[1..quoted.len() - 1];
        let in_form = url::form_urlencoded::byte_serialize(secret.as_bytes()).collect();
        for spelling in [secret.into(), percent_encode(secret), in_form, in_json.into(), in_json.replace('/', "\\/")] {
            if !spelling.is_empty() && !self.spellings.iter().any(|known| known.0 == spelling) {
                self.spellings.push(Secret(spelling));
            }
        }
    }

    /// Learns the credentials written into an address: its password, and parameters named like a key.
    pub fn add_from_url(&mut self, url: &Url) {
        let credential = url.password().unwrap_or(url.username());
        self.add(credential);
        self.add(&percent_decode_str(credential).decode_utf8_lossy());
        url.query_pairs().for_each(|(name, value)| self.add_if_credential(&name, &value));
    }

    /// Learns a literal header or parameter whose name says that it is a credential.
    pub fn add_if_credential(&mut self, name: &str, value: &str) {
        let name = name.to_ascii_lowercase();
        let endings = ["authorization", "cookie", "key", "password", "secret", "token"];
        if endings.iter().any(|ending| name.ends_with(ending)) && !value.contains('{') {
            self.add(value.strip_prefix("Bearer ").unwrap_or(value));
        }
    }

    pub fn is_empty(&self) -> bool {
        self.spellings.is_empty()
    }

    pub fn bytes<'a>(&self, bytes: &'a [u8]) -> Cow<'a, [u8]> {
        self.spellings.iter().fold(Cow::Borrowed(bytes), |bytes, secret| match mask(&bytes, secret.0.as_bytes()) {
            Some(masked) => Cow::Owned(masked),
            None => bytes,
        })
    }

    pub fn text(&self, text: &str) -> String {
        String::from_utf8_lossy(&self.bytes(text.as_bytes())).into_owned()
    }
}

fn mask(bytes: &[u8], secret: &[u8]) -> Option<Vec<u8>> {
    let is_letter = |at: usize| bytes.get(at).is_some_and(u8::is_ascii_alphanumeric);
    let stands_alone = |at: usize| !is_letter(at.wrapping_sub(1)) && !is_letter(at + secret.len());
    let (mut masked, mut copied) = (Vec::new(), 0);
    for at in memchr::memmem::find_iter(bytes, secret) {
        if secret.len() >= DISTINCTIVE_LENGTH || stands_alone(at) {
            masked.extend_from_slice(&bytes[copied..at]);
            masked.extend_from_slice(MASK);
            copied = at + secret.len();
        }
    }
    (copied > 0).then(|| {
        masked.extend_from_slice(&bytes[copied..]);
        masked
    })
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
        assert_eq!(redactor.text("p@ssword"), "REDACTED");
    }
}
