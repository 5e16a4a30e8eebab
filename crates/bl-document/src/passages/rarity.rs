//! What each term of a question counts, by its rarity in the very texts that are searched.

use bl_text::terms::TermSet;

use super::question::{Question, each_term};

/// A passage that holds less of the question than this is a weak match.
const WEAK_SHARE: f32 = 0.3;

pub struct Rarities {
    /// They add up to 1 over the terms that any text has.
    of_terms: Vec<f32>,
    /// The same with absent terms, and flatter, as a question often has one rare word that its answer lacks.
    of_all_terms: Vec<f32>,
    /// How much of the question the terms are that any text has, from 0 to 1.
    pub present: f32,
}

impl Rarities {
    /// `found` has the terms of each sentence, row or link.
    pub fn of(found: impl Iterator<Item = TermSet>, question: &Question) -> Self {
        let mut counts = vec![0.0_f32; question.weights.len()];
        let mut units = 0.0_f32;
        for terms in found {
            units += 1.0;
            for term in each_term(terms) {
                counts[term] += 1.0;
            }
        }
        let mut of_terms = Vec::new();
        let mut of_all_terms = Vec::new();
        let mut absent = 0.0;
        for (count, weight) in counts.into_iter().zip(&question.weights) {
            let surprise = (1.0 + (units - count + 0.5) / (count + 0.5)).ln();
            of_all_terms.push(weight * surprise.sqrt());
            let rarity = weight * surprise.powf(1.5);
            if count == 0.0 {
                absent += rarity;
            }
            of_terms.push(if count == 0.0 { 0.0 } else { rarity });
        }
        let total = of_terms.iter().sum::<f32>().max(f32::MIN_POSITIVE);
        let of_terms = of_terms.iter().map(|rarity| rarity / total).collect();
        Self { of_terms, of_all_terms, present: total / (total + absent) }
    }

    /// Whether these terms are little of the question.
    pub fn are_weak(&self, terms: TermSet) -> bool {
        let held: f32 = each_term(terms).map(|term| self.of_all_terms[term]).sum();
        held < WEAK_SHARE * self.of_all_terms.iter().sum::<f32>()
    }

    pub fn share(&self, terms: TermSet) -> f32 {
        each_term(terms).map(|term| self.of_terms[term]).sum()
    }
}
