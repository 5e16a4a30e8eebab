//! Lists as RTF and `.doc` files store them: definitions, and the uses of them that paragraphs name by number.

use std::collections::HashMap;

use super::builder::Role;
use super::lists::{Counters, LEVELS, Level, Levels};
use super::numerals::Numerals;

const BULLET: u8 = 23;
const NO_NUMBER: u8 = 255;
/// Word indents by this many twentieths of a point for each step.
const INDENT_STEP: i32 = 360;

#[derive(Default)]
pub struct CodedLists {
    pub uses: HashMap<u16, CodedList>,
    /// The uses of one definition count on from one another.
    counters: HashMap<u32, Counters>,
}

#[derive(Clone, Default)]
pub struct CodedList {
    pub definition: u32,
    /// That of its outermost level. A list is often nested in another by that alone.
    pub indent: i32,
    levels: Levels,
    is_unmarked: [bool; LEVELS],
    /// The number of its first item at each level, if it does not count on.
    restarts: [Option<u32>; LEVELS],
}

pub struct CodedLevel {
    pub numerals: u8,
    pub start: u32,
    /// Its label, in which the characters 0 to 8 stand for the numbers of the levels.
    pub pattern: String,
    pub is_legal: bool,
    pub never_restarts: bool,
}

impl CodedList {
    pub fn set_level(&mut self, level: usize, coded: &CodedLevel) {
        if level >= LEVELS {
            return;
        }
        let mut pattern = String::new();
        for c in coded.pattern.chars().take(u8::MAX.into()).filter(|_| coded.numerals != BULLET) {
            match c as usize {
                place if place == level && coded.numerals == NO_NUMBER => {}
                place @ ..LEVELS => pattern += &format!("%{}", place + 1),
                _ => pattern.push(c),
            }
        }
        self.is_unmarked[level] = pattern.trim().is_empty() && coded.numerals != BULLET;
        let CodedLevel { start, is_legal, never_restarts, .. } = *coded;
        self.levels[level] = Level { numerals: numerals(coded.numerals), start, pattern, never_restarts, is_legal };
    }

    pub fn restart(&mut self, level: usize, start: u32) {
        if level < LEVELS {
            self.levels[level].start = start;
            self.restarts[level] = Some(start);
        }
    }
}

impl CodedLists {
    /// Counts an item, and gives its depth and its label. `None` if it shows no marker.
    pub fn count(&mut self, list: u16, level: usize) -> Option<(usize, String)> {
        let (list, level) = (self.uses.get_mut(&list)?, level.min(LEVELS - 1));
        let counters = self.counters.entry(list.definition).or_default();
        let label = counters.next(&list.levels, level, list.restarts[level].take());
        (!list.is_unmarked[level]).then_some((depth_of_indent(list.indent) + level, label))
    }
}

pub fn depth_of_indent(indent: i32) -> usize {
    usize::try_from(indent.saturating_add(INDENT_STEP / 2) / INDENT_STEP).unwrap_or_default()
}

/// The role of a paragraph that has this depth and label in a list.
pub fn role_in_list(own: Role, item: Option<(usize, String)>) -> Role {
    match (own, item) {
        (Role::Heading { level, .. }, Some((_, label))) => Role::Heading { level, label },
        (own @ Role::Code, _) | (own, None) => own,
        (_, Some((depth, label))) => Role::Item { depth, label },
    }
}

fn numerals(code: u8) -> Numerals {
    match code {
        1 => Numerals::UpperRoman,
        2 => Numerals::LowerRoman,
        3 => Numerals::UpperLetters,
        4 => Numerals::LowerLetters,
        10 | 11 | 33 | 35..=37 | 39 => Numerals::Chinese,
        18 | 28 => Numerals::Circled,
        22 => Numerals::TwoDigits,
        30 => Numerals::Stems,
        _ => Numerals::Decimal,
    }
}
