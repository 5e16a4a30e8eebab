//! Credentials that show by their own form, wherever they stand.

use super::looks::{encodes_a_sample, has_both_cases, is_jumbled, is_random, is_slug};
use super::vendors::{COMMON_PREFIXES, VENDORS};

pub const PRIVATE_KEY: &str = "a private key";

/// How the Base64 of a private key begins: OpenSSH's, and that of an EC or Ed25519 key.
const KEY_STARTS: [&str; 4] = ["b3BlbnNzaC1rZXktdjE", "MHcCAQEE", "MIGHAgEAMBMG", "MC4CAQAwBQYDK2V"];
/// The header of a PEM file, in Base64 again, as Kubernetes keeps it.
const WRAPPED_KEY_STARTS: [&str; 3] = ["LS0tLS1CRUdJTiBSU0EgUFJJ", "LS0tLS1CRUdJTiBQUklW", "LS0tLS1CRUdJTiBFQyBQUklW"];

/// The characters that tokens are made of.
pub fn is_in_token(c: char) -> bool {
    c.is_ascii_alphanumeric() || matches!(c, '-' | '_' | '.' | '~' | '+' | '/' | '=')
}

pub fn has_vendors_prefix(text: &str) -> bool {
    VENDORS.iter().flat_map(|(_, prefixes)| *prefixes).any(|(prefix, _)| text.starts_with(prefix))
}

/// The kind of credential that `text` begins with, and its length.
pub fn at_start(text: &str) -> Option<(String, usize)> {
    // A key that is longer still is known by this much of it, and the bound keeps a scan linear.
    const MOST_JUDGED: usize = 1024;
    // None begins as a dotted number does, and each digit of a long one would be judged.
    if matches!(text.as_bytes(), [b'0'..=b'9', b'.', ..]) {
        return None;
    }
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
    let mut has_known_prefix = false;
    for (vendor, prefixes) in VENDORS {
        for (prefix, least) in prefixes.iter().filter(|(prefix, _)| token.starts_with(prefix)) {
            has_known_prefix = true;
            if has_random_tail(token, prefix, *least) {
                return Some(format!("a key or token of {vendor}"));
            }
        }
    }
    let has_common_prefix = || COMMON_PREFIXES.iter().any(|(prefix, least)| has_random_tail(token, prefix, *least));
    let kind = if !has_known_prefix && (has_common_prefix() || is_prefixed_token(token)) {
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
    tail.len() >= least && !is_slug(tail) && is_random(tail, least.min(40) * 3 / 5)
}

/// Most vendors now write a short name, `_` and a long random part. Ids are written so too, but are mostly shorter.
fn is_prefixed_token(token: &str) -> bool {
    const IDS: [&str; 10] = ["id", "req", "resp", "msg", "call", "file", "pk", "cs", "phc", "sha"];
    let Some((name, tail)) = token.split_once('_') else { return false };
    let is_a_name = (2..=10).contains(&name.len()) && name.bytes().all(|byte| byte.is_ascii_lowercase());
    let is_drawn = tail.len() >= 32 && !tail.contains(['.', '/', '=']) && has_both_cases(tail) && is_random(tail, 30);
    is_a_name && is_drawn && is_jumbled(tail) && !IDS.contains(&name)
}

/// Its header alone is the same for everyone, and no secret.
fn is_jwt(token: &str) -> bool {
    let Some((header, rest)) = token.split_once('.') else { return false };
    let has_signature = rest.split('.').skip(1).any(|part| is_random(part, 10));
    let is_cut_short = rest.len() > 900;
    let is_a_sample = || rest.split('.').next().is_some_and(encodes_a_sample);
    header.starts_with("eyJ") && header.len() >= 12 && (has_signature || is_cut_short) && !is_a_sample()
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
        ["s", secret] if secret.len() == 24 && is_jumbled(secret) => Some("a token of Vault"),
        [key] if key.split_once("-us").is_some_and(|(key, _)| is_hex(key, 32)) => Some("a key of Mailchimp"),
        [key] if key.strip_prefix("app-").is_some_and(|key| key.len() == 24 && is_secret(key, 24)) => {
            Some("a key of Dify")
        }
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
