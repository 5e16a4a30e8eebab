//! The terms of a query, and where a text matches them: words for spaced scripts, bigrams for the others.

mod index;
mod likeness;
mod query_words;
mod tokens;

pub use self::index::{TermIndex, TermSet, TermsFound};
pub use self::likeness::Matching;
pub use self::query_words::{is_function_word, parts, parts_without_function_words, subject_words};
pub use self::tokens::{
    Token, each_token, has_any_phrase, has_identifier, has_phrase, is_han, is_unspaced, phrase_places,
};

const MAX_SMALL_WORD_CHARS: usize = 4;

#[derive(Debug)]
pub struct Terms {
    index: TermIndex,
    decisive: TermSet,
    /// The terms of the first word that has any.
    first_word: TermSet,
    /// The terms of each word after that, but for weak ones.
    later_words: Vec<TermSet>,
}

/// What was typed between two spaces. A function word has no terms.
struct TypedWord<'a> {
    text: &'a str,
    terms: Vec<TermSet>,
}

impl Terms {
    pub fn of(query: &str) -> Self {
        let mut terms =
            Self { index: TermIndex::new(Matching::Loose), decisive: 0, first_word: 0, later_words: Vec::new() };
        let mut typed = terms.add_query(query, query_words::parts_without_function_words);
        if terms.all() == 0 {
            // In "the who", the function words are the subject.
            typed = terms.add_query(query, query_words::parts);
        }
        if let Some(first) = typed.first() {
            terms.decisive = terms.choose_decisive(first);
        }
        let mut words = terms_by_word(&typed).into_iter().skip_while(|word| *word == 0);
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
        self.index.all()
    }

    /// The terms that tell a page about the query from one about its first word; for one word, that word.
    pub fn decisive(&self) -> TermSet {
        self.decisive
    }

    /// The later words that are short, beside a longer one. In any language such words turn up by chance.
    pub fn small(&self) -> TermSet {
        let longest = self.later_words.iter().map(|word| self.length_of(*word)).max().unwrap_or(0);
        let is_small = |length: usize| length <= MAX_SMALL_WORD_CHARS && length < longest;
        self.later_words.iter().filter(|word| is_small(self.length_of(**word))).fold(0, |small, word| small | word)
    }

    pub fn of_two_letters(&self) -> TermSet {
        let has_two_letters = |word: &str| word.len() == 2 && word.bytes().all(|byte| byte.is_ascii_lowercase());
        self.index.words().filter(|(word, _)| has_two_letters(word)).fold(0, |terms, (_, bit)| terms | bit)
    }

    /// The letters of the longest of these terms. Two unspaced characters are a full word.
    fn length_of(&self, terms: TermSet) -> usize {
        let mut longest = if self.index.has_pair_among(terms) { MAX_SMALL_WORD_CHARS + 1 } else { 1 };
        for (word, bit) in self.index.words() {
            if bit & terms != 0 {
                longest = longest.max(word.chars().count());
            }
        }
        longest
    }

    /// A word that is only near a term counts where another term bears it out: "radio" alone is not "ratio".
    pub fn found_in(&self, text: &str) -> TermSet {
        let found = self.index.scan(text);
        let with_near = found.same | found.near;
        if with_near.count_ones() >= 2 || with_near == self.all() { with_near } else { found.same }
    }

    /// Whether the query's first two words stand together in `text`, as a name does. Initials may come between.
    pub fn opening_is_in(&self, text: &str) -> bool {
        let Some(second_word) = self.later_words.first() else { return false };
        let mut follows_first = false;
        let mut found = false;
        each_token(text, |token| {
            let Token::Word(word) = token else {
                follows_first = false;
                return;
            };
            let mut in_word = TermsFound::default();
            self.index.match_word(word, &mut in_word);
            let terms = in_word.same;
            found |= follows_first && terms & second_word != 0;
            follows_first = terms & self.first_word != 0 || follows_first && query_words::is_weak(word);
        });
        found
    }

