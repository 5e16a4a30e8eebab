//! The units of one text that have been chosen, and what they cost.

use std::collections::BTreeSet;

use super::joints::joint;
use super::units::{Form, Units};

pub struct Selection<'a> {
    pub text: &'a Units<'a>,
    pub chosen: BTreeSet<usize>,
}

impl<'a> Selection<'a> {
    pub fn new(text: &'a Units<'a>) -> Self {
        Self { text, chosen: BTreeSet::new() }
    }

    /// The characters that one more unit would add. It is below 0 where a short unit takes the place of a gap.
    pub fn cost_of(&self, unit: usize) -> isize {
        let before = self.chosen.range(..unit).next_back().copied();
        let after = self.chosen.range(unit + 1..).next().copied();
        let length = |before, after| joint(self.text, before, after).chars().count() as isize;
        let replaced = if self.chosen.is_empty() { 0 } else { length(before, after) };
        length(before, Some(unit)) + self.text.markdown(unit).chars().count() as isize + length(Some(unit), after)
            - replaced
    }

    pub fn touches(&self, unit: usize) -> bool {
        self.chosen.range(unit.saturating_sub(1)..=unit + 1).next().is_some()
    }

    pub fn content(&self) -> String {
        let mut content = String::new();
        let mut before = None;
        for unit in &self.chosen {
            content.extend([joint(self.text, before, Some(*unit)), self.text.markdown(*unit)]);
            before = Some(*unit);
        }
        if before.is_some() {
            content.push_str(&joint(self.text, before, None));
        }
        content
    }

    /// The first unit of each unbroken run within one section. A run of labels alone is no passage, unless there is nothing else.
    pub fn starts(&self) -> Vec<usize> {
        let chosen = Vec::from_iter(self.chosen.iter().copied());
        let units = &self.text.units;
        let ends_section = |unit: usize, next: usize| {
            let is_another_part = self.text.block(unit).part != self.text.block(next).part;
            is_another_part || units[next].form == Form::Heading && !units[unit].is_label()
        };
        let runs = chosen.chunk_by(|unit, next| unit + 1 == *next && !ends_section(*unit, *next));
        let has_text = |run: &[usize]| run.iter().any(|unit| !self.text.units[*unit].is_label());
        let has_any_text = has_text(&chosen);
        runs.filter(|run| has_text(run) || !has_any_text).map(|run| run[0]).collect()
    }
}
