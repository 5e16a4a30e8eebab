//! Credentials that only their name gives away, as in `api_key=…` or "my password is …".

use super::forms;
use super::found::{Credential, ahead, behind};
use super::looks::{is_jumbled, is_random};
use super::secrecy::{Secrecy, secrecy};

const KIND: &str = "a key or password, after its name";
/// These and the word after them are one name.
const FIRST_WORDS: [&str; 8] = ["api", "access", "secret", "private", "public", "host", "gpg", "cache"];

/// `sign` at `at` stands between a name and its value: `=`, a colon, a tag's end, or a word for "is".
pub fn after_sign(text: &str, at: usize, sign: &str) -> Option<Credential> {
    let before = behind(text, at).trim_end_matches([' ', '"', '\'', '\\', ']']);
    let mut words = before.rsplit(|c: char| !c.is_alphanumeric() && !"-_.".contains(c));
    let last = words.next()?;
    let is_a_parameter = before[..before.len() - last.len()].ends_with(['?', '&']);
    let name = match words.next() {
        _ if is_a_parameter && matches!(last, "key" | "appid") => "api-key".to_owned(),
        // The private part of a JSON Web Key.
        _ if last == "d" && before.contains("kty") => "private-key".to_owned(),
        Some(first) if FIRST_WORDS.iter().any(|word| first.eq_ignore_ascii_case(word)) => format!("{first}-{last}"),
        _ => last.to_owned(),
    };
    value_after(text, at + sign.len(), &name, sign == "=")
}

/// `Bearer value`, `--api-key value`, `api_key value`, or a client's `-pvalue`.
pub fn after_space(text: &str, at: usize) -> Option<Credential> {
    if ahead(text, at).starts_with(" is ") {
        return after_sign(text, at, " is ");
    }
    if let Some(password) = ahead(text, at).strip_prefix(" -p").and_then(|rest| rest.split(' ').next())
        && is_jumbled(password)
    {
        return Some(Credential::new(KIND, at + " -p".len(), password.len()));
    }
    let word = behind(text, at).rsplit([' ', '"', '\'', ':']).next()?;
    let is_a_flag = word.starts_with("--");
    if is_a_flag || word.contains('_') || word.eq_ignore_ascii_case("bearer") {
        return value_after(text, at, word, is_a_flag);
    }
    None
}

/// Unless it `is_assigned` or quoted, what follows may be prose, as in "forgot password: Windows11".
fn value_after(text: &str, at: usize, name: &str, is_assigned: bool) -> Option<Credential> {
    let all = ahead(text, at);
    let mut rest = all.trim_start_matches([' ', '"', '\'', '`', '\\', '=', '>']);
    let is_quoted = all[..all.len() - rest.len()].contains(['"', '\'']);
    if name.eq_ignore_ascii_case("authorization") {
        rest = rest.split_once(' ').filter(|(scheme, _)| scheme.len() <= 10).map_or(rest, |(_, token)| token);
    }
    let start = at + all.len() - rest.len();
    let ends_value = |c: char| !c.is_ascii_graphic() || "\"'`&;,<>\\".contains(c);
    let value = rest.split(ends_value).next()?.trim_end_matches(['.', ')', '}']);
    let may_be_prose = !is_assigned && !is_quoted && !is_jumbled(value) && !is_random(value, 24);
    // One with a form of its own is found where it begins, and named better there.
    let has_a_form = || value.contains("://") || forms::at_start(value).is_some();
    if may_be_prose || secrecy(name, value) < Secrecy::Certain || has_a_form() {
        return None;
    }
    let length = if value.len() == rest.len() { text[start..].split(ends_value).next()?.len() } else { value.len() };
    Some(Credential::new(KIND, start, length))
}
