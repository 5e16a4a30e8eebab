//! How much text a reply may have, and how that is counted.

use bl_request::options::Settings;

use super::sentences::byte_of;

/// Texts that have no more than this together are given whole, as a cut would save less than a second call costs.
const TOO_SHORT_TO_STOP_CHARS: usize = 1500;

#[derive(Clone, Copy, Debug)]
pub struct TextBudget {
    pub chars: usize,
    /// The text is for `brief`: each passage has a mark, and a character counts as its JSON does.
    pub has_marks: bool,
    /// `chars` is only a ceiling, and no more is spent than the answer is likely to need.
    pub stops_at_the_answer: bool,
}

impl From<usize> for TextBudget {
    fn from(chars: usize) -> Self {
        Self { chars, has_marks: false, stops_at_the_answer: false }
    }
}

impl TextBudget {
    pub fn of(chars: usize, settings: &Settings) -> Self {
        let shape = settings.shape;
        Self { chars, has_marks: shape.has_marks, stops_at_the_answer: shape.stops_at_the_answer }
    }

    pub fn with_chars(self, chars: usize) -> Self {
        Self { chars, ..self }
    }

    pub fn without_marks(self) -> Self {
        Self { has_marks: false, ..self }
    }

    /// Whether texts that cost this much need no choice of passages.
    pub fn takes_whole(&self, cost: usize) -> bool {
        cost <= self.chars && (!self.stops_at_the_answer || cost <= TOO_SHORT_TO_STOP_CHARS)
    }

    pub fn cost_of(&self, text: &str) -> usize {
        if self.has_marks { costs_in_json(text).map(|(_, cost)| cost).sum() } else { text.chars().count() }
    }

    /// Where it runs out in this text, or `None` if all of that fits. The first character always does.
    pub fn end_in(&self, text: &str) -> Option<usize> {
        if !self.has_marks {
            return byte_of(text, self.chars);
        }
        let mut spent = 0;
        for (at, cost) in costs_in_json(text) {
            spent += cost;
            if spent > self.chars && (at > 0 || self.chars == 0) {
                return Some(at);
            }
        }
        None
    }
}

/// Each character's place, and the most that it takes in `brief`.
fn costs_in_json(text: &str) -> impl Iterator<Item = (usize, usize)> {
    text.char_indices().map(|(at, c)| {
        let cost = match c {
            '"' | '\\' | '\n' | '\r' | '\t' => r"\n".len(),
            '\0'..' ' => r"\u0000".len(),
            // It may be escaped, so as not to pass for a mark.
            '[' if text[at..].starts_with("[@") => r"\\[".len(),
            _ => 1,
        };
        (at, cost)
    })
}