    /// The terms that are neither weak nor of the `first` word. Each rule is relaxed if it would leave none.
    fn choose_decisive(&self, first: &TypedWord<'_>) -> TermSet {
        let mut strong = self.all();
        for (word, bit) in self.index.words() {
            if query_words::is_weak(word) {
                strong &= !bit;
            }
        }
        // In unspaced text the first word is taken to be two characters, which touch two bigrams.
        let starts_unspaced = first.text.chars().find(|c| c.is_alphanumeric()).is_some_and(is_unspaced);
        let leading_count = if starts_unspaced { 2 } else { 1 };
        let leading = &first.terms[..first.terms.len().min(leading_count)];
        let candidates = [strong & !union(&first.terms), strong & !union(leading), strong];
        candidates.into_iter().find(|set| *set != 0).unwrap_or(self.all())
    }

    fn add_query<'a>(&mut self, query: &'a str, parts_of: fn(&str) -> Vec<String>) -> Vec<TypedWord<'a>> {
        let mut typed = Vec::new();
        for text in query_words::subject_words(query) {
            typed.push(TypedWord { text, terms: self.add_parts(parts_of(text)) });
        }
        typed
    }

    fn add_parts(&mut self, parts: Vec<String>) -> Vec<TermSet> {
        let mut added = Vec::new();
        for part in parts {
            let chars: Vec<char> = part.chars().collect();
            match chars[..] {
                [c] if is_unspaced(c) => added.push(self.index.add_char(c)),
                [c, ..] if is_unspaced(c) => {
                    for pair in chars.windows(2) {
                        added.push(self.index.add_pair(pair[0], pair[1]));
                    }
                }
                _ => added.push(self.index.add_word(part)),
            }
        }
        added
    }
}

pub fn union(sets: &[TermSet]) -> TermSet {
    sets.iter().fold(0, |all, set| all | set)
}

/// Alternatives joined by `OR` count as one word, and a long unspaced run as several.
fn terms_by_word(typed: &[TypedWord<'_>]) -> Vec<TermSet> {
    let mut words: Vec<TermSet> = Vec::new();
    let mut follows_or = false;
    for TypedWord { text, terms } in typed {
        if *text == "OR" {
            follows_or = true;
            continue;
        }
        if follows_or && let Some(last) = words.last_mut() {
            *last |= union(terms);
        } else if text.chars().any(is_unspaced) && terms.len() >= 3 {
            // Unspaced words are taken to be two characters. Any bigram that touches them will do, as they may not be.
            for start in (0..terms.len()).step_by(2) {
                let touching = &terms[start.saturating_sub(1)..terms.len().min(start + 2)];
                words.push(union(touching));
            }
        } else {
            words.push(union(terms));
        }
        follows_or = false;
    }
    words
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
            ("potter's wheel", "The wheel of a potter"),
        ] {
            assert!(matches(query, text), "{query} in {text}");
        }
    }

    #[test]
    fn english_words_with_one_stem_match_both_ways() {
        for (one, other) in [
            ("use", "using"),
            ("try", "tries"),
            ("dry", "dried"),
            ("go", "going"),
            ("lazy", "laziness"),
            ("happy", "happiness"),
            ("sad", "sadness"),
            ("noisy", "noisiness"),
            ("hoping", "hopeful"),
        ] {
            assert!(matches(one, other) && matches(other, one), "{one} and {other}");
        }
    }

    #[test]
    fn an_endless_word_is_not_stemmed() {
        assert!(!matches("say", &format!("s{}", "ay".repeat(1_000_000))));
    }

    #[test]
    fn other_words_do_not() {
        for (query, text) in [
            ("ratio", "operation"),
            ("tide", "time"),
            ("car", "carbon"),
            ("car", "care"),
            ("hop", "hoping"),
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
