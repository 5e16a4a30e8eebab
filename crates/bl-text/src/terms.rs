//! The terms of a query, and where a text matches them: words for spaced scripts, bigrams for the others.

use std::collections::HashMap;

use unicode_normalization::char::{decompose_compatible, is_combining_mark};

/// A set of a query's terms, one bit each.
pub type TermSet = u128;

/// Operators whose value says where to look, not what for.
const SCOPE_OPERATORS: [&str; 11] =
    ["site", "filetype", "ext", "inurl", "lang", "language", "loc", "before", "after", "when", "category"];
const TEXT_OPERATORS: [&str; 5] = ["intitle", "allintitle", "intext", "allintext", "inbody"];

/// Words that nearly any page has, or that a page on the subject need not have.
const FUNCTION_WORDS: &str = "a about an and any are as at be been but by can could did do does for from had has have how \
    i if in into is it its me my near not of on or our please should so than that the their them there these they this to \
    us versus vs was we were what when where which who why will with would you your \
    das de del der des die du ein el en est et ist la las le les los que un una und une";
const CHINESE_FUNCTION_WORDS: [&str; 17] = [
    "为什么",
    "是什么",
    "什么是",
    "怎么样",
    "怎么办",
    "有哪些",
    "是多少",
    "是不是",
    "有没有",
    "什么",
    "怎么",
    "怎样",
    "如何",
    "哪些",
    "哪里",
    "请问",
    "是谁",
];

#[derive(Debug, Default)]
pub struct Terms {
    words: Vec<(String, TermSet)>,
    /// A lone character is stored after `'\0'`.
    grams: HashMap<(char, char), TermSet>,
    all: TermSet,
    decisive: TermSet,
    /// The terms of the first word that has any.
    first_word: TermSet,
    /// The terms of each word after that, but for weak ones.
    later_words: Vec<TermSet>,
}

/// How a word of a text stands to a term.
#[derive(PartialEq)]
enum Likeness {
    SameWord,
    /// The query may have a typo, or this may be another word.
    Near,
    None,
}

impl Terms {
    pub fn of(query: &str) -> Self {
        let mut terms = Self::default();
        // The terms of each word as typed, in order; a function word leaves an empty list.
        let mut typed: Vec<Vec<TermSet>> = subject_words(query).map(|word| terms.add(word, true)).collect();
        if terms.all == 0 {
            typed = subject_words(query).map(|word| terms.add(word, false)).collect();
        }
        let union = |sets: &[TermSet]| sets.iter().fold(0, |all, set| all | set);
        let weak =
            union(&terms.words.iter().filter(|(word, _)| is_weak(word)).map(|(_, bit)| *bit).collect::<Vec<_>>());
        let first = typed.first().map_or(&[][..], Vec::as_slice);
        // In unspaced text the first word is taken to be two characters, which touch two bigrams.
        let starts_unspaced = subject_words(query).next().and_then(|word| word.chars().find(|c| c.is_alphanumeric()));
        let head = first.len().min(if starts_unspaced.is_some_and(is_unspaced) { 2 } else { 1 });
        let candidates = [!union(first) & !weak, !union(&first[..head]) & !weak, !weak, TermSet::MAX];
        terms.decisive = candidates.into_iter().map(|set| set & terms.all).find(|set| *set != 0).unwrap_or(0);
        let mut words = words_of(query, &typed).into_iter().skip_while(|word| *word == 0);
        terms.first_word = words.next().unwrap_or_default();
        for word in words {
            let word = word & terms.decisive;
            if word != 0 && !terms.later_words.contains(&word) {
                terms.later_words.push(word);
            }
        }
        terms
    }

    pub fn first_word(&self) -> TermSet {
        self.first_word
    }

    pub fn later_words(&self) -> &[TermSet] {
        &self.later_words
    }

    pub fn all(&self) -> TermSet {
        self.all
    }

