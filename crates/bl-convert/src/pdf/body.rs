//! How most of a file's text looks. Headings, code and the ends of paragraphs are what differs from it.

use rustc_hash::FxHashMap;

use super::geometry::share;
use super::signs::is_wide;
use super::words::Word;

/// Bold letters' strokes are at least this much thicker.
const BOLDER: f32 = 1.27;
/// A file with less in other fonts is typewritten, and its font is no sign of code.
const LEAST_PROPORTIONAL_SHARE: f32 = 0.1;
/// A size that has this share of the text is no heading's.
const COMMON: f32 = 0.2;
/// The steps from line to line that count, in sizes.
const LEADINGS: std::ops::Range<f32> = 0.9..3.0;

pub struct Body {
    pub size: f32,
    /// That of the largest text that is too common to be headings.
    largest_size: f32,
    /// From one baseline to the next, in sizes.
    pub leading: f32,
    pub is_monospaced: bool,
    weight: f32,
    /// Chinese characters have thinner strokes than the letters beside them.
    wide_weight: f32,
}

/// How much text has each value, to a twentieth.
#[derive(Default)]
struct Histogram(FxHashMap<u32, usize>);

impl Histogram {
    const STEPS: f32 = 20.0;

    fn add(&mut self, value: f32, amount: usize) {
        *self.0.entry((value * Self::STEPS).round() as u32).or_default() += amount;
    }

    fn greatest_with_share(&self, share: f32) -> Option<f32> {
        let least = share * self.0.values().sum::<usize>() as f32;
        self.0
            .iter()
            .filter(|(_, amount)| **amount as f32 >= least)
            .map(|(value, _)| *value)
            .max()
            .map(|value| value as f32 / Self::STEPS)
    }

    fn commonest(&self) -> Option<f32> {
        self.0.iter().max_by_key(|(value, amount)| (**amount, **value)).map(|(value, _)| *value as f32 / Self::STEPS)
    }
}

impl Body {
    pub fn of<'a>(sheets: impl Iterator<Item = &'a [Word]> + Clone) -> Self {
        let is_monospaced = share(sheets.clone().flatten(), |word| !word.is_monospaced) < LEAST_PROPORTIONAL_SHARE;
        let [mut sizes, mut leadings, mut weights, mut wide_weights]: [Histogram; 4] = Default::default();
        for words in sheets {
            let mut above: Option<&Word> = None;
            for run in words.chunk_by(|a, b| a.run == b.run) {
                // One word stands for its line.
                let word = &run[run.len() / 2];
                let amount = amount_of_prose(run);
                if is_monospaced || !word.is_monospaced {
                    sizes.add(word.size, amount);
                    if is_wide(word.first_letter()) { &mut wide_weights } else { &mut weights }
                        .add(word.weight, amount);
                    let step = above.map(|above| (word.baseline - above.baseline) / word.size);
                    if let Some(step) = step.filter(|step| LEADINGS.contains(step)) {
                        leadings.add(step, amount);
                    }
                }
                above = Some(word);
            }
        }
        let size = sizes.commonest().unwrap_or(10.0);
        Self {
            size,
            largest_size: sizes.greatest_with_share(COMMON).filter(|largest| *largest < 1.3 * size).unwrap_or(size),
            leading: leadings.commonest().unwrap_or(1.2),
            is_monospaced,
            weight: weights.commonest().unwrap_or_default(),
            wide_weight: wide_weights.commonest().unwrap_or_default(),
        }
    }

    /// `None` for a word that cannot tell: a number, a name in code, or one in an unknown font.
    pub fn is_bold(&self, word: &Word) -> Option<bool> {
        let usual = if is_wide(word.first_letter()) { self.wide_weight } else { self.weight };
        let can_tell = usual > 0.0 && word.weight > 0.0 && word.is_monospaced == self.is_monospaced;
        (can_tell && word.text.contains(char::is_alphabetic)).then_some(word.weight > BOLDER * usual)
    }

    pub fn are_bold(&self, words: &[&Word]) -> bool {
        let mut verdicts = words.iter().filter_map(|word| self.is_bold(word));
        verdicts.next() == Some(true) && verdicts.all(|is_bold| is_bold)
    }

    /// Whether text of this size stands out as larger.
    pub fn is_below(&self, size: f32) -> bool {
        const LARGER: f32 = 1.14;
        size > LARGER * self.size && size > 1.04 * self.largest_size
    }
}

/// Cells and labels count for little, as they are often smaller than the text around them.
fn amount_of_prose(run: &[Word]) -> usize {
    const LONG: usize = 36;
    const PROSE_COUNTS: usize = 5;
    let phrases =
        run.chunk_by(|a, b| b.gap_after(a) < 1.0).map(|phrase| phrase.iter().map(|word| word.text.len()).sum());
    phrases.map(|bytes: usize| if bytes >= LONG { PROSE_COUNTS * bytes } else { bytes }).sum()
}
