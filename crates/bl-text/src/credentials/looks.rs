//! Tells what a machine has drawn at random from words and from placeholders.

/// Few words are longer.
const LONGEST_WORD: usize = 14;
/// As in a year or a version.
const LONGEST_NUMBER: usize = 4;

#[rustfmt::skip]
const PLACEHOLDER_WORDS: [&str; 13] = [
    "example", "sample", "your", "placeholder", "redacted", "dummy", "fake", "changeme", "replace", "insert", "here",
    "xxxx", "masked",
];
/// What manuals write in a password's place, and the defaults of servers.
#[rustfmt::skip]
const STOCK_PASSWORDS: [&str; 28] = [
    "password", "passwd", "pass", "pwd", "pw", "p", "secret", "token", "key", "apikey", "pat", "test", "admin", "root",
    "guest", "user", "postgres", "mysql", "bar", "baz", "foo", "hidden", "supersecret", "topsecret", "xoauthbasic",
    "accesstoken", "passw0rd", "pssw0rd",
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
fn is_counted_out(text: &str) -> bool {
    let bytes = text.to_ascii_lowercase().into_bytes();
    let follows = |pair: &&[u8]| pair[1] == pair[0] || pair[1].wrapping_sub(pair[0]) == 1;
    let count = bytes.windows(2).filter(follows).count();
    5 * count >= 3 * bytes.len()
}

/// People choose passwords, so anything may be one that is not plainly a stand-in for one.
pub fn is_real_password(password: &str) -> bool {
    let is_variable = password.starts_with(['<', '{', '[', '(', '*', '$', '#']) && !has_letters_and_digits(password)
        || password.starts_with(['<', '{', '['])
        || password.starts_with("${")
        || password.starts_with('%') && (password.ends_with('%') || password.ends_with('s'));
    if is_variable || password.contains("...") || password.contains("***") || password.contains('…') {
        return false;
    }
    let plain: String = password.chars().filter(char::is_ascii_alphanumeric).collect::<String>().to_ascii_lowercase();
    let stem = plain.trim_end_matches(|c: char| c.is_ascii_digit());
    let is_stock = STOCK_PASSWORDS.contains(&stem) && "1234567890".starts_with(&plain[stem.len()..]);
    let names_itself =
        ["password", "passwd", "pass", "pwd", "token", "secret", "key"].iter().any(|end| plain.ends_with(end));
    let is_description = names_itself && !has_letters_and_digits(password);
    let is_a_run = plain.len() < 12 && is_counted_out(&plain);
    let is_stand_in = PLACEHOLDER_WORDS.iter().any(|word| plain.starts_with(word));
    !(is_stock || is_description || is_a_run || is_stand_in)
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
