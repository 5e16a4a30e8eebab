//! What a line of text is like.

use bl_text::terms::is_unspaced;

/// Text of this weight is more than a name, an address or a date.
pub const SNIPPET_WEIGHT: usize = 30;

/// A text's length in Latin letters. It stops counting far past any length that matters.
pub fn weight(text: &str) -> usize {
    text.chars().take(500).map(|c| if is_unspaced(c) { 2 } else { 1 }).sum()
}

/// An address as engines show one: `a.example › docs`, `a.example/docs - 12k`, or a site's name before either.
pub fn is_address(line: &str) -> bool {
    let mut words = line.split(' ');
    let first = words.next().unwrap_or_default();
    let host = first.split('/').next().unwrap_or_default();
    let ends_in_domain = host.rsplit_once('.').is_some_and(|(name, ending)| {
        !name.is_empty() && (2..=7).contains(&ending.len()) && ending.bytes().all(|byte| byte.is_ascii_lowercase())
    });
    let is_host = ends_in_domain && host.bytes().all(|byte| byte.is_ascii_alphanumeric() || b".-".contains(&byte));
    // "Node.js tutorial" is a title.
    let rest_is_small = words.clone().all(|word| word.len() < 3 || !word.contains(char::is_alphabetic));
    let has_trail = matches!(words.next(), Some("›" | ">" | "»"));
    let is_short = line.split(' ').nth(5).is_none();
    is_host && (rest_is_small || has_trail || first.contains('/') && is_short)
        || line.contains("://") && (is_short || line.contains(" › "))
}
