//! Credentials that stand in an address: `user:password@host`, a token for a user, and a webhook's code.

use super::forms::is_in_token;
use super::found::{Credential, ahead, behind};
use super::looks::{has_both_cases, has_letters_and_digits, is_random};
use super::passwords::is_real_password;

const WITH_PASSWORD: &str = "an address with a password";

pub fn after_colon(text: &str, colon: usize) -> Option<Credential> {
    let start = colon + 1;
    let word = ahead(text, start).split(|c: char| c.is_whitespace() || "\"`，。".contains(c)).next()?;
    if let Some(address) = word.strip_prefix("//") {
        return token_as_user(address, start + 2).or_else(|| webhook(address, start + 2));
    }
    let mut words_before = behind(text, colon).rsplit([' ', '\n', '"', '\'', '`', '=']);
    let before = words_before.next()?;

    let token = word.split(|c: char| !is_in_token(c) || c == '/').next()?;
    let follows_an_id = before.bytes().rev().take_while(u8::is_ascii_digit).count() >= 8;
    if follows_an_id && token.starts_with("AA") && is_random(token, 24) {
        return Some(Credential::new("a token of Telegram", start, token.len()));
    }
    if before.ends_with("oracle:thin") {
        let (user, password) = word.split_once('@')?.0.split_once('/')?;
        return is_real_password(password)
            .then(|| Credential::new(WITH_PASSWORD, start + user.len() + 1, password.len()));
    }
    let flag = words_before.find(|word| !word.is_empty());
    let password = match flag {
        Some("-u" | "--user" | "--proxy-user") if word.len() >= 6 && !word.contains('/') => word.trim_end_matches('\''),
        _ => password_before_host(before, word)?,
    };
    let is_the_user = before.rsplit('/').next() == Some(password);
    (is_real_password(password) && !is_the_user).then(|| Credential::new(WITH_PASSWORD, start, password.len()))
}

fn token_as_user(address: &str, start: usize) -> Option<Credential> {
    let (user, _) = address.split('/').next()?.split_once('@')?;
    let user = user.strip_suffix(":x-oauth-basic").unwrap_or(user).trim_end_matches(':');
    (!user.contains(':') && is_random(user, 20)).then(|| Credential::new("an address with a token", start, user.len()))
}

/// Whoever has its address can post to it.
fn webhook(address: &str, start: usize) -> Option<Credential> {
    let path = address.split(['?', '#', '\'', ')']).next()?.trim_end_matches(['/', '.', ',']);
    let (folder, code) = path.rsplit_once('/')?;
    let is_a_hook = path.starts_with("hook") || folder.contains("/webhook") || folder.ends_with("/hook");
    let is_drawn = is_random(code, 20) && (has_both_cases(code) || folder.ends_with("hook"));
    (is_a_hook && is_drawn).then(|| Credential::new("a webhook's address", start + folder.len() + 1, code.len()))
}

/// `before` and `word` stand on the two sides of a colon. People leave `@`, `/` and `#` in a password unescaped.
fn password_before_host<'a>(before: &str, word: &'a str) -> Option<&'a str> {
    let first_at = word.find('@')?;
    let end_of_host = word[first_at..].find(['/', '?']).map_or(word.len(), |length| first_at + length);
    let (password, _) = word[..end_of_host].rsplit_once('@')?;

    let Some((scheme, user)) = before.rsplit_once("://") else {
        // It may be `from:me@a.example` or `image:tag@digest`.
        let is_mixed = password.len() >= 8 && has_both_cases(password) && has_letters_and_digits(password);
        return (is_mixed && !password.contains('/') && !is_mail_field(before)).then_some(password);
    };
    let after_digits = password.trim_start_matches(|c: char| c.is_ascii_digit());
    let may_be_a_host =
        scheme.ends_with("http") || scheme.ends_with("https") || user.contains('.') || user == "localhost";
    let is_a_port =
        may_be_a_host && after_digits.len() < password.len() && after_digits.starts_with(['/', '?', '#', ',']);
    (!is_a_port && !user.contains(['/', '?', '#', ':', '['])).then_some(password)
}

fn is_mail_field(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    ["mailto", "from", "to", "cc", "contact", "author", "user"].contains(&name.as_str()) || name.ends_with("mail")
}
