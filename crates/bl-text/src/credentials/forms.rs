//! Credentials that show by their own form, wherever they stand.

use super::looks::{has_both_cases, is_random};
use super::vendors::{COMMON_PREFIXES, VENDORS};

pub const PRIVATE_KEY: &str = "a private key";

/// How the Base64 of a private key begins: OpenSSH's, and that of an EC or Ed25519 key.
const KEY_STARTS: [&str; 4] = ["b3BlbnNzaC1rZXktdjE", "MHcCAQEE", "MIGHAgEAMBMG", "MC4CAQAwBQYDK2V"];
/// The header of a PEM file, in Base64 again, as Kubernetes keeps it.
const WRAPPED_KEY_STARTS: [&str; 3] = ["LS0tLS1CRUdJTiBSU0EgUFJJ", "LS0tLS1CRUdJTiBQUklW", "LS0tLS1CRUdJTiBFQyBQUklW"];

/// The characters that tokens are made of.
pub fn is_in_token(c: char) -> bool {
    c.is_ascii_alphanumeric() || "-_.~+/=".contains(c)
}

/// The kind of credential that `text` begins with, and its length.
pub fn at_start(text: &str) -> Option<(String, usize)> {
    // A key that is longer still is known by this much of it, and the bound keeps a scan linear.
    const MOST_JUDGED: usize = 1024;
    let head = &text[..text.floor_char_boundary(MOST_JUDGED)];
    let token = head.split(|c| !is_in_token(c)).next()?.trim_end_matches('.');
    let kind = kind_of(token)?;
    let whole = text.split(|c| !is_in_token(c)).next()?.trim_end_matches('.');
    Some((kind, whole.len()))
}

fn kind_of(token: &str) -> Option<String> {
    if token.len() < 16 {
        return None;
    }
    for (vendor, prefixes) in VENDORS {
        if prefixes.iter().any(|(prefix, least)| has_random_tail(token, prefix, *least)) {
            return Some(format!("a key or token of {vendor}"));
        }
    }
    let kind = if COMMON_PREFIXES.iter().any(|(prefix, least)| has_random_tail(token, prefix, *least)) {
        "an API key"
    } else if is_jwt(token) {
        "a JWT"
    } else if is_private_key(token) {
        PRIVATE_KEY
    } else {
        vendor_by_shape(token)?
    };
    Some(kind.into())
}

fn has_random_tail(token: &str, prefix: &str, least: usize) -> bool {
    let Some(mut tail) = token.strip_prefix(prefix) else { return false };
    if prefix.len() <= 4 {
        // So short a prefix is met by chance, as in the name of a file with a hash in it.
        let is_separated =
            !prefix.ends_with(|c: char| c.is_ascii_alphanumeric()) || prefix == "AIza" || prefix == "BSA";
        let ends_it = |c: char| {
            !(c.is_ascii_alphanumeric() || is_separated && "-_".contains(c) || prefix.ends_with('.') && c == '.')
        };
        tail = tail.split(ends_it).next().unwrap_or_default();
    }
    tail.len() >= least && is_random(tail, least.min(40) * 3 / 5)
}

/// Its header alone is the same for everyone, and no secret.
fn is_jwt(token: &str) -> bool {
    let Some((header, rest)) = token.split_once('.') else { return false };
    let has_signature = rest.split('.').skip(1).any(|part| is_random(part, 10));
    let is_cut_short = rest.len() > 900;
    header.starts_with("eyJ") && header.len() >= 12 && (has_signature || is_cut_short)
}

fn is_private_key(token: &str) -> bool {
    // An RSA key opens with its length, and then a version that a certificate does not have.
    let is_rsa =
        token.starts_with("MII") && token.get(6..11).is_some_and(|version| ["IBADA", "IBAAK"].contains(&version));
    let has_known_start = KEY_STARTS.iter().chain(&WRAPPED_KEY_STARTS).any(|start| token.starts_with(start));
    token.len() >= 60 && (is_rsa || has_known_start)
}

/// Those that have no prefix.
fn vendor_by_shape(token: &str) -> Option<&'static str> {
    let parts: Vec<_> = token.splitn(4, '.').collect();
    let is_hex = |part: &str, length| part.len() == length && part.bytes().all(|byte| byte.is_ascii_hexdigit());
    let is_secret = |part: &str, least| has_both_cases(part) && is_random(part, least);
    match parts[..] {
        [id, secret] if is_hex(id, 32) && secret.len() == 16 && is_secret(secret, 16) => Some("a key of Zhipu"),
        [id, secret] if id.starts_with("pat") && id.len() == 17 && is_hex(secret, 64) => Some("a token of Airtable"),
        [_, "atlasv1", secret] if is_secret(secret, 40) => Some("a token of Terraform"),
        [id, time, secret]
            if id.starts_with(['M', 'N', 'O']) && id.len() >= 23 && time.len() == 6 && is_secret(secret, 20) =>
        {
            Some("a token of Discord")
        }
        _ if token.get(4..6) == Some("Q~") && token.len() >= 37 && is_secret(token, 24) => Some("a secret of Azure"),
        _ => None,
    }
}
