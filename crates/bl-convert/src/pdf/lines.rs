//! Words to lines. Gaps and widths are shares of the text's size.

use super::geometry::{Bounds, share};
use super::groups::Groups;
use super::signs::{is_label, is_right_to_left, may_be_bullet};
use super::words::{ScriptLevel, Word, area_of, plain_text};

/// Baselines that differ by less are one.
const SAME_BASELINE: f32 = 0.35;
/// Words that are drawn at different times are of one line if no more parts them. Columns are further apart.
const WIDEST_SPACE: f32 = 0.6;
/// A gap that no justifying explains.
pub const TAB: f32 = 1.6;
const LEAST_PROSE_WIDTH: f32 = 9.0;
const LEAST_PROSE_WORDS: usize = 4;

#[derive(Clone, Debug)]
pub struct TextLine<'a> {
    /// From the left. Never empty.
    pub words: Vec<&'a Word>,
    pub left: f32,
    pub right: f32,
    pub baseline: f32,
    pub size: f32,
}

impl<'a> TextLine<'a> {
    /// `None` if there are no words.
    pub fn new(words: Vec<&'a Word>) -> Option<Self> {
        let is_plain = |word: &Word| !word.is_monospaced && word.text.contains(char::is_alphabetic);
        let usual =
            words.iter().max_by_key(|word| (word.script == ScriptLevel::OnTheLine, is_plain(word), word.text.len()))?;
        let Bounds { left, right, .. } = area_of(words.iter().copied());
        Some(Self { left, right, baseline: usual.baseline, size: usual.size, words })
    }

    pub fn area(&self) -> Bounds {
        Bounds::of_text(self.left, self.right, self.baseline, self.size)
    }

    pub fn first(&self) -> &'a Word {
        self.words[0]
    }

    pub fn last(&self) -> &'a Word {
        self.words[self.words.len() - 1]
    }

    pub fn text(&self) -> String {
        plain_text(&self.words)
    }

    pub fn width_in_sizes(&self) -> f32 {
        (self.right - self.left) / self.size
    }

    /// How far it is below `above`, in sizes.
    pub fn step_from(&self, above: &Self) -> f32 {
        (self.baseline - above.baseline) / self.size.max(above.size)
    }

    pub fn has_size_of(&self, other: &Self) -> bool {
        const LEAST_DIFFERENCE: f32 = 0.08;
        (self.size - other.size).abs() < LEAST_DIFFERENCE * self.size.max(other.size)
    }

    pub fn length_in_words(&self) -> usize {
        self.words.iter().map(|word| word.length_in_words()).sum()
    }

    /// The gap after an item's marker does not count.
    pub fn has_tab(&self) -> bool {
        let text = &self.words[usize::from(is_marker(self.first()))..];
        text.windows(2).any(|pair| pair[1].gap_after(pair[0]) > TAB)
    }

    /// It is long enough to be a full line of a column of text.
    pub fn is_prose(&self) -> bool {
        let is_long = self.width_in_sizes() >= LEAST_PROSE_WIDTH && self.length_in_words() >= LEAST_PROSE_WORDS;
        is_long
            && !self.has_tab()
            && !self.last().is_dots()
            && self.words.iter().any(|word| word.text.contains(char::is_alphabetic))
    }

    /// As in a table of contents.
    pub fn has_leader(&self) -> bool {
        const LEAST_DOTS: usize = 5;
        let mut dots = self.words.chunk_by(|a, b| a.is_dots() && b.is_dots()).filter(|run| run[0].is_dots());
        dots.any(|run| run.iter().map(|word| word.text.chars().count()).sum::<usize>() >= LEAST_DOTS)
    }

    pub fn runs_leftwards(&self) -> bool {
        let with_letters = self.words.iter().filter(|word| word.text.contains(char::is_alphabetic));
        share(with_letters, |word| word.text.contains(is_right_to_left)) >= 0.5
    }
}

pub fn is_marker(word: &Word) -> bool {
    may_be_bullet(&word.text) || is_label(&word.text)
}

/// The words that share a baseline, across the whole page, from the top down. `words` are in the order of drawing.
pub fn rows<'a>(words: impl IntoIterator<Item = &'a Word>) -> Vec<Vec<&'a Word>> {
    // Text that overflows its cell must not be shuffled with the next, so a word is placed by where its phrase starts.
    let mut placed: Vec<(f32, &Word)> = Vec::new();
    for word in words {
        let goes_on = |before: &Word| before.run == word.run && word.gap_after(before) < WIDEST_SPACE;
        let start = placed.last().filter(|(_, before)| goes_on(before)).map_or(word.left, |(start, _)| *start);
        placed.push((start, word));
    }
    placed.sort_by(|a, b| a.1.baseline.total_cmp(&b.1.baseline));
    let mut rows = Vec::new();
    let mut rest = &mut placed[..];
    while let Some(&(_, first)) = rest.first() {
        let is_below = |word: &Word| word.baseline - first.baseline > SAME_BASELINE * word.size.min(first.size);
        let count = rest.iter().position(|(_, word)| is_below(word)).unwrap_or(rest.len());
        let (row, below) = rest.split_at_mut(count);
        row.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.order.cmp(&b.1.order)));
        rows.push(row.iter().map(|(_, word)| *word).collect());
        rest = below;
    }
    rows
}

/// In the order of drawing. A line is a run, with any others that fill its gaps or touch its ends.
pub fn of<'a>(words: &[&'a Word]) -> Vec<TextLine<'a>> {
    let run_count = words.last().map_or(0, |word| word.run as usize + 1);
    let mut groups = Groups::new(run_count);
    for row in rows(words.iter().copied()) {
        for pair in row.windows(2).filter(|pair| pair[0].run != pair[1].run && are_neighbours(pair[0], pair[1])) {
            groups.join(pair[0].run as usize, pair[1].run as usize);
        }
    }
    let mut grouped: Vec<_> = words.iter().map(|word| (groups.first_with(word.run as usize), *word)).collect();
    grouped.sort_by_key(|(group, _)| *group);
    let line = |group: &[(usize, &'a Word)]| {
        let mut words: Vec<_> = group.iter().map(|(_, word)| *word).collect();
        if words[0].run != words[words.len() - 1].run {
            words.sort_by(|a, b| a.left.total_cmp(&b.left));
        }
        TextLine::new(words)
    };
    grouped.chunk_by(|a, b| a.0 == b.0).filter_map(line).collect()
}

fn are_neighbours(left: &Word, right: &Word) -> bool {
    const AFTER_A_MARKER: f32 = 3.0;
    const BESIDE_A_VALUE: f32 = 15.0;
    const DEEPEST_OVERLAP: f32 = 0.3;
    let widest = if left.is_filled_in || right.is_filled_in {
        BESIDE_A_VALUE
    } else if left.order == left.run && is_marker(left) {
        AFTER_A_MARKER
    } else {
        WIDEST_SPACE * left.size.min(right.size) / left.size.max(right.size)
    };
    (-DEEPEST_OVERLAP..widest).contains(&right.gap_after(left))
}
