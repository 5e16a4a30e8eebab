//! What a block lies in, once some of the blocks above it have been left out.

use crate::block::{Block, Container};

/// Takes all of a document's blocks in order.
#[derive(Default)]
pub struct Nesting {
    /// At each level, whether the last block there was left out. That block is the item or term of those below it.
    was_left_out: Vec<bool>,
}

impl Nesting {
    pub fn leave_out(&mut self, block: &Block) {
        self.note(block, true);
    }

    /// Its containers, but for those whose item or term is not shown, as it would seem to lie in the one before.
    pub fn show(&mut self, block: &Block) -> Vec<Container> {
        self.note(block, false);
        let levels = block.within.iter().zip(&self.was_left_out);
        let shown = levels.filter(|(container, was_left_out)| **container == Container::Quote || !**was_left_out);
        shown.map(|(container, _)| *container).collect()
    }

    fn note(&mut self, block: &Block, is_left_out: bool) {
        self.was_left_out.resize(block.within.len(), false);
        self.was_left_out.push(is_left_out);
    }
}
