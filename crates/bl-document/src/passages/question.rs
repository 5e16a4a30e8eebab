//! The terms of a question, where a text has them, and what kind of answer it asks for.

use std::collections::HashMap;

use bl_text::terms::{self, Token, each_token, is_unspaced, stem};

/// A set of a question's terms, one bit each.
pub type TermBits = u128;

/// What these count beside a word, or a pair of Chinese characters.
const LONE_CHARACTER: f32 = 0.3;
const IDENTIFIER: f32 = 1.5;
/// Makes a pair of a lone character, by standing before it.
const NO_CHAR: char = '\0';

#[derive(Debug, Default)]
pub struct Question {
    words: Vec<QuestionWord>,
    pairs: HashMap<(char, char), TermBits>,
    identifiers: Vec<Identifier>,
    /// For each term, what it counts beside a whole word.
    pub(crate) weights: Vec<f32>,
    pub(crate) wants: Wanted,
}

#[derive(Debug)]
struct QuestionWord {
    text: String,
    stem: String,
    bit: TermBits,
}

/// A name such as `max_wal_size` or `--force`, which counts again where it stands whole.
#[derive(Debug)]
struct Identifier {
    text: String,
    /// A text that lacks one of these terms cannot hold it.
    parts: TermBits,
    bit: TermBits,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Wanted {
    #[default]
    Anything,
    Date,
    Number,
    Name,
    Code,
}

/// The first that fits counts.
#[rustfmt::skip]
const CUES: [(Wanted, &[&str]); 4] = [
    (Wanted::Code, &["example", "examples", "command", "commands", "syntax", "示例", "例子", "命令", "代码"]),
    (Wanted::Date, &["when", "what year", "which year", "what date", "什么时候", "何时", "哪年", "哪一年", "时间", "日期", "几月"]),
    (Wanted::Number, &["how many", "how much", "how long", "how old", "how big", "how large", "size", "多少", "几", "多久", "多大", "多高"]),
    (Wanted::Name, &["who", "whose", "where", "name of"]),
];
/// Words that hold a cue, and ask for nothing.
const FALSE_CUES: [&str; 3] = ["几乎", "几何", "多大程度"];

fn wanted_by(query: &str) -> Wanted {
    let mut query = query.to_owned();
    for word in FALSE_CUES {
        query = query.replace(word, " ");
    }
    let cued = CUES.iter().find(|(_, cues)| cues.iter().any(|cue| terms::has_phrase(&query, cue)));
    cued.map_or(Wanted::Anything, |(wanted, _)| *wanted)
}

impl Question {
    pub fn of(query: &str) -> Self {
        let mut question = Self { wants: wanted_by(query), ..Self::default() };
        // In "the who", the function words are the subject.
        for parts_of in [terms::parts_without_function_words, terms::parts] {
            if question.weights.is_empty() {
                for typed in terms::subject_words(query) {
                    question.add(typed, parts_of(typed));
                }
            }
        }
        question
    }

    pub fn has_terms(&self) -> bool {
        !self.weights.is_empty()
    }

    pub(crate) fn words(&self) -> Vec<&str> {
        self.words.iter().map(|word| word.text.as_str()).collect()
    }

    fn add(&mut self, typed: &str, parts: Vec<String>) {
        let mut own = 0;
        for part in parts {
            if !part.starts_with(is_unspaced) {
                own |= self.add_word(part);
                continue;
            }
            let mut previous = None;
            for c in part.chars() {
                self.add_pair((NO_CHAR, c), LONE_CHARACTER);
                if let Some(previous) = previous.replace(c) {
                    self.add_pair((previous, c), 1.0);
                }
            }
        }
        let name = typed.trim_matches(|c: char| !c.is_alphanumeric() && c != '-' && c != '_').to_lowercase();
        if own != 0 && name.contains(['_', '.', '-', ':', '/']) && name.is_ascii() {
            let bit = self.next_bit(IDENTIFIER);
            self.identifiers.push(Identifier { text: name, parts: own, bit });
        }
    }

    fn add_word(&mut self, text: String) -> TermBits {
        let stem = stem(&text).into_owned();
        if let Some(known) = self.words.iter().find(|known| known.stem == stem) {
            return known.bit;
        }
        let bit = self.next_bit(1.0);
        self.words.push(QuestionWord { text, stem, bit });
        bit
    }

    fn add_pair(&mut self, pair: (char, char), weight: f32) {
        if !self.pairs.contains_key(&pair) {
            let bit = self.next_bit(weight);
            self.pairs.insert(pair, bit);
        }
    }

    /// Terms past the 128th share its bit.
    fn next_bit(&mut self, weight: f32) -> TermBits {
        if self.weights.len() < TermBits::BITS as usize {
            self.weights.push(weight);
        }
        1 << (self.weights.len() - 1)
    }

    /// The terms that `text` has, and how many words and characters it has in all.
    pub(crate) fn found_in(&self, text: &str) -> (TermBits, usize) {
        let mut found = 0;
        let mut tokens = 0;
        // The character before, if the question has it.
        let mut previous = None;
        each_token(text, |token| {
            tokens += 1;
            match token {
                Token::Word(word) => {
                    for term in self.words.iter().filter(|term| term.has_form(word)) {
                        found |= term.bit;
                    }
                }
                Token::Unspaced { c, continues } => {
                    let own = self.pairs.get(&(NO_CHAR, c));
                    if let Some(own) = own {
                        let pair = previous.filter(|_| continues).and_then(|previous| self.pairs.get(&(previous, c)));
                        found |= own | pair.unwrap_or(&0);
                    }
                    previous = own.map(|_| c);
                }
            }
        });
        for name in &self.identifiers {
            if found & name.parts == name.parts && holds_whole(&text.to_ascii_lowercase(), &name.text) {
                found |= name.bit;
            }
        }
        (found, tokens)
    }
}

impl QuestionWord {
    fn has_form(&self, word: &str) -> bool {
        // Stemming is the slow step, and forms of a word have all but the last letter of its stem in common.
        let start = &self.stem.as_bytes()[..self.stem.len().saturating_sub(1).max(self.stem.len().min(2))];
        word == self.text || word.as_bytes().starts_with(start) && stem(word) == self.stem
    }
}

fn holds_whole(text: &str, name: &str) -> bool {
    let goes_on = |c: char| c.is_ascii_alphanumeric() || c == '_' || c == '-';
    text.match_indices(name)
        .any(|(at, _)| !text[..at].ends_with(goes_on) && !text[at + name.len()..].starts_with(goes_on))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cue_is_a_whole_word() {
        let queries = ["default block size", "emphasize somewhere", "When?", "灯塔有几层", "几乎没有潮汐"];
        let wanted = [Wanted::Number, Wanted::Anything, Wanted::Date, Wanted::Number, Wanted::Anything];
        assert_eq!(queries.map(wanted_by), wanted);
    }
}
