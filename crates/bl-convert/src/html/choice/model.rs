//! The trained model: small decision trees whose leaves add up to the log odds that a block is main text.
//!
//! Each tree asks all blocks the same questions, so a processor answers for many at once. `training/table.py` writes
//! the table, and describes its layout.

use super::features::FeatureColumns;

const QUESTIONS: usize = 6;
const LEAVES: usize = 1 << QUESTIONS;
/// A feature's place and a threshold.
const QUESTION_BYTES: usize = 1 + 4;
const TREE_BYTES: usize = QUESTIONS * QUESTION_BYTES + 2 * LEAVES;
/// A leaf is a whole number of these.
const UNIT: f32 = 1.0 / 4096.0;

#[derive(Clone, Copy)]
pub struct Model<'a>(pub &'a [u8]);

impl Model<'_> {
    pub const TRAINED: Model<'static> = Model(include_bytes!("model.bin"));

    /// Its first line, which names the features.
    pub fn header(&self) -> &[u8] {
        &self.0[..memchr::memchr(b'\n', self.0).unwrap_or_default()]
    }

    pub fn log_odds(&self, columns: &FeatureColumns) -> impl Iterator<Item = f32> + use<> {
        let mut sums = vec![0; columns.blocks.len()];
        let mut answers = vec![0_u32; sums.len()];
        for tree in self.0[self.header().len() + 1..].as_chunks::<TREE_BYTES>().0 {
            let (questions, leaves) = tree.split_at(QUESTIONS * QUESTION_BYTES);
            let questions = questions.as_chunks::<QUESTION_BYTES>().0;
            let questions: [_; QUESTIONS] = std::array::from_fn(|number| {
                let [feature, threshold @ ..] = questions[number];
                (&columns.column(usize::from(feature))[..answers.len()], f32::from_le_bytes(threshold))
            });
            for block in 0..answers.len() {
                let mut answer = 0;
                for (values, threshold) in questions {
                    answer = 2 * answer + u32::from(values[block] > threshold);
                }
                answers[block] = answer;
            }
            let leaves = &leaves.as_chunks::<2>().0[..LEAVES];
            for (sum, answer) in sums.iter_mut().zip(&answers) {
                *sum += i32::from(i16::from_le_bytes(leaves[*answer as usize % LEAVES]));
            }
        }
        sums.into_iter().map(|sum| sum as f32 * UNIT)
    }
}
