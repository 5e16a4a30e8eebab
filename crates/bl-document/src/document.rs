//! A page's text, with what the page says of itself.

use crate::block::Block;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Document {
    pub title: Option<String>,
    /// ISO 8601, and only as the page declares it.
    pub published_at: Option<String>,
    /// Each names a part that could not be read, such as "pages 3 and 4 have no text".
    pub gaps: Vec<String>,
    blocks: Vec<Block>,
}

impl Document {
    pub fn blocks(&self) -> &[Block] {
        &self.blocks
    }

    pub fn into_blocks(self) -> Vec<Block> {
        self.blocks
    }

    /// Adds a block at the end, under the heading that it follows.
    pub fn push(&mut self, block: impl Into<Block>) {
        let mut block = block.into();
        block.section = match self.blocks.last() {
            Some(last) if last.heading_level().is_some() => Some(self.blocks.len() - 1),
            Some(last) => last.section,
            None => None,
        };
        if let Some(level) = block.heading_level() {
            while let Some(above) = block.section.map(|at| &self.blocks[at])
                && above.heading_level() >= Some(level)
            {
                block.section = above.section;
            }
        }
        self.blocks.push(block);
    }

    /// The headings above `block`, outermost first.
    pub fn heading_path(&self, block: &Block) -> Vec<String> {
        let mut path = Vec::new();
        let mut section = block.section;
        while let Some(heading) = section.and_then(|at| self.blocks.get(at)) {
            path.insert(0, heading.text());
            section = heading.section;
        }
        path
    }

    /// Without marks and link targets, a block a line.
    pub fn text(&self) -> String {
        self.blocks.iter().map(Block::text).collect::<Vec<_>>().join("\n")
    }
}

impl Extend<Block> for Document {
    fn extend<T: IntoIterator<Item = Block>>(&mut self, blocks: T) {
        for block in blocks {
            self.push(block);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_block_stands_under_its_own_headings() {
        let mut document = Document::default();
        document.push(Block::paragraph("intro"));
        for (level, title) in [(1, "A"), (3, "B"), (2, "C"), (2, "D"), (1, "E")] {
            document.extend([Block::heading(level, title), Block::paragraph("text")]);
        }
        let paths: Vec<_> = document.blocks().iter().map(|block| document.heading_path(block).concat()).collect();
        assert_eq!(paths, ["", "", "A", "A", "AB", "A", "AC", "A", "AD", "", "E"]);
    }
}
