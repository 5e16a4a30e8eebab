//! A word, or the part of one that is in one style.

use std::rc::Rc;

use url::Url;

use super::spaces::{self, SpaceEvidence};
use crate::pdf::geometry::Bounds;
use crate::pdf::signs::is_wide;

#[derive(Clone, Debug)]
pub struct Word {
    /// Never empty. Its letters are in the order in which they stand, from the left.
    pub text: Box<str>,
    pub left: f32,
    pub right: f32,
    /// An exponent has the baseline and the size of what it is raised from.
    pub baseline: f32,
    pub size: f32,
    /// The thickness of its strokes, or 0 if that is unknown.
    pub weight: f32,
    /// Its place among its sheet's words, which are in the order of drawing.
    pub order: u32,
    /// Words that are drawn one after the other along one line share this.
    pub run: u32,
    /// No space parts it from the word before it in its run.
    pub is_attached: bool,
    pub is_monospaced: bool,
    pub is_struck: bool,
    /// It is a form's value.
    pub is_filled_in: bool,
    pub is_in_a_fraction: bool,
    pub script: ScriptLevel,
    pub link: Option<Rc<Url>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ScriptLevel {
    OnTheLine,
    Raised,
    Lowered,
}

impl Word {
    pub fn area(&self) -> Bounds {
        Bounds::of_text(self.left, self.right, self.baseline, self.size)
    }

    pub fn first_letter(&self) -> char {
        self.text.chars().next().unwrap_or(' ')
    }

    pub fn last_letter(&self) -> char {
        self.text.chars().next_back().unwrap_or(' ')
    }

    /// The room between `before` and this, as a share of their size.
    pub fn gap_after(&self, before: &Self) -> f32 {
        (self.left - before.right) / self.size.max(before.size)
    }

    pub fn is_drawn_next_after(&self, before: &Self) -> bool {
        self.order == before.order + 1
    }

    pub fn has_space_after(&self, before: &Self) -> bool {
        if self.run == before.run && self.is_drawn_next_after(before) {
            return !self.is_attached;
        }
        let gap = self.gap_after(before);
        gap < -spaces::OVERLAP
            || spaces::stands_between(before.last_letter(), self.first_letter(), gap, SpaceEvidence::default())
    }

    /// How many words it is as long as. Chinese has no spaces, and about two characters a word.
    pub fn length_in_words(&self) -> usize {
        if is_wide(self.first_letter()) {
            self.text.chars().count().div_ceil(2)
        } else {
            usize::from(!self.is_attached)
        }
    }

    pub fn is_dots(&self) -> bool {
        self.text.chars().all(|c| matches!(c, '.' | '·' | '․' | '…'))
    }
}

/// The least area that holds them.
pub fn area_of<'a>(words: impl IntoIterator<Item = &'a Word>) -> Bounds {
    words.into_iter().map(Word::area).reduce(Bounds::with).unwrap_or_default()
}

/// The words of one line, with no styles.
pub fn plain_text(words: &[&Word]) -> String {
    let mut text = String::new();
    for (at, word) in words.iter().enumerate() {
        if at > 0 && word.has_space_after(words[at - 1]) {
            text.push(' ');
        }
        text.push_str(&word.text);
    }
    text
}
