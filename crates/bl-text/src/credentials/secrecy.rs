//! How likely a value is to be a credential, by its own form and by the name that it stands under.

use super::forms;
use super::looks::{has_both_cases, has_letters_and_digits, is_code, is_hash, is_random, is_real_password};

/// From the least secret to the most. What is at stake decides how much a caller asks for: to refuse a query takes
/// `Certain`, and to keep an address from a third party only `Doubtful`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Secrecy {
    None,
    /// A code under a name that says nothing. It may be an id, or a key.
    Opaque,
    /// Its name may be a credential's, but it may be an ordinary word, as in `spaceKey=ENG`.
    Doubtful,
    /// Its name says so, though it may be a placeholder.
    Likely,
    /// It is a real one.
    Certain,
}

/// What a name says. These are its endings, in lower case and without separators.
#[derive(PartialEq)]
enum NameSense {
    Password,
    Key,
    /// It is also the name of ordinary things.
    PerhapsKey,
    /// It is mostly the name of ordinary things, such as a country's code.
    PerhapsCode,
    Nothing,
}

const PASSWORDS: [&str; 5] = ["password", "passwd", "pwd", "passphrase", "密码"];
#[rustfmt::skip]
const KEYS: [&str; 27] = [
    "authorization", "bearer", "cookie", "secret", "credential", "credentials", "apikey", "appkey", "accesskey", "authkey",
    "accountkey", "privatekey", "secretkey", "subscriptionkey", "accesstoken", "apitoken", "authtoken", "idtoken",
    "refreshtoken", "privatetoken", "securitytoken", "sessiontoken", "jwt", "sessionid", "sessid", "密钥", "令牌",
];
#[rustfmt::skip]
const PERHAPS_KEYS: [&str; 12] = [
    "key", "token", "auth", "sig", "signature", "hmac", "authcode", "accesscode", "passcode", "verificationcode",
    "assertion", "samlresponse",
];
/// These count only as the whole name.
const PERHAPS_CODES: [&str; 14] =
    ["code", "sid", "session", "sess", "ticket", "otp", "pin", "pass", "sign", "invite", "nonce", "tok", "ak", "sk"];
#[rustfmt::skip]
const NEVER: [&str; 10] = [
    "sortkey", "orderkey", "groupkey", "partitionkey", "cachekey", "pagetoken", "nexttoken", "publickey",
    "publickeytoken", "hotkey",
];

/// `name` is a parameter's, a header's or a variable's, and may be empty.
pub fn secrecy(name: &str, value: &str) -> Secrecy {
    if value.is_empty() {
        return Secrecy::None;
    }
    if forms::at_start(value).is_some() {
        return Secrecy::Certain;
    }
    let is_short_code = value.len() >= 6
        && value.bytes().all(|byte| byte.is_ascii_alphanumeric())
        && (value.contains(|c: char| c.is_ascii_digit()) || !value.contains(char::is_lowercase));
    let looks_like_a_key = value.len() >= 12 || is_short_code;
    match sense_of(name) {
        NameSense::Password if is_chosen_password(value) => Secrecy::Certain,
        NameSense::Key if is_random(value, 16) => Secrecy::Certain,
        NameSense::Password | NameSense::Key => Secrecy::Likely,
        // A hash or an id is in one case, unless the name is that of a variable such as `SERPER_KEY`.
        NameSense::PerhapsKey if is_random(value, 20) && (has_both_cases(value) || is_variable(name)) => {
            Secrecy::Certain
        }
        NameSense::PerhapsKey if looks_like_a_key => Secrecy::Likely,
        NameSense::PerhapsKey => Secrecy::Doubtful,
        NameSense::PerhapsCode if looks_like_a_key || name.eq_ignore_ascii_case("pass") => Secrecy::Doubtful,
        _ if is_code(value, 12) => Secrecy::Opaque,
        _ => Secrecy::None,
    }
}

fn sense_of(name: &str) -> NameSense {
    let name = name.to_ascii_lowercase().replace(['-', '_', '.', '[', ']'], "");
    let ends_with = |endings: &[&str]| endings.iter().any(|ending| name.ends_with(ending));
    if ends_with(&NEVER) {
        NameSense::Nothing
    } else if ends_with(&PASSWORDS) {
        NameSense::Password
    } else if ends_with(&KEYS) {
        NameSense::Key
    } else if ends_with(&PERHAPS_KEYS) {
        NameSense::PerhapsKey
    } else if PERHAPS_CODES.contains(&name.as_str()) {
        NameSense::PerhapsCode
    } else {
        NameSense::Nothing
    }
}

/// After `password:` often come prose, code or a hash, so it must also look like one.
fn is_chosen_password(value: &str) -> bool {
    let is_code_or_path = value.contains(['(', '[']) || value.starts_with(['/', '.', '~']);
    let is_mixed = has_letters_and_digits(value) && (has_both_cases(value) || is_code(value, 8));
    value.is_ascii() && value.len() >= 8 && is_mixed && !is_code_or_path && !is_hash(value) && is_real_password(value)
}

fn is_variable(name: &str) -> bool {
    name.contains('_') && !name.contains(|c: char| c.is_ascii_lowercase())
}
