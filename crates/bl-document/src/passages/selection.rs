//! The units of one text that have been chosen, and what they cost.

use std::collections::BTreeSet;

use super::joints::{around_mark, joint, marked_closing};
use super::marks::{defused, longest_mark, mark};
use super::text_budget::TextBudget;
use super::units::Units;

pub struct Selection<'a> {
    pub text: &'a Units<'a>,
    pub chosen: BTreeSet<usize>,
    budget: TextBudget,
}

impl<'a> Selection<'a> {
    pub fn new(text: &'a Units<'a>, budget: TextBudget) -> Self {
        Self { text, chosen: BTreeSet::new(), budget }
    }

    /// The characters that one more unit would add. It is below 0 where a short unit takes the place of a gap.
    pub fn cost_of(&self, unit: usize) -> isize {
        let before = self.chosen.range(..unit).next_back().copied();
        let after = self.chosen.range(unit + 1..).next().copied();
        let length = |before, after| self.budget.cost_of(&self.longest_joint(before, after)) as isize;
        let replaced = if self.chosen.is_empty() { 0 } else { length(before, after) };
        let own = self.budget.cost_of(&self.text.markdown(unit)) as isize;
        length(before, Some(unit)) + own + length(Some(unit), after) - replaced
    }

    fn longest_joint(&self, before: Option<usize>, after: Option<usize>) -> String {
        match after {
            Some(after) if self.has_mark(before, after) => {
                let (ahead, behind) = around_mark(self.text, before, after);
                ahead + &longest_mark(self.text, after) + &behind
            }
            _ => self.unmarked_joint(before, after),
        }
    }

    fn has_mark(&self, before: Option<usize>, unit: usize) -> bool {
        self.budget.has_marks && before.is_none_or(|before| self.text.are_apart(before, unit))
    }

    fn unmarked_joint(&self, before: Option<usize>, after: Option<usize>) -> String {
        match (before, after) {
            (Some(last), None) if self.budget.has_marks => marked_closing(self.text, last).trim_end().to_owned(),
            _ => joint(self.text, before, after),
        }
    }

    pub fn touches(&self, unit: usize) -> bool {
        self.chosen.range(unit.saturating_sub(1)..=unit + 1).next().is_some()
    }

    pub fn content(&self) -> String {
        let marked =
            if self.budget.has_marks { Vec::from_iter(self.runs().iter().map(|run| run[0])) } else { Vec::new() };
        let mut offsets = self.text.offsets(&marked).into_iter();
        let mut content = String::new();
        // All that came from the page since the last mark.
        let mut words = String::new();
        let mut before = None;
        for unit in self.chosen.iter().copied() {
            if self.has_mark(before, unit)
                && let Some(offset) = offsets.next()
            {
                let (ahead, behind) = around_mark(self.text, before, unit);
                content.extend([defused(&(words + &ahead)), mark(self.text, unit, offset)]);
                words = behind;
            } else {
                words.push_str(&self.unmarked_joint(before, Some(unit)));
            }
            words.push_str(&self.text.markdown(unit));
            before = Some(unit);
        }
        if before.is_some() {
            words.push_str(&self.unmarked_joint(before, None));
        }
        if self.budget.has_marks { content + &defused(&words) } else { words }
    }

    /// The first unit of each passage. A run of labels alone is none, unless there is nothing else.
    pub fn starts(&self) -> Vec<usize> {
        let runs = self.runs();
        let has_text = |run: &&Vec<usize>| run.iter().any(|unit| !self.text.units[*unit].is_label());
        let has_any_text = runs.iter().any(|run| has_text(&run));
        runs.iter().filter(|run| has_text(run) || !has_any_text).map(|run| run[0]).collect()
    }

    /// Each is unbroken, and lies within one section.
    fn runs(&self) -> Vec<Vec<usize>> {
        let chosen = Vec::from_iter(self.chosen.iter().copied());
        chosen.chunk_by(|unit, next| !self.text.are_apart(*unit, *next)).map(<[usize]>::to_vec).collect()
    }
}