    /// The terms that tell a page about the query from one about its first word; for one word, that word.
    pub fn decisive(&self) -> TermSet {
        self.decisive
    }

    /// A word that is only near a term counts where another term bears it out: "radio" alone is not "ratio".
    pub fn found_in(&self, text: &str) -> TermSet {
        let mut found: TermSet = 0;
        let mut near = 0;
        let mut previous = '\0';
        each_token(text, |token| match token {
            Token::Word(word) => {
                for (term, bit) in &self.words {
                    match likeness(term, word) {
                        Likeness::SameWord => found |= bit,
                        Likeness::Near => near |= bit,
                        Likeness::None => {}
                    }
                }
            }
            Token::Unspaced { c, continues } if !self.grams.is_empty() => {
                let pair = (if continues { previous } else { '\0' }, c);
                found |= self.grams.get(&pair).unwrap_or(&0) | self.grams.get(&('\0', c)).unwrap_or(&0);
                previous = c;
            }
            Token::Unspaced { .. } => {}
        });
        let with_near = found | near;
        if with_near.count_ones() >= 2 || with_near == self.all { with_near } else { found }
    }

    fn add(&mut self, typed: &str, drop_function_words: bool) -> Vec<TermSet> {
        let mut typed = typed.to_owned();
        if drop_function_words {
            CHINESE_FUNCTION_WORDS.iter().for_each(|word| typed = typed.replace(word, " "));
        }
        // Words, and runs of unspaced characters.
        let mut units: Vec<String> = Vec::new();
        each_token(&typed, |token| match (token, units.last_mut()) {
            (Token::Unspaced { c, continues: true }, Some(run)) => run.push(c),
            (Token::Unspaced { c, .. }, _) => units.push(c.into()),
            (Token::Word(word), _) => units.push(word.to_owned()),
        });
        let mut added = Vec::new();
        for unit in units {
            let chars: Vec<char> = unit.chars().collect();
            match chars[..] {
                [c] if is_unspaced(c) => added.push(self.add_gram(('\0', c))),
                [c, ..] if is_unspaced(c) => {
                    added.extend(chars.windows(2).map(|pair| self.add_gram((pair[0], pair[1]))))
                }
                _ if drop_function_words && FUNCTION_WORDS.split(' ').any(|word| word == unit) => {}
                _ => added.push(self.add_word(unit)),
            }
        }
        added
    }

    fn add_word(&mut self, word: String) -> TermSet {
        self.words.iter().find(|(known, _)| *known == word).map(|(_, bit)| *bit).unwrap_or_else(|| {
            let bit = self.next_bit();
            self.words.push((word, bit));
            bit
        })
    }

    fn add_gram(&mut self, gram: (char, char)) -> TermSet {
        let bit = self.grams.get(&gram).copied().unwrap_or_else(|| self.next_bit());
        *self.grams.entry(gram).or_insert(bit)
    }

    /// Terms past the 128th share its bit.
    fn next_bit(&mut self) -> TermSet {
        let bit = 1 << self.all.count_ones().min(TermSet::BITS - 1);
        self.all |= bit;
        bit
    }
}

/// The query's words, without operators and exclusions.
fn subject_words(query: &str) -> impl Iterator<Item = &str> {
    let mut in_excluded_phrase = false;
    query.split(' ').filter_map(move |word| {
        let word = word.trim_start_matches('(');
        if in_excluded_phrase || word.starts_with('-') && !word.starts_with("--") {
            in_excluded_phrase ^= word.matches('"').count() % 2 == 1;
            return None;
        }
        match word.split_once(':').map(|(name, value)| (name.to_ascii_lowercase(), value)) {
            Some((name, _)) if SCOPE_OPERATORS.contains(&name.as_str()) => None,
            Some((name, value)) if TEXT_OPERATORS.contains(&name.as_str()) => Some(value),
            _ => word.contains(char::is_alphanumeric).then_some(word),
        }
    })
}

