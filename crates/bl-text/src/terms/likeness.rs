//! Whether a word of a text is a word of the query: in another form, or but for a typo.

use std::borrow::Cow;

use rust_stemmers::{Algorithm, Stemmer};

/// No real word is longer, and a page can hold megabytes without a space.
const MAX_WORD_CHARS: usize = 64;

/// Which words of a text stand for a word of the query.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Matching {
    /// Any form of it, in any language, and typos. This tells whether a result is about the query at all.
    Loose,
    /// Only those with its English stem. This tells one passage of a page from the next.
    ByStem,
}

pub enum Likeness {
    SameWord,
    /// The query may have a typo, or this may be another word.
    Near,
    None,
}

/// A word of the query, with what would otherwise be worked out again for each word of a text.
#[derive(Debug)]
pub struct QueryWord {
    pub text: String,
    length: usize,
    stem: String,
    matching: Matching,
}

impl QueryWord {
    pub fn new(text: String, matching: Matching) -> Self {
        Self { length: text.chars().count(), stem: stem(&text).into_owned(), text, matching }
    }

    pub fn is_same_term(&self, other: &Self) -> bool {
        match self.matching {
            Matching::Loose => self.text == other.text,
            Matching::ByStem => self.stem == other.stem,
        }
    }

    pub fn likeness(&self, word: &str) -> Likeness {
        if self.text.as_bytes().first() != word.as_bytes().first() {
            Likeness::None
        } else if self.matching == Matching::ByStem {
            if self.has_stem_of(word) { Likeness::SameWord } else { Likeness::None }
        } else if self.has_form(word) {
            Likeness::SameWord
        } else if self.may_be_typo_of(word) {
            Likeness::Near
        } else {
            Likeness::None
        }
    }

    fn has_stem_of(&self, word: &str) -> bool {
        // Stemming is the slow step, and forms of a word have all but the last letter of its stem in common.
        let shared = if self.stem.len() > 2 { self.stem.len() - 1 } else { self.stem.len() };
        let may_share_stem = word.as_bytes().starts_with(&self.stem.as_bytes()[..shared]);
        word == self.text || may_share_stem && stem(word) == self.stem
    }

    /// The same word, give or take an ending.
    fn has_form(&self, word: &str) -> bool {
        let shared = self.text.chars().zip(word.chars()).take_while(|(a, b)| a == b).count();
        let word_length = word.chars().take(MAX_WORD_CHARS).count();
        let shorter = self.length.min(word_length);
        let longer = self.length.max(word_length);
        if shared == longer || starts_with_digit(&self.text) {
            return word.strip_prefix(&self.text).is_some_and(|rest| !starts_with_digit(rest));
        }
        let is_one_letter_longer = shared == shorter && longer == shorter + 1;
        let is_plural = is_one_letter_longer && shorter >= 3 && (self.text.ends_with('s') || word.ends_with('s'));
        let is_lengthened = shared == self.length && shared >= 4;
        let is_shortened = shared == word_length && shared >= 4 && 2 * shared >= self.length;
        // This serves the languages that the stemmer does not know.
        let differs_only_in_ending = shared >= 5 && shared + 3 >= shorter;
        is_plural || is_lengthened || is_shortened || differs_only_in_ending || shared >= 2 && self.has_stem_of(word)
    }

    fn may_be_typo_of(&self, word: &str) -> bool {
        let word_length = word.chars().take(MAX_WORD_CHARS).count();
        let typos = match self.length.max(word_length) {
            ..5 => return false,
            5..9 => 1,
            _ => 2,
        };
        if starts_with_digit(&self.text) || self.length.abs_diff(word_length) > typos {
            return false;
        }
        strsim::osa_distance(&self.text, word) <= typos
    }
}

fn starts_with_digit(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_digit())
}

fn stem(word: &str) -> Cow<'_, str> {
    // The stemmer copies the word for each letter that it changes, which is quadratic on a long one.
    if word.len() > MAX_WORD_CHARS || !word.is_ascii() {
        return word.into();
    }
    // Named here as a constant, so that the optimiser can leave the other languages out.
    Stemmer::create(Algorithm::English).stem(word)
}
