//! The features of some blocks, a column for each.

use std::fmt::Display;
use std::ops::Range;

pub struct FeatureColumns {
    pub blocks: Range<usize>,
    values: Vec<f32>,
    /// Only the training asks for them.
    pub names: Option<Vec<String>>,
}

impl FeatureColumns {
    pub fn for_blocks(blocks: Range<usize>) -> Self {
        Self { values: Vec::with_capacity(256 * blocks.len()), blocks, names: None }
    }

    pub fn add(&mut self, name: impl Display, value_for_block: impl Fn(usize) -> f32) {
        self.values.extend(self.blocks.clone().map(value_for_block));
        if let Some(names) = &mut self.names {
            names.push(name.to_string());
        }
    }

    pub fn column(&self, feature: usize) -> &[f32] {
        &self.values[feature * self.blocks.len()..][..self.blocks.len()]
    }

    pub fn into_values(self) -> Vec<f32> {
        self.values
    }
}
