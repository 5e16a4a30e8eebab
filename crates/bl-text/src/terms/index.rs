//! A query's words, characters and pairs of characters, each with a bit, and the scan of a text for them.

use std::collections::HashMap;

use super::likeness::{Likeness, Matching, QueryWord};
use super::tokens::{Token, each_token};

/// A set of a query's terms, one bit each.
pub type TermSet = u128;

#[derive(Debug)]
pub struct TermIndex {
    matching: Matching,
    words: Vec<(QueryWord, TermSet)>,
    /// Every unspaced character of the query. One that is only part of a pair has no bit.
    chars: HashMap<char, TermSet>,
    pairs: HashMap<(char, char), TermSet>,
    all: TermSet,
}

/// What a text has of the terms.
#[derive(Default)]
pub struct TermsFound {
    pub same: TermSet,
    /// Those that it has but for a typo.
    pub near: TermSet,
    /// How many words and unspaced characters it has in all.
    pub tokens: usize,
}

impl TermIndex {
    pub fn new(matching: Matching) -> Self {
        Self { matching, words: Vec::new(), chars: HashMap::new(), pairs: HashMap::new(), all: 0 }
    }

    pub fn all(&self) -> TermSet {
        self.all
    }

    pub fn words(&self) -> impl Iterator<Item = (&str, TermSet)> {
        self.words.iter().map(|(word, bit)| (word.text.as_str(), *bit))
    }

    pub(super) fn has_pair_among(&self, terms: TermSet) -> bool {
        self.pairs.values().any(|bit| bit & terms != 0)
    }

    pub fn add_word(&mut self, text: String) -> TermSet {
        let word = QueryWord::new(text, self.matching);
        if let Some((_, bit)) = self.words.iter().find(|(known, _)| known.is_same_term(&word)) {
            return *bit;
        }
        let bit = self.next_bit();
        self.words.push((word, bit));
        bit
    }

    pub fn add_char(&mut self, c: char) -> TermSet {
        if let Some(bit) = self.chars.get(&c).filter(|bit| **bit != 0) {
            return *bit;
        }
        let bit = self.next_bit();
        self.chars.insert(c, bit);
        bit
    }

    pub fn add_pair(&mut self, first: char, second: char) -> TermSet {
        if let Some(bit) = self.pairs.get(&(first, second)) {
            return *bit;
        }
        let bit = self.next_bit();
        self.pairs.insert((first, second), bit);
        self.chars.entry(first).or_default();
        self.chars.entry(second).or_default();
        bit
    }

    /// Also for a term that the caller looks for itself. Terms past the 128th share its bit.
    pub fn next_bit(&mut self) -> TermSet {
        let bit = 1 << self.all.count_ones().min(TermSet::BITS - 1);
        self.all |= bit;
        bit
    }

    pub fn scan(&self, text: &str) -> TermsFound {
        let mut found = TermsFound::default();
        // The last unspaced character, if the query has it.
        let mut previous = None;
        each_token(text, |token| {
            found.tokens += 1;
            match token {
                Token::Word(word) => self.match_word(word, &mut found),
                Token::Unspaced { c, continues } => {
                    let Some(alone) = self.chars.get(&c) else {
                        previous = None;
                        return;
                    };
                    found.same |= alone;
                    if continues && let Some(previous) = previous {
                        found.same |= self.pairs.get(&(previous, c)).unwrap_or(&0);
                    }
                    previous = Some(c);
                }
            }
        });
        found
    }

    pub(super) fn match_word(&self, word: &str, found: &mut TermsFound) {
        for (term, bit) in &self.words {
            match term.likeness(word) {
                Likeness::SameWord => found.same |= bit,
                Likeness::Near => found.near |= bit,
                Likeness::None => {}
            }
        }
    }
}