/// The terms of each word. `typed` has them for each of the query's subject words, which a space ends.
fn words_of(query: &str, typed: &[Vec<TermSet>]) -> Vec<TermSet> {
    let mut words: Vec<TermSet> = Vec::new();
    let mut is_alternative = false;
    for (text, terms) in subject_words(query).zip(typed) {
        let all = terms.iter().fold(0, |all, term| all | term);
        if text == "OR" {
            is_alternative = true;
        } else if std::mem::take(&mut is_alternative)
            && let Some(last) = words.last_mut()
        {
            *last |= all;
        } else if text.chars().any(is_unspaced) && terms.len() >= 3 {
            // Unspaced words are taken to be two characters. Any bigram that touches them will do, as they may not be.
            for start in (0..terms.len()).step_by(2) {
                let touching = &terms[start.saturating_sub(1)..terms.len().min(start + 2)];
                words.push(touching.iter().fold(0, |all, term| all | term));
            }
        } else {
            words.push(all);
        }
    }
    words
}

/// Initials, small numbers and years: honest results often lack them, and strays often have them.
fn is_weak(word: &str) -> bool {
    word.chars().count() <= 2 || word.parse().is_ok_and(|number: u16| (1900..2100).contains(&number))
}

fn likeness(term: &str, word: &str) -> Likeness {
    if term.as_bytes().first() != word.as_bytes().first() {
        Likeness::None
    } else if is_form_of(term, word) {
        Likeness::SameWord
    } else if is_typo_of(term, word) {
        Likeness::Near
    } else {
        Likeness::None
    }
}

/// The same word, give or take an ending.
fn is_form_of(term: &str, word: &str) -> bool {
    let shared = term.chars().zip(word.chars()).take_while(|(a, b)| a == b).count();
    let (term_length, word_length) = (term.chars().count(), word.chars().take(64).count());
    let (shorter, longer) = (term_length.min(word_length), term_length.max(word_length));
    if shared == longer || term.starts_with(|c: char| c.is_ascii_digit()) {
        return word.strip_prefix(term).is_some_and(|rest| !rest.starts_with(|c: char| c.is_ascii_digit()));
    }
    let is_plural =
        shared == shorter && shorter >= 3 && longer == shorter + 1 && (term.ends_with('s') || word.ends_with('s'));
    let is_extension =
        shared == term_length && shared >= 4 || shared == word_length && shared >= 4 && 2 * shared >= term_length;
    let is_inflection = shared >= 5 && shared + 3 >= shorter || shared >= 3 && stem(term) == stem(word);
    is_plural || is_extension || is_inflection
}

fn is_typo_of(term: &str, word: &str) -> bool {
    let term_length = term.chars().count();
    let word_length = word.chars().take(64).count();
    let typos = match term_length.max(word_length) {
        ..5 => return false,
        5..9 => 1,
        _ => 2,
    };
    if term.starts_with(|c: char| c.is_ascii_digit()) || term_length.abs_diff(word_length) > typos {
        return false;
    }
    strsim::osa_distance(term, word) <= typos
}

fn stem(word: &str) -> &str {
    let stem = ["ing", "ies", "ied", "ed", "es", "e", "y", "s"]
        .iter()
        .find_map(|ending| word.strip_suffix(ending))
        .unwrap_or(word);
    match stem.as_bytes() {
        [.., a, b] if a == b && a.is_ascii() => &stem[..stem.len() - 1],
        _ => stem,
    }
}

enum Token<'a> {
    /// In lower case, without accents.
    Word(&'a str),
    Unspaced {
        c: char,
        continues: bool,
    },
}

