//! Text as a row of whole words, and phrases to look for in it.

use std::ops::Range;

use bl_text::terms::{Token, each_token, is_unspaced};

/// In lower case and without accents. In a script with no spaces, each character is a word.
#[derive(Clone, Default, PartialEq)]
pub struct Words(pub Vec<String>);

impl Words {
    pub fn of(text: &str) -> Self {
        let mut words = Vec::new();
        each_token(&text.replace("n't", " not").replace("n’t", " not"), |token| match token {
            Token::Word(word) => words.push(word.to_owned()),
            Token::Unspaced { c, .. } => words.push(c.into()),
        });
        Self(words)
    }

    /// In words, of which one is about two unspaced characters.
    pub fn length(&self) -> usize {
        let unspaced = self.0.iter().filter(|word| word.starts_with(is_unspaced)).count();
        self.0.len() - unspaced / 2
    }

    /// The last place at which all of `inner` stands.
    pub fn place_of(&self, inner: &Self) -> Option<Range<usize>> {
        let length = inner.0.len();
        let start = self.0.windows(length.max(1)).rposition(|words| words == inner.0)?;
        Some(start..start + length)
    }

    pub fn without(&self, place: Range<usize>) -> Self {
        Self([&self.0[..place.start], &self.0[place.end..]].concat())
    }
}

pub struct Phrases(Vec<Phrase>);

struct Phrase {
    words: Words,
    /// Its last word may have any ending.
    is_stem: bool,
}

impl Phrases {
    /// Commas part the phrases, and `*` stands for any ending.
    pub fn new(list: &str) -> Self {
        let phrases = list.split(',').map(|text| Phrase { words: Words::of(text), is_stem: text.ends_with('*') });
        Self(phrases.filter(|phrase| !phrase.words.0.is_empty()).collect())
    }

    pub fn are_in(&self, words: &Words) -> bool {
        self.places_in(words).next().is_some()
    }

    pub fn open(&self, words: &Words) -> bool {
        self.0.iter().any(|phrase| phrase.opens(&words.0))
    }

    /// Whether one of them is all of `words`.
    pub fn include(&self, words: &Words) -> bool {
        self.0.iter().any(|phrase| phrase.words == *words)
    }

    pub fn places_in(&self, words: &Words) -> impl Iterator<Item = Range<usize>> {
        (0..words.0.len()).filter_map(move |start| {
            let phrase = self.0.iter().find(|phrase| phrase.opens(&words.0[start..]))?;
            Some(start..start + phrase.words.0.len())
        })
    }
}

impl Phrase {
    fn opens(&self, words: &[String]) -> bool {
        let Some((last, others)) = self.words.0.split_last() else { return false };
        let is_last = |word: &String| word == last || self.is_stem && word.starts_with(last);
        words.starts_with(others) && words.get(others.len()).is_some_and(is_last)
    }
}
