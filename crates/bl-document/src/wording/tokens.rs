//! Cuts a text into the tokens that are compared: words, numbers, signs, and single characters where a script has no
//! spaces. Case, width, white space, quotation marks and the shape of dashes are gone from them.

use bl_text::terms::is_unspaced;
use unicode_normalization::char::{decompose_compatible, is_combining_mark};

use super::notes::{ends_a_clause, is_raised_digit, note_length};
use super::numbers::{self, Join, is_digit};

#[derive(Clone, Copy, PartialEq)]
pub enum Strictness {
    /// What may be a footnote's mark is kept, as it may also be an index or an exponent.
    WithNotes,
    WithoutNotes,
    /// Without punctuation and accents too, and `5mg` and `NewsToday` are two words.
    WordsOnly,
}

/// Gives each token with the byte at which it begins. Returns whether [`Strictness::WithNotes`] would have kept more.
pub fn each_token(text: &str, strictness: Strictness, visit: impl FnMut(&str, usize)) -> bool {
    let mut cutter = TokenCutter { strictness, visit, word: String::new(), start: 0 };
    let mut has_dropped_notes = false;
    let mut note_end = None;
    for (at, c) in text.char_indices() {
        if note_end.is_some_and(|end| at < end) {
            continue;
        } else if c.is_ascii_alphanumeric() {
            // Two boxes that a page sets side by side may come with no space between them.
            if strictness == Strictness::WordsOnly && c.is_ascii_uppercase() && text[..at].ends_with(char::is_lowercase)
            {
                cutter.end_word();
            }
            cutter.add_letter(c.to_ascii_lowercase(), at);
            continue;
        } else if c == ' ' {
            cutter.end_word();
            continue;
        }
        let (before, rest) = text.split_at(at);
        if let Some(length) = note_length(before, rest).or_else(|| star_length(before, rest)) {
            let is_sure = c != '*' && (ends_a_clause(before) || note_end == Some(at) && !has_dropped_notes);
            if is_sure || strictness != Strictness::WithNotes {
                has_dropped_notes |= !is_sure;
                note_end = Some(at + length);
                cutter.end_word();
                continue;
            }
        }
        cutter.add(before, c, &rest[c.len_utf8()..]);
    }
    cutter.end_word();
    has_dropped_notes
}

/// A star at a word's edge is a footnote's, or Markdown in a plain text. Any other multiplies.
fn star_length(before: &str, rest: &str) -> Option<usize> {
    let after = rest.strip_prefix('*')?;
    let is_between = |is_it: fn(char) -> bool| before.ends_with(is_it) && after.starts_with(is_it);
    (!is_between(char::is_alphanumeric) && !is_between(char::is_whitespace)).then_some(1)
}

struct TokenCutter<V> {
    strictness: Strictness,
    visit: V,
    /// The word or number so far, and where it began.
    word: String,
    start: usize,
}

impl<V: FnMut(&str, usize)> TokenCutter<V> {
    fn add(&mut self, before: &str, c: char, after: &str) {
        let at = before.len();
        if is_invisible(c) || self.joins(before, c, after) {
            return;
        }
        match c {
            _ if is_a_dash(c) => self.add_dash(before, c, after),
            '™' | '®' | '©' | '´' | '″' => self.end_word(),
            '…' => self.add_sign(c, at),
            // A syllable would fall apart into its letters.
            '\u{ac00}'..='\u{d7af}' => self.add_folded(c, at),
            _ => {
                if matches!(c, '¼'..='¾' | '⅐'..='⅞') {
                    self.end_word();
                }
                decompose_compatible(c, |part| part.to_lowercase().for_each(|lower| self.add_folded(lower, at)));
            }
        }
    }

