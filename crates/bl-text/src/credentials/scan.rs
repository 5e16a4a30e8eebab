//! Finds the credentials in a text or an address.

use std::ops::Range;

use percent_encoding::percent_decode_str;
use url::{Position, Url, form_urlencoded};

use super::forms::{self, PRIVATE_KEY, is_in_token};
use super::looks::{has_both_cases, has_letters_and_digits, is_random, is_real_password};
use super::secrecy::{Secrecy, secrecy};

pub const MASK: &str = "REDACTED";

/// No name, user or password is longer. The bound keeps a scan linear.
const MOST_BYTES: usize = 512;

#[derive(Debug)]
pub struct Credential {
    /// In words, such as "a private key".
    pub kind: String,
    pub place: Range<usize>,
}

/// Those that are certain, in order. Placeholders, hashes and talk of credentials are none.
pub fn find(text: &str) -> Vec<Credential> {
    let mut found: Vec<Credential> = Vec::new();
    for (at, c) in text.char_indices() {
        if found.last().is_some_and(|last| at < last.place.end) {
            continue;
        }
        let credential = match c {
            ':' => after_colon(text, at).or_else(|| named(text, at, c)),
            '=' | '：' => named(text, at, c),
            ' ' => after_word(text, at),
            _ if starts_word(text, at) => by_form(text, at),
            _ => None,
        };
        found.extend(credential);
    }
    found
}

pub fn masked(text: &str) -> String {
    let mut masked = String::new();
    let mut copied = 0;
    for credential in find(text) {
        masked.extend([&text[copied..credential.place.start], MASK]);
        copied = credential.place.end;
    }
    masked + &text[copied..]
}

/// Whether it may hold one, as a signed link does. Its page is then for its holder alone.
pub fn is_in_address(url: &Url) -> bool {
    let has_user = !url.username().is_empty() || url.password().is_some();
    let is_secret = |(name, value): &(String, String)| is_or_holds_one(name, value);
    has_user || parameters(url).iter().any(is_secret) || !find(&decoded(url.as_str())).is_empty()
}

/// For logs and recordings.
pub fn masked_address(address: &str) -> String {
    let mut shown = String::new();
    for piece in address.split_inclusive(['?', '&', ';', '#']) {
        let pair = piece.trim_end_matches(['?', '&', ';', '#']);
        match pair.split_once('=') {
            Some((name, value)) if is_or_holds_one(&decoded(name), &decoded(value)) => {
                shown.extend([name, "=", MASK, &piece[pair.len()..]]);
            }
            _ => shown.push_str(piece),
        }
    }
    masked(&shown)
}

/// The value may itself be an address, such as the one to go on to.
fn is_or_holds_one(name: &str, value: &str) -> bool {
    let (_, inner) = value.split_once('?').unwrap_or_default();
    let is_secret = |name: &str, value: &str| secrecy(name, value) >= Secrecy::Doubtful;
    is_secret(name, value) || form_urlencoded::parse(inner.as_bytes()).any(|(name, value)| is_secret(&name, &value))
}

/// Each name and value in its path, query and fragment.
pub fn parameters(url: &Url) -> Vec<(String, String)> {
    let mut found = Vec::new();
    for part in url[Position::BeforePath..].split(['?', ';', '#']) {
        found.extend(form_urlencoded::parse(part.as_bytes()).into_owned());
    }
    found
}

fn decoded(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().into_owned()
}

/// An escape such as `%20` or `\n` ends a word too.
fn starts_word(text: &str, at: usize) -> bool {
    match text.as_bytes()[..at] {
        [.., b'%', _, _] | [.., b'\\', _] => true,
        [.., last] => !last.is_ascii_alphanumeric(),
        [] => true,
    }
}

fn by_form(text: &str, at: usize) -> Option<Credential> {
    if let Some(place) = pem_body(text, at) {
        return Some(Credential { kind: PRIVATE_KEY.into(), place });
    }
    let (kind, length) = forms::at_start(&text[at..])?;
    let end = if kind == PRIVATE_KEY { end_of_key(text, at) } else { at + length };
    Some(Credential { kind, place: at..end })
}

/// What follows the header of a private key's file, if any of the key does.
fn pem_body(text: &str, at: usize) -> Option<Range<usize>> {
    let label = ahead(text, at).strip_prefix("BEGIN ")?.split('-').next()?;
    if !label.contains("PRIVATE KEY") {
        return None;
    }
    let after = text[at + "BEGIN ".len() + label.len()..].trim_start_matches(['-', ' ']);
    let start = text.len() - after.len();
    let mut words = ahead(text, start).split("-----").next()?.split(|c| !is_in_token(c));
    words
        .any(|word| word.len() >= 32 && has_both_cases(word) && is_random(word, 20))
        .then(|| start..end_of_key(text, start))
}

/// A key's lines are words here, and its last may be short, so all up to its footer goes.
fn end_of_key(text: &str, start: usize) -> usize {
    let body = text[start..].split("-----").next().unwrap_or_default();
    start + body.trim_end().len()
}

