//! Tells what a machine has drawn at random from words and from placeholders.

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;

/// Few words are longer.
const LONGEST_WORD: usize = 14;
/// As in a year or a version.
const LONGEST_NUMBER: usize = 4;

#[rustfmt::skip]
pub const PLACEHOLDER_WORDS: [&str; 13] = [
    "example", "sample", "your", "placeholder", "redacted", "dummy", "fake", "changeme", "replace", "insert", "here",
    "xxxx", "masked",
];

/// Whether at least so many of its characters are in no word or small number.
pub fn is_code(text: &str, least: usize) -> bool {
    let pieces = text.split(|c: char| !c.is_ascii_alphanumeric());
    let words = pieces.filter(|piece| is_wordy(piece)).map(str::len).sum::<usize>();
    text.is_ascii() && text.len() - words >= least && text.bytes().filter(u8::is_ascii_alphanumeric).count() >= least
}

pub fn is_random(text: &str, least: usize) -> bool {
    is_code(text, least) && !is_placeholder(text)
}

/// As `cache`, `UTF8`, `2024` and `getAccessToken` are.
fn is_wordy(piece: &str) -> bool {
    let letters = piece.trim_end_matches(|c: char| c.is_ascii_digit());
    if piece.len() - letters.len() > LONGEST_NUMBER || letters.contains(|c: char| c.is_ascii_digit()) {
        return false;
    }
    if !letters.contains(|c: char| c.is_ascii_lowercase()) {
        return letters.len() <= LONGEST_WORD;
    }
    let mut in_words = 0;
    for hump in letters.split(|c: char| c.is_ascii_uppercase()) {
        if hump.len() <= LONGEST_WORD
            && hump.len() >= 2
            && (hump == letters || hump.contains(['a', 'e', 'i', 'o', 'u', 'y']))
        {
            in_words += hump.len() + 1;
        }
    }
    10 * in_words >= 9 * letters.len()
}

/// As `sk-xxxxxxxx`, `YOUR_KEY_HERE` and `1234567890abcdef` are.
fn is_placeholder(text: &str) -> bool {
    for word in PLACEHOLDER_WORDS {
        let capitalised = word[..1].to_ascii_uppercase() + &word[1..];
        // Any mix of cases would too often be met by chance in a long key.
        if text.contains(word) || text.contains(&word.to_ascii_uppercase()) || text.contains(&capitalised) {
            return true;
        }
    }
    is_counted_out(text)
}

/// Whether most characters repeat the one before them, or follow it in the alphabet.
pub fn is_counted_out(text: &str) -> bool {
    let bytes = text.to_ascii_lowercase().into_bytes();
    let follows = |pair: &&[u8]| pair[1] == pair[0] || pair[1].wrapping_sub(pair[0]) == 1;
    let count = bytes.windows(2).filter(follows).count();
    5 * count >= 3 * bytes.len()
}

/// Whether its capitals, small letters and digits take turns too often for any name, as in `k3Xp9Qw2Lm`.
pub fn is_jumbled(text: &str) -> bool {
    let class = |byte: &u8| (byte.is_ascii_lowercase(), byte.is_ascii_uppercase(), byte.is_ascii_digit());
    let runs = text.as_bytes().chunk_by(|a, b| class(a) == class(b)).count();
    text.len() >= 10 && 20 * runs >= 9 * text.len() && is_random(text, 10)
}

/// As the end of an article's address is: words in lower case, and perhaps a short id.
pub fn is_slug(text: &str) -> bool {
    let pieces = || text.split('-');
    let words = pieces().filter(|piece| piece.len() >= 3 && piece.bytes().all(|byte| byte.is_ascii_lowercase()));
    let has_a_word = words.into_iter().any(|word| word.contains(|c| c > 'f'));
    has_a_word && !text.contains(|c: char| c.is_ascii_uppercase()) && pieces().all(|piece| piece.len() < 24)
}

/// Whether it is Base64 for a text that a manual would show.
pub fn encodes_a_sample(text: &str) -> bool {
    let Ok(bytes) = BASE64_URL_SAFE_NO_PAD.decode(text.trim_end_matches('=')) else { return false };
    let decoded = String::from_utf8(bytes).unwrap_or_default().to_ascii_lowercase();
    ["1234567890", "sample", ":pass", "sesame"].iter().any(|word| decoded.contains(word))
}

pub fn has_letters_and_digits(text: &str) -> bool {
    text.contains(|c: char| c.is_ascii_digit()) && text.contains(|c: char| c.is_ascii_alphabetic())
}

pub fn has_both_cases(text: &str) -> bool {
    text.contains(|c: char| c.is_ascii_uppercase()) && text.contains(|c: char| c.is_ascii_lowercase())
}

pub fn is_hash(text: &str) -> bool {
    let is_hex = [32, 40, 64, 128].contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_hexdigit());
    // As `$2y$10$…` and `$argon2id$…` are.
    is_hex || text.starts_with('$') && text.matches('$').count() >= 3
}