    /// Takes a sign that is part of a word or a number.
    fn joins(&mut self, before: &str, c: char, after: &str) -> bool {
        let ends_in_digit = self.word.ends_with(|last: char| last.is_ascii_digit());
        let is_spaced_letter = |c: char| c.is_alphanumeric() && !is_unspaced(c);
        let is_between_letters = self.word.ends_with(is_spaced_letter) && after.starts_with(is_spaced_letter);
        if (is_raised_digit(c) || c == '⁻') && ends_in_digit && !before.ends_with(is_raised_digit) {
            self.word.push('^');
        }
        match c {
            // `mc^2` is also found as "mc2", but `10^6` never as "106".
            '^' if ends_in_digit && after.starts_with(|next| is_digit(next) || is_a_dash(next)) => self.word.push('^'),
            '^' if is_between_letters => {}
            '-' | '−' | '⁻' if self.word.ends_with('^') => self.word.push('-'),
            '_' if is_between_letters => self.word.push('_'),
            // "can" is not in "can't", though "John" is in "John's".
            '\'' | '’' if self.word.ends_with('n') && is_lone_t(after) => self.word.push('\''),
            '$' | '€' | '£' | '¥' if self.word == "-" => {
                self.word.push(c);
                self.end_word();
            }
            '.' if after.starts_with(is_digit) && starts_a_number(before) => {
                self.add_letter('0', before.len());
                self.word.push('.');
            }
            _ if ends_in_digit && !c.is_alphanumeric() && after.starts_with(is_digit) => {
                match numbers::join(before, c, after) {
                    Join::No => return false,
                    Join::Silently => {}
                    Join::As(sign) => self.word.push(sign),
                }
            }
            _ => return false,
        }
        true
    }

    /// A run of dashes is one, but for those that begin an option such as `--force`.
    fn add_dash(&mut self, before: &str, dash: char, after: &str) {
        if numbers::is_minus(before, dash, after) {
            self.end_word();
            return self.add_letter('-', before.len());
        }
        let is_of_an_option = before.strip_suffix('-').is_some_and(|ahead| !ends_in_a_word(ahead))
            && after.starts_with(|next: char| next.is_ascii_alphabetic());
        if is_of_an_option || !before.ends_with(is_a_dash) {
            self.add_sign('-', before.len());
        }
    }

    fn add_folded(&mut self, c: char, at: usize) {
        match c {
            _ if is_combining_mark(c) && self.strictness == Strictness::WordsOnly => {}
            _ if is_combining_mark(c) && !self.word.is_empty() => self.word.push(c),
            _ if is_unspaced(c) => {
                self.end_word();
                self.add_letter(c, at);
            }
            'ς' => self.add_letter('σ', at),
            '⁄' => self.add_letter('/', at),
            _ if c.is_alphanumeric() => self.add_letter(c, at),
            // A bar is the line between two cells.
            _ if c.is_whitespace() || c.is_control() || "|\"'`‘’‚“”„«»‹›「」『』′".contains(c) => {
                self.end_word()
            }
            '。' => self.add_sign('.', at),
            '、' => self.add_sign(',', at),
            _ => self.add_sign(c, at),
        }
    }

    fn add_letter(&mut self, c: char, at: usize) {
        if let Some(last) = self.word.chars().next_back() {
            let follows_unspaced = !last.is_ascii() && self.word.starts_with(is_unspaced);
            let starts_a_unit = self.strictness == Strictness::WordsOnly && last.is_ascii_digit() && c.is_alphabetic();
            if follows_unspaced || starts_a_unit {
                self.end_word();
            }
        }
        if self.word.is_empty() {
            self.start = at;
        }
        self.word.push(c);
    }

    fn add_sign(&mut self, sign: char, at: usize) {
        self.end_word();
        let is_punctuation = || ".,;:!?…-_/\\()[]{}*·•《》〈〉【】".contains(sign);
        if self.strictness != Strictness::WordsOnly || !is_punctuation() {
            (self.visit)(sign.encode_utf8(&mut [0; 4]), at);
        }
    }

    fn end_word(&mut self) {
        if !self.word.is_empty() {
            (self.visit)(&self.word, self.start);
            self.word.clear();
        }
    }
}

/// A soft hyphen, a joiner, a direction mark or a selector.
fn is_invisible(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}')
}

fn is_a_dash(c: char) -> bool {
    matches!(c, '-' | '‐'..='―' | '−' | '－')
}

fn ends_in_a_word(text: &str) -> bool {
    text.strip_suffix(['\'', '"', '’', '”']).unwrap_or(text).ends_with(char::is_alphanumeric)
}

fn is_lone_t(text: &str) -> bool {
    text.strip_prefix(['t', 'T']).is_some_and(|after| !after.starts_with(char::is_alphanumeric))
}

fn starts_a_number(before: &str) -> bool {
    before.chars().next_back().is_none_or(|last| last.is_whitespace() || matches!(last, '$' | '-' | '−' | '(' | '='))
}
