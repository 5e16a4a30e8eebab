//! Counts the items of a list of several levels, and writes their labels.

use super::numerals::Numerals;

pub const LEVELS: usize = 9;
/// A longer pattern is no label, and every item would repeat it.
const MAX_PATTERN_CHARS: usize = 80;

/// The default is a bullet.
#[derive(Clone, Default)]
pub struct Level {
    pub numerals: Numerals,
    pub start: u32,
    /// Its label, in which `%1` stands for the first level's number, as in `%1.%2)`.
    pub pattern: String,
    /// It counts on after an item of an outer level.
    pub never_restarts: bool,
    /// Its label has the outer levels' numbers in digits, whatever their own numerals.
    pub is_legal: bool,
}

pub type Levels = [Level; LEVELS];

#[derive(Clone, Default)]
pub struct Counters {
    numbers: [Option<u32>; LEVELS],
}

impl Counters {
    /// Counts an item at `level`, from 0, and gives its label. It has the number `restart`, if that is given.
    pub fn next(&mut self, levels: &Levels, level: usize, restart: Option<u32>) -> String {
        let level = level.min(LEVELS - 1);
        for (place, (number, definition)) in self.numbers.iter_mut().zip(levels).enumerate() {
            if place < level {
                // A list may begin with an inner item.
                number.get_or_insert(definition.start);
            } else if place == level {
                *number = restart.or(number.map(|last| last.saturating_add(1))).or(Some(definition.start));
            } else if !definition.never_restarts {
                *number = None;
            }
        }
        let mut label: String = levels[level].pattern.chars().take(MAX_PATTERN_CHARS).collect();
        for (place, (number, definition)) in self.numbers.iter().zip(levels).enumerate().take(level + 1) {
            let numerals = if levels[level].is_legal { Numerals::Decimal } else { definition.numerals };
            label = label.replace(&format!("%{}", place + 1), &numerals.write(number.unwrap_or_default()));
        }
        label
    }
}
