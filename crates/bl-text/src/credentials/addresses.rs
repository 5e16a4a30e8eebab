//! Whether an address may hold a credential. A doubt is enough here, as little is lost by it.

use percent_encoding::percent_decode_str;
use url::{Position, Url, form_urlencoded};

use super::looks::is_random;
use super::scan::{MASK, find, masked};
use super::secrecy::{Secrecy, secrecy};

/// A code in the path is a credential after a segment that holds one of these.
const LINKS_BY_MAIL: [&str; 8] = ["reset", "verif", "confirm", "invit", "token", "magic", "activat", "login"];

/// Its page is then for its holder alone.
pub fn is_in_address(url: &Url) -> bool {
    let has_user = !url.username().is_empty() || url.password().is_some();
    let is_secret = |(name, value): &(String, String)| is_or_holds_one(name, value);
    has_user
        || parameters(url).iter().any(is_secret)
        || code_in_path(url.path()).is_some()
        || !find(url.as_str()).is_empty()
}

/// For logs and recordings.
pub fn masked_address(address: &str) -> String {
    let decoded = |text| percent_decode_str(text).decode_utf8_lossy();
    let mut shown = String::new();
    for piece in address.split_inclusive(['?', '&', ';', '#']) {
        let pair = piece.trim_end_matches(['?', '&', ';', '#']);
        match (pair.split_once('='), code_in_path(pair)) {
            (Some((name, value)), _) if is_or_holds_one(&decoded(name), &decoded(value)) => {
                shown.extend([name, "=", MASK, &piece[pair.len()..]]);
            }
            (_, Some(code)) => shown.push_str(&piece.replace(code, MASK)),
            _ => shown.push_str(piece),
        }
    }
    masked(&shown)
}

/// Each name and value in its path, query and fragment.
pub fn parameters(url: &Url) -> Vec<(String, String)> {
    let mut found = Vec::new();
    for part in url[Position::BeforePath..].split(['?', ';', '#']) {
        found.extend(form_urlencoded::parse(part.as_bytes()).into_owned());
    }
    found
}

/// The value may have parameters of its own, as the address to go on to does.
fn is_or_holds_one(name: &str, value: &str) -> bool {
    let mut pairs = value.split(['?', '&', '~']).filter_map(|pair| pair.split_once('=')).chain([(name, value)]);
    pairs.any(|(name, value)| secrecy(name, value) >= Secrecy::Doubtful)
}

fn code_in_path(path: &str) -> Option<&str> {
    let segments: Vec<_> = path.split('/').collect();
    let names_a_code = |segment: &str| segment.len() <= 20 && LINKS_BY_MAIL.iter().any(|word| segment.contains(word));
    let is_a_code = |segment: &str| !segment.contains(['%', '.']) && is_random(segment, 20);
    segments.windows(2).find(|pair| names_a_code(pair[0]) && is_a_code(pair[1])).map(|pair| pair[1])
}
