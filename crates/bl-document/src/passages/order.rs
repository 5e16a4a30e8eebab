//! Orders the units of all the texts by how likely each is to hold the answer, for the room that it takes.

use super::pieces::Form;
use super::question::Question;
use super::ranking::Ranking;
use super::units::Units;
use super::wanted::Wanted;

// What each adds to the logarithm of a unit's odds.
const THE_BEST_SCORE: f32 = 5.7;
const HAS_THE_WANTED_KIND: f32 = 0.9;
const LACKS_THE_WANTED_KIND: f32 = -1.4;
/// For each step in the logarithm of its bytes, and in that of the characters that it costs with its joint.
const MORE_TO_SAY: f32 = 0.3;
const MORE_TO_PAY: f32 = -0.7;
const JOINT_CHARS: usize = 10;
/// A shorter unit gains nothing more by being short.
const CRUMB_CHARS: usize = 15;
/// The share of its text's best score that a unit outside the view needs, so that no menu fills the budget.
const LEAST_OUTSIDE: f32 = 0.4;

pub struct RankedUnit {
    pub text: usize,
    pub unit: usize,
    pub score: f32,
    pub log_odds: f32,
}

/// `is_asked_for` says which units of which texts may be chosen.
pub fn best_first(
    texts: &[Units<'_>],
    ranking: &Ranking,
    question: &Question,
    is_asked_for: impl Fn(usize, usize) -> bool,
) -> Vec<RankedUnit> {
    let mut order = Vec::new();
    for (text, scores) in ranking.scores.iter().enumerate() {
        let best_of_text = scores.iter().copied().fold(0.0, f32::max);
        for (unit, score) in scores.iter().copied().enumerate() {
            let is_a_stray = score < LEAST_OUTSIDE * best_of_text && texts[text].is_outside(unit);
            if is_asked_for(text, unit) && !is_a_stray {
                order.push(RankedUnit { text, unit, score, log_odds: 0.0 });
            }
        }
    }
    let best = order.iter().map(|ranked| ranked.score).fold(f32::MIN_POSITIVE, f32::max);
    // With no match, the scores alone give the texts' starts.
    let has_match = ranking.best_share > 0.0;
    for ranked in &mut order {
        let text = &texts[ranked.text];
        ranked.log_odds = THE_BEST_SCORE * ranked.score / best;
        if has_match {
            ranked.log_odds += by_kind(text, ranked.unit, question) + by_length(text.text(ranked.unit));
        }
    }
    order.sort_by(|a, b| b.log_odds.total_cmp(&a.log_odds));
    order
}

fn by_kind(text: &Units<'_>, unit: usize, question: &Question) -> f32 {
    let has_it = match question.wants {
        Wanted::Anything => return 0.0,
        Wanted::Code => text.units[unit].form == Form::Code,
        wanted => wanted.is_in(text.text(unit), |word| question.found_in(word).0 != 0),
    };
    if has_it { HAS_THE_WANTED_KIND } else { LACKS_THE_WANTED_KIND }
}

fn by_length(words: &str) -> f32 {
    let bytes = words.len().max(CRUMB_CHARS);
    let cost = words.chars().count().max(CRUMB_CHARS) + JOINT_CHARS;
    MORE_TO_SAY * (bytes as f32).ln() + MORE_TO_PAY * (cost as f32).ln()
}
