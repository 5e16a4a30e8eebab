//! Rows of text, cut at their wide gaps into what may be cells. Gaps are shares of the text's size.

use crate::pdf::lines::{self, TextLine, is_marker};
use crate::pdf::rules::Rulings;
use crate::pdf::signs::{is_bullet, is_figure, is_wide, starts_caption};
use crate::pdf::words::{ScriptLevel, Word};

const WIDEST_SPACE: f32 = 0.75;
/// A typewriter's space is as wide as its letters, and Chinese characters are spread to fill a cell.
const WIDEST_BROAD_SPACE: f32 = 1.05;
/// A space that parts thousands is narrower.
const WIDEST_SPACE_IN_A_NUMBER: f32 = 0.42;
/// A phrase of this many words is like prose.
pub const MANY_WORDS: usize = 6;

/// Words that stand close together on one line.
pub type CellPhrase<'a> = TextLine<'a>;

#[derive(Clone)]
pub struct TextRow<'a> {
    /// From the left. Never empty.
    pub phrases: Vec<CellPhrase<'a>>,
    pub baseline: f32,
    pub size: f32,
    /// Dot leaders, which are in no phrase.
    pub fillers: Vec<&'a Word>,
}

impl<'a> TextRow<'a> {
    pub fn left(&self) -> f32 {
        self.phrases[0].left
    }

    pub fn right(&self) -> f32 {
        self.phrases[self.phrases.len() - 1].right
    }

    pub fn words(&self) -> impl Iterator<Item = &'a Word> {
        self.phrases.iter().flat_map(|phrase| &phrase.words).chain(&self.fillers).copied()
    }

    pub fn step_from(&self, above: &Self) -> f32 {
        (self.baseline - above.baseline) / self.size.max(above.size)
    }

    /// An item of a list has a gap too.
    pub fn has_cells(&self) -> bool {
        match &self.phrases[..] {
            [_] => false,
            [marker, text] if marker.words.len() == 1 && is_marker(marker.first()) => are_figures(&text.words),
            phrases => !phrases.iter().all(is_wordy),
        }
    }

    /// Its cells after the first hold a figure.
    pub fn has_figures(&self) -> bool {
        self.phrases[1..].iter().any(|phrase| are_figures(&phrase.words))
    }

    pub fn is_caption(&self) -> bool {
        starts_caption(&self.phrases[0].text())
    }
}

pub fn is_wordy(phrase: &CellPhrase<'_>) -> bool {
    phrase.length_in_words() >= MANY_WORDS
}

/// Marks of notes do not count.
pub fn are_figures(words: &[&Word]) -> bool {
    !words.is_empty() && words.iter().all(|word| word.script != ScriptLevel::OnTheLine || is_figure(&word.text))
}

/// A year is a figure that often heads a column.
pub fn are_amounts(words: &[&Word]) -> bool {
    let is_year = |word: &&Word| {
        word.text.get(..4).and_then(|start| start.parse().ok()).is_some_and(|year: u16| (1900..2100).contains(&year))
    };
    are_figures(words) && !words.iter().any(is_year)
}

/// From the top down. A row that is only a typed rule is left with the row above, as its filler.
pub fn rows<'a>(words: impl IntoIterator<Item = &'a Word>, rules: &Rulings) -> Vec<TextRow<'a>> {
    let mut rows: Vec<TextRow<'a>> = Vec::new();
    for row in lines::rows(words) {
        let (kept, fillers) = without_fillers(row);
        let phrases: Vec<_> = kept
            .chunk_by(|a, b| are_one_phrase(a, b, rules))
            .filter_map(|words| TextLine::new(words.to_vec()))
            .collect();
        let phrases = with_signs_joined(phrases);
        match phrases.iter().max_by_key(|phrase| phrase.words.len()) {
            Some(&TextLine { baseline, size, .. }) => rows.push(TextRow { phrases, baseline, size, fillers }),
            None => rows.last_mut().into_iter().for_each(|above| above.fillers.extend(&fillers)),
        }
    }
    rows
}

fn without_fillers(row: Vec<&Word>) -> (Vec<&Word>, Vec<&Word>) {
    /// Fewer that stand alone mean "no value".
    const LEAST_SIGNS: usize = 4;
    let is_typed_rule =
        |word: &&Word| word.text.len() >= LEAST_SIGNS && word.text.chars().all(|c| "-_=+|─".contains(c));
    if row.iter().all(is_typed_rule) {
        return (Vec::new(), row);
    }
    let (mut kept, mut fillers): (Vec<&Word>, Vec<&Word>) = (Vec::new(), Vec::new());
    for run in row.chunk_by(|a, b| a.is_dots() && b.is_dots() && b.gap_after(a) < WIDEST_BROAD_SPACE) {
        let dots: usize = run.iter().filter(|word| word.is_dots()).map(|word| word.text.chars().count()).sum();
        let follows_a_label =
            kept.last().is_some_and(|label| !is_figure(&label.text) && run[0].gap_after(label) < WIDEST_SPACE);
        let is_leader = dots >= LEAST_SIGNS || dots > 0 && run.len() > 1 && follows_a_label;
        if is_leader { &mut fillers } else { &mut kept }.extend(run);
    }
    (kept, fillers)
}

fn are_one_phrase(before: &Word, word: &Word, rules: &Rulings) -> bool {
    const DEEPEST_OVERLAP: f32 = 0.5;
    /// In points. Text may touch its cell's side.
    const TOUCH: f32 = 0.5;
    let is_number = |word: &Word| {
        word.script == ScriptLevel::OnTheLine
            && word.text.contains(|c: char| c.is_ascii_digit())
            && is_figure(&word.text)
    };
    let widest = if is_number(before) && is_number(word) {
        WIDEST_SPACE_IN_A_NUMBER
    } else if before.is_monospaced && word.is_monospaced
        || is_wide(before.last_letter()) && before.text.chars().count() == 1
    {
        WIDEST_BROAD_SPACE
    } else {
        WIDEST_SPACE
    };
    let gap = word.gap_after(before);
    let is_over = gap < -DEEPEST_OVERLAP && word.script == ScriptLevel::OnTheLine;
    gap < widest && !is_over && !rules.down.part(before.right - TOUCH, word.left + TOUCH, word.area().middle().1)
}

/// A currency's sign and a bullet stand at their cell's left, far from what they belong to.
fn with_signs_joined(phrases: Vec<CellPhrase<'_>>) -> Vec<CellPhrase<'_>> {
    const AFTER_A_BULLET: f32 = 2.5;
    let mut joined: Vec<CellPhrase<'_>> = Vec::new();
    for phrase in phrases {
        let belongs = |sign: &CellPhrase<'_>| {
            let is_currency = matches!(&*sign.first().text, "$" | "€" | "£" | "¥") && are_figures(&phrase.words);
            let starts_item = is_bullet(&sign.first().text) && phrase.first().text.contains(char::is_alphabetic);
            sign.words.len() == 1
                && (is_currency || starts_item && phrase.first().gap_after(sign.first()) < AFTER_A_BULLET)
        };
        match joined.last_mut() {
            Some(sign) if belongs(sign) => {
                sign.right = phrase.right;
                sign.words.extend(phrase.words);
            }
            _ => joined.push(phrase),
        }
    }
    joined
}
