//! The stretch of a text that is most like a wording which it lacks.

use std::collections::{HashMap, VecDeque};

use super::folded::{END, FoldedText, Spot, fold};
use super::tokens::Strictness;

/// Words that begin alike are taken for one, so that a plural or a slip of the pen is still close.
const STEM_BYTES: usize = 6;

/// Slides a window a little longer than the wording over each paragraph. It is close if it has half of its letters.
pub fn closest(text: &FoldedText, wanted: &str) -> Option<Spot> {
    let folded = fold(wanted, Strictness::WithoutNotes)?;
    let words: Vec<_> = folded.split(' ').filter(|token| is_a_word(token)).collect();
    let width = words.len() + words.len() / 4 + 1;
    let mut stems = WindowCount::of(words.iter().map(|word| (stem(word), stem(word).len())));
    // Of two that have the same words, the one with their order and their endings wins.
    let mut pairs = WindowCount::of(words.windows(2).map(|pair| ((pair[0], pair[1]), 1)));
    let mut window: VecDeque<WindowWord> = VecDeque::new();
    let mut previous = "";
    let mut best = None;
    let mut best_score = 0;
    for (token, word) in text.tokens().enumerate().filter(|(_, token)| is_a_word(token) || *token == END) {
        let room = if word == END { 0 } else { width - 1 };
        for gone in window.drain(..window.len().saturating_sub(room)) {
            stems.remove(gone.stem);
            pairs.remove(gone.pair);
        }
        let known = stems.add(&stem(word));
        let pair = known.and_then(|_| pairs.add(&(previous, word)));
        previous = word;
        if word != END {
            window.push_back(WindowWord { token, stem: known, pair });
        }
        let score = stems.weight + pairs.weight;
        if known.is_some() && score > best_score && 2 * stems.weight >= stems.full_weight {
            best_score = score;
            best = Some((window[0].token, token));
        }
    }
    let (window_start, last) = best?;
    let mut tokens = text.tokens().enumerate().skip(window_start);
    let (first, _) = tokens.find(|(_, word)| stems.places.contains_key(stem(word)))?;
    Some(text.spot_of_tokens(first..=last))
}

fn is_a_word(token: &str) -> bool {
    token.contains(char::is_alphanumeric)
}

fn stem(word: &str) -> &str {
    let singular = word.strip_suffix('s').filter(|singular| singular.len() > 2).unwrap_or(word);
    &singular[..singular.floor_char_boundary(STEM_BYTES)]
}

struct WindowWord {
    token: usize,
    /// Their places in the counts, if the wording has them.
    stem: Option<usize>,
    pair: Option<usize>,
}

/// How much of the wording the window has. Nothing counts more often than the wording has it.
struct WindowCount<K> {
    places: HashMap<K, usize>,
    /// For each, how many the window still lacks, and what one weighs.
    lacking: Vec<(isize, usize)>,
    weight: usize,
    full_weight: usize,
}

impl<K: Eq + std::hash::Hash> WindowCount<K> {
    fn of(wanted: impl Iterator<Item = (K, usize)>) -> Self {
        let mut count = Self { places: HashMap::new(), lacking: Vec::new(), weight: 0, full_weight: 0 };
        for (key, weight) in wanted {
            let place = *count.places.entry(key).or_insert(count.lacking.len());
            if place == count.lacking.len() {
                count.lacking.push((0, weight));
            }
            count.lacking[place].0 += 1;
            count.full_weight += weight;
        }
        count
    }

    fn add(&mut self, key: &K) -> Option<usize> {
        let place = *self.places.get(key)?;
        let (lacking, weight) = &mut self.lacking[place];
        if *lacking > 0 {
            self.weight += *weight;
        }
        *lacking -= 1;
        Some(place)
    }

    fn remove(&mut self, place: Option<usize>) {
        let Some(place) = place else { return };
        let (lacking, weight) = &mut self.lacking[place];
        *lacking += 1;
        if *lacking > 0 {
            self.weight -= *weight;
        }
    }
}
