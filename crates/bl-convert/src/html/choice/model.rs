//! The trained model: small decision trees whose leaves add up to the log odds that a block is main text.
//!
//! Each tree asks all blocks the same questions, so a processor answers for many at once. `training/table.py` writes
//! the table, and describes its layout.

use super::features::FeatureColumns;

const QUESTIONS: usize = 6;
/// A feature's place and a threshold.
const QUESTION_BYTES: usize = 1 + 4;
const TREE_BYTES: usize = QUESTIONS * QUESTION_BYTES + (2 << QUESTIONS);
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
        for tree in self.0[self.header().len() + 1..].as_chunks::<TREE_BYTES>().0 {
            let (questions, leaves) = tree.split_at(QUESTIONS * QUESTION_BYTES);
            let leaves = leaves.as_chunks::<2>().0;
            let mut answers = vec![0_u32; sums.len()];
            for [feature, threshold @ ..] in questions.as_chunks::<QUESTION_BYTES>().0 {
                let threshold = f32::from_le_bytes(*threshold);
                for (answer, value) in answers.iter_mut().zip(columns.column(usize::from(*feature))) {
                    *answer = *answer << 1 | u32::from(*value > threshold);
                }
            }
            for (sum, answer) in sums.iter_mut().zip(answers) {
                *sum += i32::from(i16::from_le_bytes(leaves[answer as usize]));
            }
        }
        sums.into_iter().map(|sum| sum as f32 * UNIT)
    }
}
