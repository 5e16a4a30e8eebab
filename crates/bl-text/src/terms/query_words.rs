//! Which words of a query say what it is about.

use super::tokens::{Token, each_token};

/// Operators whose value says where to look, not what for.
const SCOPE_OPERATORS: [&str; 11] =
    ["site", "filetype", "ext", "inurl", "lang", "language", "loc", "before", "after", "when", "category"];
const TEXT_OPERATORS: [&str; 5] = ["intitle", "allintitle", "intext", "allintext", "inbody"];

/// Words that nearly any page has, or that a page on the subject need not have.
const FUNCTION_WORDS: &str = "a about an and any are as at be been but by can could did do does for from had has have how \
    i if in into is it its me my near not of on or our please should so than that the their them there these they this to \
    us versus vs was we were what when where which who why will with would you your \
    das de del der des die du ein el en est et ist la las le les los que un una und une";
#[rustfmt::skip]
const CHINESE_FUNCTION_WORDS: [&str; 17] = [
    "为什么", "是什么", "什么是", "怎么样", "怎么办", "有哪些", "是多少", "是不是", "有没有",
    "什么", "怎么", "怎样", "如何", "哪些", "哪里", "请问", "是谁",
];

/// The query's words, without operators and exclusions.
pub fn subject_words(query: &str) -> Vec<&str> {
    let mut words = Vec::new();
    let mut in_excluded_phrase = false;
    for word in query.split(' ') {
        let word = word.trim_start_matches('(');
        let is_excluded = word.starts_with('-') && !word.starts_with("--");
        if in_excluded_phrase || is_excluded {
            let has_unpaired_quote = word.matches('"').count() % 2 == 1;
            if has_unpaired_quote {
                in_excluded_phrase = !in_excluded_phrase;
            }
            continue;
        }
        match word.split_once(':').map(|(name, value)| (name.to_ascii_lowercase(), value)) {
            Some((name, _)) if SCOPE_OPERATORS.contains(&name.as_str()) => {}
            Some((name, value)) if TEXT_OPERATORS.contains(&name.as_str()) => words.push(value),
            _ if word.contains(char::is_alphanumeric) => words.push(word),
            _ => {}
        }
    }
    words
}

/// The words, and the runs of unspaced characters, in what was typed between two spaces.
pub fn parts(typed: &str) -> Vec<String> {
    let mut parts: Vec<String> = Vec::new();
    each_token(typed, |token| match (token, parts.last_mut()) {
        (Token::Unspaced { c, continues: true }, Some(run)) => run.push(c),
        (Token::Unspaced { c, .. }, _) => parts.push(c.into()),
        (Token::Word(word), _) => parts.push(word.to_owned()),
    });
    parts
}

pub fn parts_without_function_words(typed: &str) -> Vec<String> {
    let mut typed = without_possessive(typed).to_owned();
    for word in CHINESE_FUNCTION_WORDS {
        typed = typed.replace(word, " ");
    }
    let mut parts = parts(&typed);
    parts.retain(|part| !is_function_word(part));
    parts
}

/// `word` is in lower case.
pub fn is_function_word(word: &str) -> bool {
    FUNCTION_WORDS.split(' ').any(|known| known == word)
}

/// Its `s` would count as a term of its own.
fn without_possessive(typed: &str) -> &str {
    let word = typed.trim_end_matches(|c: char| !c.is_alphanumeric());
    word.strip_suffix("'s").or(word.strip_suffix("’s")).unwrap_or(typed)
}

/// Initials, small numbers and years: honest results often lack them, and strays often have them.
pub fn is_weak(word: &str) -> bool {
    word.chars().count() <= 2 || word.parse().is_ok_and(|number: u16| (1900..2100).contains(&number))
}
