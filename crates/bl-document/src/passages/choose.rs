//! Spends one budget on the best units of several texts.

use std::collections::HashSet;

use super::locate::{self, Cut};
use super::question::Question;
use super::ranking::{self, Ranking};
use super::selection::Selection;
use super::units::{Form, Units, most_chars_of_a_unit};
use crate::document::Document;
use crate::markdown::Written;

/// A shorter sentence may be the same by chance, and mean something else in each place.
const MIN_REPEATED_BYTES: usize = 40;
/// A share of the best score.
const NEARLY_AS_GOOD: f32 = 0.8;
/// The share of its text's best score that a unit outside the view needs, so that no menu fills the budget.
const LEAST_OUTSIDE: f32 = 0.4;
/// A shorter unit makes no passage by itself, in what is left of a budget.
const MIN_FILLING_BYTES: usize = 30;
/// The budget is spent once this many units in a row have not fitted.
const MAX_MISSES: usize = 300;

pub struct Candidate<'a> {
    pub written: &'a Written,
    pub address: &'a str,
    /// The place of its result, from 0.
    pub rank: usize,
    /// Only what follows this offset is chosen from.
    pub offset: usize,
    /// Its best unit comes before those of pages, so that no result is left with only its title.
    pub is_snippet: bool,
    /// The parts that `written` leaves out are chosen from too.
    pub has_all_parts: bool,
}

impl<'a> Candidate<'a> {
    pub fn page(written: &'a Written, address: &'a str, rank: usize) -> Self {
        Self { written, address, rank, offset: 0, is_snippet: false, has_all_parts: false }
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
        let units_of = if candidate.has_all_parts { Units::of_all_parts } else { Units::of };
        texts.push(units_of(candidate.written, most_chars_of_a_unit(budget)));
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
    if let Some(best) = order.first()
        && !spender.take_one_of_the_best(&order)
    {
        let mut chosen = Vec::new();
        for (text, has_match) in texts.iter().zip(ranking.has_match) {
            chosen.push(Chosen { cut: Cut::default(), is_whole: text.units.is_empty(), has_match });
        }
        let address = candidates[best.text].address;
        chosen[best.text].cut = locate::bare(&texts[best.text], best.unit, address, budget, &question.words());
        return Some(chosen);
    }
    spender.take_best_of_each_snippet(&order, budget / 2);
    spender.take_while_they_fit(&order, is_late)?;

    let mut chosen = Vec::new();
    for ((selection, candidate), has_match) in spender.selections.iter().zip(candidates).zip(ranking.has_match) {
        let text = selection.text;
        let is_whole = (0..text.units.len()).all(|unit| selection.chosen.contains(&unit) || text.is_outside(unit));
        chosen.push(Chosen { cut: locate::cut(selection, candidate.address), is_whole, has_match });
    }
    Some(chosen)
}

/// The passages of a plain text that best match the query.
pub fn cut_snippet(snippet: &str, question: &Question, budget: usize) -> String {
    if snippet.chars().nth(budget).is_none() {
        return snippet.to_owned();
    }
    let chosen = choose(&[Candidate::page(&Written::of(Document::plain(snippet)), "", 0)], question, budget, &|| false);
    chosen.into_iter().flatten().map(|chosen| chosen.cut.content).collect()
}

struct RankedUnit {
    text: usize,
    unit: usize,
    score: f32,
    is_in_snippet: bool,
}

fn best_first(texts: &[Units<'_>], candidates: &[Candidate<'_>], ranking: &Ranking) -> Vec<RankedUnit> {
    let mut order = Vec::new();
    for (text, (units, candidate)) in texts.iter().zip(candidates).enumerate() {
        let best = ranking.scores[text].iter().copied().fold(0.0, f32::max);
        for unit in units.first_from(candidate.offset)..units.units.len() {
            if candidate.has_all_parts && units.is_outside(unit) && ranking.scores[text][unit] < LEAST_OUTSIDE * best {
                continue;
            }
            order.push(RankedUnit {
                text,
                unit,
                score: ranking.scores[text][unit],
                is_in_snippet: candidate.is_snippet,
            });
        }
    }
    order.sort_by(|a, b| b.score.total_cmp(&a.score));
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
    /// Says whether any fitted. If none does, lesser units must not fill the budget in their place.
    fn take_one_of_the_best(&mut self, order: &[RankedUnit]) -> bool {
        for ranked in order.iter().take(MAX_MISSES) {
            if ranked.score < NEARLY_AS_GOOD * order[0].score {
                break;
            }
            if self.take(ranked) {
                return true;
            }
        }
        false
    }

    fn take_best_of_each_snippet(&mut self, order: &[RankedUnit], most_chars: usize) {
        let must_be_left = self.left - most_chars as isize;
        let mut served = HashSet::new();
        for ranked in order.iter().filter(|ranked| ranked.is_in_snippet) {
            if served.insert(ranked.text) && self.left > must_be_left {
                self.take(ranked);
            }
        }
    }

    /// `None` if `is_late` says so first.
    fn take_while_they_fit(&mut self, order: &[RankedUnit], is_late: &dyn Fn() -> bool) -> Option<()> {
        let mut misses = 0;
        for (step, ranked) in order.iter().enumerate() {
            if misses == MAX_MISSES {
                break;
            }
            if step % 1024 == 1023 && is_late() {
                return None;
            }
            let selection = &self.selections[ranked.text];
            let is_a_crumb =
                selection.text.text(ranked.unit).len() < MIN_FILLING_BYTES && !selection.touches(ranked.unit);
            if misses > 0 && is_a_crumb && !ranked.is_in_snippet {
                continue;
            }
            misses = if self.take(ranked) { 0 } else { misses + 1 };
        }
        Some(())
    }

    /// Says whether the budget had room for it, or it needed none.
    fn take(&mut self, ranked: &RankedUnit) -> bool {
        let RankedUnit { text, unit, is_in_snippet, .. } = *ranked;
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
        let opens_a_passage = !is_in_snippet && !selection.touches(unit);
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