fn each_token(text: &str, mut visit: impl FnMut(Token<'_>)) {
    let mut word = String::new();
    let mut continues = false;
    let mut chars = text.chars().chain([' ']).peekable();
    while let Some(c) = chars.next() {
        let in_number =
            c == '.' && word.ends_with(|c: char| c.is_ascii_digit()) && chars.peek().is_some_and(char::is_ascii_digit);
        let unspaced = is_unspaced(c);
        if c.is_ascii_alphanumeric() || in_number {
            word.push(c.to_ascii_lowercase());
        } else if !c.is_ascii() && !unspaced && (c.is_alphanumeric() || is_combining_mark(c)) {
            fold(c, &mut word);
        } else {
            if !word.is_empty() {
                visit(Token::Word(&word));
                word.clear();
            }
            if unspaced {
                visit(Token::Unspaced { c, continues });
            }
        }
        continues = unspaced;
    }
}

fn fold(c: char, word: &mut String) {
    decompose_compatible(c, |part| {
        for lower in part.to_lowercase().filter(|part| !is_combining_mark(*part)) {
            match lower {
                'đ' => word.push('d'),
                'ı' => word.push('i'),
                'ł' => word.push('l'),
                'ø' => word.push('o'),
                'ß' => word.push_str("ss"),
                other => word.push(other),
            }
        }
    });
}

pub fn is_han(c: char) -> bool {
    matches!(c, '\u{3400}'..='\u{4dbf}' | '\u{4e00}'..='\u{9fff}' | '\u{f900}'..='\u{faff}' | '\u{20000}'..='\u{323af}')
}

/// Scripts whose words no space marks: Han, kana, Thai, Lao, Burmese and Khmer; and Hangul, whose particles
/// are written on to the word.
pub fn is_unspaced(c: char) -> bool {
    let is_kana = matches!(c, '\u{3041}'..='\u{30fa}' | '\u{30fc}');
    is_han(c)
        || is_kana
        || matches!(c, '\u{e00}'..='\u{eff}' | '\u{1000}'..='\u{109f}' | '\u{1780}'..='\u{17ff}' | '\u{ac00}'..='\u{d7af}')
}

#[cfg(test)]
mod tests {
    use super::*;

    fn matches(query: &str, text: &str) -> bool {
        let terms = Terms::of(query);
        terms.all() != 0 && terms.found_in(text) == terms.all()
    }

    #[test]
    fn forms_of_a_word_match() {
        for (query, text) in [
            ("kilns", "Kiln"),
            ("cars", "car"),
            ("baking", "bake"),
            ("run", "running"),
            ("repos", "repositories"),
            ("glaez", "glaze"),
            ("pyton", "Python"),
            ("Sao Paulo", "São Paulo"),
            ("đường", "Duong"),
            ("ＲＵＳＴ", "rust"),
            ("3.12", "Python 3.12.1"),
            ("iphone17", "iPhone 17"),
            ("青瓷", "宋代青瓷釉色"),
            ("猫", "养猫指南"),
            ("날씨", "날씨는"),
            ("rust所有权", "Rust 的所有权"),
            ("the who", "The Who"),
        ] {
            assert!(matches(query, text), "{query} in {text}");
        }
    }

    #[test]
    fn other_words_do_not() {
        for (query, text) in [
            ("ratio", "operation"),
            ("tide", "time"),
            ("car", "carbon"),
            ("9110", "91101"),
            ("sourdough", "sour"),
            ("青瓷", "青，瓷"),
        ] {
            assert!(!matches(query, text), "{query} in {text}");
        }
    }

    #[test]
    fn a_near_word_counts_only_beside_another_term() {
        assert_eq!(Terms::of("hydration ratio").found_in("Team radio"), 0);
        let terms = Terms::of("tide tabels");
        assert_eq!(["Dining tables", "Tide tables"].map(|text| terms.found_in(text)), [0, terms.all()]);
    }

    #[test]
    fn operators_and_function_words_are_no_terms() {
        assert!(matches("how to fire a kiln site:a.test -gas -\"raku glaze\" filetype:pdf", "kiln fire"));
        assert!(matches("intitle:kiln 区块链是什么", "kiln 区块链"));
        assert_eq!(Terms::of("?. site:a.test").all(), 0);
    }
}
