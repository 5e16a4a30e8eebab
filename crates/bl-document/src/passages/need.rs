//! How much text an answer is likely to need: little when one passage plainly has it, and more when none does.
//!
//! The numbers were fitted on half of the benchmarks' documents. `docs/performance.md` has the figures for the others.

use super::order::RankedUnit;
use super::pieces::Form;
use super::ranking::Ranking;
use super::units::Units;

/// The characters for a match that is not plain at all and has no rival, and the fewest for any.
const USUAL_CHARS: f32 = 6300.0;
const LEAST_CHARS: f32 = 850.0;
// What each adds to the logarithm of that.
const PLAINNESS: f32 = -0.5;
/// For each step in the logarithm of how many units are as likely as the best.
const RIVALS: f32 = 0.15;
/// For each step in the logarithm of a character's bytes, as Chinese says more in as many characters.
const DENSE_SCRIPT: f32 = -0.4;
/// For the plainness above [`NAMED_FROM`], which only a section or term that the question names can reach.
const NAMED: f32 = -4.0;
const NAMED_FROM: f32 = 0.85;
/// The share of the best score that a unit needs, if the best passage holds all of the question.
const LEAST_SCORE: f32 = 0.2;

pub struct AnswerNeed {
    pub chars: usize,
    /// A unit with less is not about the question.
    pub least_score: f32,
}

/// `order` has the best first.
pub fn need(texts: &[Units<'_>], ranking: &Ranking, order: &[RankedUnit]) -> Option<AnswerNeed> {
    let best = order.iter().max_by(|a, b| a.score.total_cmp(&b.score))?;
    let share = ranking.best_share;
    // On a page that is all about the question, a high score singles nothing out.
    let plainness = share * (best.score - median(ranking.scores.concat()));
    let rivals: f32 = order.iter().map(|ranked| (ranked.log_odds - order[0].log_odds).exp()).sum();

    let mut exponent = PLAINNESS * plainness + RIVALS * rivals.ln() + DENSE_SCRIPT * bytes_a_character(texts).ln();
    if has_a_label_of_its_own(&texts[best.text], best.unit) {
        exponent += NAMED * (plainness - NAMED_FROM).max(0.0);
    }
    let chars = (USUAL_CHARS * exponent.exp()).max(LEAST_CHARS) as usize;
    Some(AnswerNeed { chars, least_score: LEAST_SCORE * share * best.score })
}

fn median(mut scores: Vec<f32>) -> f32 {
    let middle = (scores.len() - 1) / 2;
    *scores.select_nth_unstable_by(middle, f32::total_cmp).1
}

fn bytes_a_character(texts: &[Units<'_>]) -> f32 {
    let bytes: usize = texts.iter().map(|text| text.written.markdown().len()).sum();
    let chars: usize = texts.iter().map(|text| text.written.total_chars()).sum();
    bytes.max(1) as f32 / chars.max(1) as f32
}

/// A headline is none: a question that names it may be answered anywhere below.
fn has_a_label_of_its_own(text: &Units<'_>, unit: usize) -> bool {
    let Some(label) = text.units[unit].label else { return false };
    let is_the_headline = text.units[..label].iter().all(|earlier| earlier.form != Form::Heading);
    text.units[label].form != Form::Heading || !is_the_headline
}