/// `user:password@host`, with or without a scheme before it, or a bot's `id:token`.
fn after_colon(text: &str, colon: usize) -> Option<Credential> {
    let start = colon + 1;
    let word = ahead(text, start).split(|c: char| c.is_whitespace() || "\"`，。".contains(c)).next()?;
    let before = behind(text, colon).rsplit(|c: char| c.is_whitespace() || "\"'`=".contains(c)).next()?;
    let found =
        |kind: &str, start: usize, length: usize| Some(Credential { kind: kind.into(), place: start..start + length });

    if let Some(rest) = word.strip_prefix("//") {
        let (user, _) = rest.split('/').next()?.split_once('@')?;
        let user = user.strip_suffix(":x-oauth-basic").unwrap_or(user).trim_end_matches(':');
        let is_a_token = !user.contains(':') && is_random(user, 20);
        return if is_a_token { found("an address with a token", start + 2, user.len()) } else { None };
    }
    let token = word.split(|c: char| !is_in_token(c) || c == '/').next()?;
    let ends_in_id = before.bytes().rev().take_while(u8::is_ascii_digit).count() >= 8;
    if ends_in_id && token.starts_with("AA") && is_random(token, 24) {
        return found("a token of Telegram", start, token.len());
    }

    let password = password_in(word)?;
    let is_a_password = match before.split_once("://") {
        Some((_, user)) => !user.contains(['/', '?', '#', ':', '[']) && user != password,
        // With no scheme it may be `from:me@a.example` or `image:tag@digest`.
        None => {
            password.len() >= 8
                && has_both_cases(password)
                && has_letters_and_digits(password)
                && !is_mail_field(before)
        }
    };
    if is_a_password && is_real_password(password) {
        return found("an address with a password", start, password.len());
    }
    None
}

/// What stands before the host. People leave `@`, `/` and `#` in a password unescaped.
fn password_in(word: &str) -> Option<&str> {
    let after_digits = word.trim_start_matches(|c: char| c.is_ascii_digit());
    let is_a_port = word.len() - after_digits.len() >= 2 && after_digits.starts_with(['/', '?', '#', ',']);
    if is_a_port {
        return None;
    }
    let first = word.find('@')?;
    let end_of_host = word[first..].find(['/', '?']).map_or(word.len(), |length| first + length);
    word[..end_of_host].rsplit_once('@').map(|(password, _)| password)
}

fn is_mail_field(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    ["mail", "mailto", "from", "to", "cc", "contact", "author", "user"].contains(&name.as_str())
        || name.ends_with("mail")
}

/// `NAME=value` or `"name": "value"`.
fn named(text: &str, at: usize, sign: char) -> Option<Credential> {
    let before = behind(text, at).trim_end_matches([' ', '"', '\'', '\\', ']']);
    let mut words = before.rsplit(|c: char| !c.is_alphanumeric() && !"-_.".contains(c));
    let last = words.next()?;
    let name = match words.next() {
        Some(first) if first.eq_ignore_ascii_case("api") => format!("{first}-{last}"),
        _ => last.to_owned(),
    };
    value_after(text, at + sign.len_utf8(), &name)
}

/// `Bearer value` or `--api-key value`.
fn after_word(text: &str, at: usize) -> Option<Credential> {
    let word = behind(text, at).rsplit([' ', '"', '\'', ':']).next()?;
    if word.eq_ignore_ascii_case("bearer") || word.starts_with("--") {
        return value_after(text, at, word);
    }
    None
}

fn value_after(text: &str, at: usize, name: &str) -> Option<Credential> {
    let mut rest = ahead(text, at).trim_start_matches([' ', '"', '\'', '`', '\\', '=', '>']);
    if name.eq_ignore_ascii_case("authorization") {
        rest = rest.split_once(' ').filter(|(scheme, _)| scheme.len() <= 10).map_or(rest, |(_, token)| token);
    }
    let start = at + ahead(text, at).len() - rest.len();
    let ends_value = |c: char| !c.is_ascii_graphic() || "\"'`&;,<>\\".contains(c);
    let value = rest.split(ends_value).next()?.trim_end_matches(['.', ')', '}']);
    // One with a form of its own is found where it begins, and named better there.
    if value.contains("://") || forms::at_start(value).is_some() || secrecy(name, value) < Secrecy::Certain {
        return None;
    }
    let length = if value.len() == rest.len() { text[start..].split(ends_value).next()?.len() } else { value.len() };
    Some(Credential { kind: "a key or password, after its name".into(), place: start..start + length })
}

fn ahead(text: &str, at: usize) -> &str {
    &text[at..text.floor_char_boundary(at + MOST_BYTES)]
}

fn behind(text: &str, at: usize) -> &str {
    &text[text.ceil_char_boundary(at.saturating_sub(MOST_BYTES))..at]
}
