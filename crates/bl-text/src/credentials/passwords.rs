//! People choose passwords, so anything may be one that is not plainly a stand-in for one.

use super::looks::{PLACEHOLDER_WORDS, has_both_cases, is_counted_out};

/// What manuals write in a password's place, and the defaults of servers.
#[rustfmt::skip]
const STOCK: [&str; 17] = [
    "test", "admin", "root", "guest", "user", "postgres", "mysql", "tiger", "bar", "baz", "foo", "hidden", "pat",
    "xoauthbasic", "passw0rd", "pssw0rd", "pss",
];
const NAMES: [&str; 7] = ["passwd", "pass", "pwd", "pw", "token", "secret", "key"];
/// These begin a description, such as `mypass`.
const OWNERS: [&str; 12] =
    ["my", "db", "api", "user", "admin", "root", "app", "access", "super", "top", "some", "proxy"];

pub fn is_real_password(password: &str) -> bool {
    if is_a_variable(password) || ["...", "…", "***", "密码", "口令"].iter().any(|mark| password.contains(mark)) {
        return false;
    }
    if !password.is_ascii() {
        return true;
    }
    let plain = password.replace(|c: char| !c.is_ascii_alphanumeric(), "").to_ascii_lowercase();
    let letters = plain.trim_end_matches(|c: char| c.is_ascii_digit());
    let has_own_number = !"1234567890".starts_with(&plain[letters.len()..]);
    let stem = if has_own_number { &plain } else { letters };

    let is_a_run = plain.len() < 3 || plain.len() < 12 && is_counted_out(&plain);
    let is_stand_in = STOCK.contains(&stem) || PLACEHOLDER_WORDS.iter().any(|word| plain.starts_with(word));
    !(is_a_run || is_stand_in || describes_itself(password, stem))
}

/// As `<password>`, `${PASSWORD}`, `$DB_PASSWORD` and `%s` are.
fn is_a_variable(password: &str) -> bool {
    if let Some(name) = password.strip_prefix('$') {
        let is_a_name = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_') && !has_both_cases(name);
        return is_a_name || name.starts_with(['{', '(']);
    }
    let is_bracketed = password.starts_with(['<', '{', '[']) || password.starts_with("#{");
    is_bracketed || password.starts_with('%') && password.ends_with(['%', 's'])
}

/// `stem` is its letters and digits, in lower case.
fn describes_itself(password: &str, stem: &str) -> bool {
    if stem.contains(|c: char| c.is_ascii_digit()) {
        return false;
    }
    let owner = NAMES.iter().find_map(|name| stem.strip_suffix(name));
    let has_owner = |owner: &str| owner.is_empty() || OWNERS.iter().any(|known| owner.starts_with(known));
    stem.contains("password") || owner.is_some_and(|owner| has_owner(owner) || password.contains(['_', '-']))
}
