//! Spends one budget on the best units of several texts.

use std::collections::HashSet;

use bl_document::Written;

use crate::locate::{self, Cut};
use crate::question::Question;
use crate::ranking::{self, Ranking};
use crate::selection::Selection;
use crate::units::{Form, Units, most_chars_of_a_unit};

/// A shorter sentence may be the same by chance, and mean something else in each place.
const MIN_REPEATED_BYTES: usize = 40;
/// A share of the best score.
const NEARLY_AS_GOOD: f32 = 0.8;
/// A shorter unit makes no passage by itself, in what is left of a budget.
const MIN_FILLING_BYTES: usize = 30;
/// The budget is spent once this many units in a row have not fitted.
const MAX_MISSES: usize = 300;

pub struct Candidate<'a> {
    pub written: &'a Written,
    pub address: &'a str,
    /// The place of its result, from 0.
    pub rank: usize,
    /// Only what follows this byte is chosen from.
    pub from_byte: usize,
    /// Its best unit comes before those of pages, so that no result is left with only its title.
    pub is_snippet: bool,
}

impl<'a> Candidate<'a> {
    pub fn page(written: &'a Written, address: &'a str, rank: usize) -> Self {
        Self { written, address, rank, from_byte: 0, is_snippet: false }
    }
}

pub struct Chosen {
    pub cut: Cut,
    /// Nothing of it is left out.
    pub is_whole: bool,
    /// It has a word of the question.
    pub has_match: bool,
}

/// One for each candidate. Together they have at most `budget` characters. `None` if `is_late` says so first.
pub fn choose(
    candidates: &[Candidate<'_>],
    question: &Question,
    budget: usize,
    is_late: &dyn Fn() -> bool,
) -> Option<Vec<Chosen>> {
    let mut texts = Vec::new();
    for candidate in candidates {
        texts.push(Units::of(candidate.written, most_chars_of_a_unit(budget)));
    }
    let ranked: Vec<_> = texts.iter().zip(candidates).map(|(text, candidate)| (text, candidate.rank)).collect();
    let ranking = ranking::rank(&ranked, question, is_late)?;
    let order = best_first(&texts, candidates, &ranking);
    let mut spender = Spender {
        selections: texts.iter().map(Selection::new).collect(),
        left: budget as isize,
        passages_left: locate::most_passages(budget),
        given: HashSet::new(),
    };
    // Otherwise lesser units would fill a budget that is too small for the best one with its labels.
    let score = |(text, unit): &(usize, usize)| ranking.scores[*text][*unit];
    let mut nearly_best =
        order.iter().take(MAX_MISSES).take_while(|place| score(place) >= NEARLY_AS_GOOD * score(&order[0]));
    if let Some((text, unit)) = order.first().copied()
        && !nearly_best.any(|(text, unit)| spender.take(*text, *unit, candidates[*text].is_snippet))
    {
        let mut chosen: Vec<_> = texts
            .iter()
            .zip(ranking.has_match)
            .map(|(text, has_match)| Chosen { cut: Cut::default(), is_whole: text.units.is_empty(), has_match })
            .collect();
        chosen[text].cut = locate::bare(&texts[text], unit, candidates[text].address, budget, &question.words());
        return Some(chosen);
    }
    // Snippets may take half of the budget in this way.
    let mut for_snippets = budget as isize / 2;
    let mut has_its_best = vec![false; texts.len()];
    for (text, unit) in order.iter().filter(|(text, _)| candidates[*text].is_snippet) {
        if !std::mem::replace(&mut has_its_best[*text], true) && for_snippets > 0 {
            let before = spender.left;
            spender.take(*text, *unit, true);
            for_snippets -= before - spender.left;
        }
    }
    let mut misses = 0;
    for (step, (text, unit)) in order.iter().enumerate() {
        if misses == MAX_MISSES {
            break;
        }
        if step % 1024 == 1023 && is_late() {
            return None;
        }
        let is_a_crumb =
            texts[*text].text(*unit).len() < MIN_FILLING_BYTES && !spender.selections[*text].touches(*unit);
        if misses > 0 && is_a_crumb && !candidates[*text].is_snippet {
            continue;
        }
        misses = if spender.take(*text, *unit, candidates[*text].is_snippet) { 0 } else { misses + 1 };
    }

    let mut chosen = Vec::new();
    for ((selection, candidate), has_match) in spender.selections.iter().zip(candidates).zip(ranking.has_match) {
        let is_whole = selection.chosen.len() == selection.text.units.len();
        chosen.push(Chosen { cut: locate::cut(selection, candidate.address), is_whole, has_match });
    }
    Some(chosen)
}

/// The passages of a plain text that best match the query.
pub fn cut_snippet(snippet: &str, question: &Question, budget: usize) -> String {
    if snippet.chars().nth(budget).is_none() {
        return snippet.to_owned();
    }
    let chosen = choose(&[Candidate::page(&Written::plain(snippet), "", 0)], question, budget, &|| false);
    chosen.into_iter().flatten().map(|chosen| chosen.cut.content).collect()
}

/// Each is a text's place and a unit's.
fn best_first(texts: &[Units<'_>], candidates: &[Candidate<'_>], ranking: &Ranking) -> Vec<(usize, usize)> {
    let mut order = Vec::new();
    for (place, (text, candidate)) in texts.iter().zip(candidates).enumerate() {
        order.extend((text.first_from(candidate.from_byte)..text.units.len()).map(|unit| (place, unit)));
    }
    let score = |(text, unit): &(usize, usize)| ranking.scores[*text][*unit];
    order.sort_by(|a, b| score(b).total_cmp(&score(a)));
    order
}

struct Spender<'a> {
    selections: Vec<Selection<'a>>,
    left: isize,
    passages_left: usize,
    /// The sentences that have been chosen, from any text.
    given: HashSet<&'a str>,
}

impl Spender<'_> {
    /// Says whether the budget had room for it, or it needed none.
    fn take(&mut self, text: usize, unit: usize, is_snippet: bool) -> bool {
        let selection = &mut self.selections[text];
        let units = selection.text;
        let words = units.text(unit);
        // Under a label, or beside what is already given, the same words say something new.
        let is_in_context = selection.touches(unit)
            || units.units[unit].label.is_some_and(|label| units.units[label].form == Form::Label);
        let is_repeated = words.len() >= MIN_REPEATED_BYTES && self.given.contains(words) && !is_in_context;
        if selection.chosen.contains(&unit) || is_repeated {
            return true;
        }
        let opens_a_passage = !is_snippet && !selection.touches(unit);
        if opens_a_passage && self.passages_left == 0 {
            return true;
        }
        let cost = selection.cost_of(unit);
        if cost > self.left {
            return false;
        }
        self.left -= cost;
        self.passages_left -= usize::from(opens_a_passage);
        selection.chosen.insert(unit);
        if units.units[unit].form == Form::Sentence {
            self.given.insert(words);
        }
        true
    }
}
