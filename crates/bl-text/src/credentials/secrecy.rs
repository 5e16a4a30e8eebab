//! How likely a value is to be a credential, by its own form and by the name that it stands under.

use super::forms;
use super::looks::{encodes_a_sample, has_both_cases, has_letters_and_digits, is_code, is_hash, is_jumbled, is_random};
use super::passwords::is_real_password;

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
    /// The same, but a hash is seldom called so.
    PerhapsToken,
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
const PERHAPS_KEYS: [&str; 11] = [
    "key", "auth", "sig", "signature", "hmac", "authcode", "accesscode", "passcode", "verificationcode",
    "assertion", "samlresponse",
];
/// These count only as the name's last word.
const SHORT_PASSWORDS: [&str; 3] = ["pass", "pw", "cred"];
#[rustfmt::skip]
const PERHAPS_CODES: [&str; 16] = [
    "code", "sid", "session", "sess", "ticket", "otp", "pin", "sign", "invite", "nonce", "tok", "ak", "sk", "verifier",
    "tokenhash", "samlart",
];
#[rustfmt::skip]
const NEVER: [&str; 15] = [
    "sortkey", "orderkey", "groupkey", "partitionkey", "cachekey", "pagetoken", "nexttoken", "publickey",
    "publickeytoken", "hotkey", "hostkey", "gpgkey", "sitekey", "websocketkey", "idempotencykey",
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
    let is_drawn = |least| is_random(value, least) && !is_public(value);
    match sense_of(name, value) {
        NameSense::Password if is_chosen_password(value) => Secrecy::Certain,
        NameSense::Key if is_drawn(16) => Secrecy::Certain,
        NameSense::Password | NameSense::Key => Secrecy::Likely,
        NameSense::PerhapsToken if is_drawn(20) => Secrecy::Certain,
        // A hash or an id is in one case, unless the name is that of a variable such as `SERPER_KEY`.
        NameSense::PerhapsKey if is_drawn(20) && (has_both_cases(value) || is_variable(name)) => Secrecy::Certain,
        NameSense::PerhapsKey | NameSense::PerhapsToken if looks_like_a_key => Secrecy::Likely,
        NameSense::PerhapsKey | NameSense::PerhapsToken => Secrecy::Doubtful,
        NameSense::PerhapsCode if looks_like_a_key => Secrecy::Doubtful,
        // A name of a letter or two hides what it stands for.
        _ if (1..=2).contains(&name.len()) && name != "id" && is_drawn(32) && has_both_cases(value) => {
            Secrecy::Doubtful
        }
        _ if is_code(value, 12) || is_jumbled(value) => Secrecy::Opaque,
        _ => Secrecy::None,
    }
}

fn sense_of(name: &str, value: &str) -> NameSense {
    let lower = name.to_ascii_lowercase();
    let last_word = lower.rsplit(['-', '_', '.']).next().unwrap_or_default();
    let joined = lower.replace(['-', '_', '.', '[', ']'], "");
    let ends_with = |endings: &[&str]| endings.iter().any(|ending| joined.ends_with(ending));
    if ends_with(&NEVER) {
        NameSense::Nothing
    } else if ends_with(&PASSWORDS) || SHORT_PASSWORDS.contains(&last_word) && value.len() >= 6 {
        NameSense::Password
    } else if ends_with(&KEYS) {
        NameSense::Key
    } else if joined.ends_with("token") {
        NameSense::PerhapsToken
    } else if ends_with(&PERHAPS_KEYS) || SHORT_PASSWORDS.contains(&last_word) {
        NameSense::PerhapsKey
    } else if PERHAPS_CODES.contains(&joined.as_str()) || ends_with(&PERHAPS_CODES) && is_code(value, 12) {
        // Under a longer name, such as `zip_code`, only a long code counts.
        NameSense::PerhapsCode
    } else {
        NameSense::Nothing
    }
}

/// After `password=` often come code, a path or a hash, so it must also look like one.
fn is_chosen_password(value: &str) -> bool {
    let signs = [has_letters_and_digits(value), has_both_cases(value), is_code(value, 8)];
    let is_mixed = signs.into_iter().filter(|sign| *sign).count() >= 2;
    let is_other = value.contains(['(', '[']) || is_hash(value) || is_public(value);
    value.is_ascii() && value.len() >= 8 && is_mixed && !is_other && is_real_password(value)
}

/// A path, a fingerprint, the name of a resource, or a manual's sample.
fn is_public(value: &str) -> bool {
    let is_a_path = value.starts_with(['/', '.', '~']) && (value.contains('.') || value.matches('/').count() > 2);
    is_a_path
        || ["arn:", "0x", "SHA256:", "sha256:"].iter().any(|start| value.starts_with(start))
        || encodes_a_sample(value)
}

fn is_variable(name: &str) -> bool {
    name.contains('_') && !name.contains(|c: char| c.is_ascii_lowercase())
}
