//! The one writer of Markdown. It uses no more marks than the blocks' meaning needs.

mod blocks;
mod escape;
mod margins;
mod output;
mod spans;

use std::ops::Range;

use bl_types::Fences;

use self::margins::{Margin, Margins};
use self::output::MarkdownOutput;
use self::spans::Detail;
use crate::block::{Block, Content};
use crate::document::Document;

/// A document with its Markdown. Offsets count the characters of that, so it knows where each block came to stand.
#[derive(Clone, Debug, Default)]
pub struct Written {
    document: Document,
    markdown: String,
    /// One for each block.
    placed: Vec<PlacedBlock>,
}

#[derive(Clone, Debug)]
struct PlacedBlock {
    chars: Range<usize>,
    margin: Margin,
    /// The length of its fence, if it is code. Every passage of it needs that.
    fence_ticks: usize,
}

pub fn to_markdown(document: &Document) -> String {
    Written::of(document.clone()).markdown
}

impl Written {
    pub fn of(mut document: Document) -> Self {
        document.drop_blank_blocks();
        let mut out = MarkdownOutput::default();
        let mut margins = Margins::default();
        let mut placed: Vec<PlacedBlock> = Vec::with_capacity(document.blocks.len());
        for (at, block) in document.blocks.iter().enumerate() {
            let mut start = 0;
            if let Some(previous) = placed.last() {
                let between = margins.between(&document.blocks[at - 1], block);
                out.mark(&between);
                start = previous.chars.end + between.len();
            }
            let margin = margins.of(block);
            let first_byte = out.markdown.len();
            write_block(block, &margin, &mut out);
            let chars = start..start + out.markdown[first_byte..].chars().count();
            let is_code = matches!(block.content, Content::Code { .. });
            let fence_ticks = if is_code { escape::fence(block.text()).len() } else { 0 };
            placed.push(PlacedBlock { chars, margin, fence_ticks });
        }
        Self { document, markdown: out.markdown, placed }
    }

    pub fn document(&self) -> &Document {
        &self.document
    }

    pub fn markdown(&self) -> &str {
        &self.markdown
    }

    pub fn total_chars(&self) -> usize {
        self.placed.last().map_or(0, |last| last.chars.end)
    }

    pub(crate) fn blocks(&self) -> &[Block] {
        &self.document.blocks
    }

    pub(crate) fn offset_of(&self, block: usize) -> usize {
        self.placed[block].chars.start
    }

    /// The first block that ends after this offset.
    pub(crate) fn block_at(&self, offset: usize) -> usize {
        self.placed.partition_point(|placed| placed.chars.end <= offset)
    }

    /// The offset of each of these places in a block's text. They must be in order.
    pub(crate) fn offsets_in(&self, block: usize, bytes: &[usize]) -> Vec<usize> {
        let mut out = MarkdownOutput::seeking(self.blocks()[block].text(), bytes);
        write_block(&self.blocks()[block], &self.placed[block].margin, &mut out);
        let mut offsets = Vec::new();
        let mut offset = self.offset_of(block);
        let mut from = 0;
        for to in out.found {
            offset += out.markdown[from..to].chars().count();
            offsets.push(offset);
            from = to;
        }
        offsets.resize(bytes.len(), self.placed[block].chars.end);
        offsets
    }

    /// These bytes of a block's text, as a passage has them: without link targets, bold marks and fences.
    pub(crate) fn passage(&self, block: usize, bytes: Range<usize>) -> String {
        let margin = &self.placed[block].margin;
        let block = &self.blocks()[block];
        let mut out = MarkdownOutput::default();
        let before = &block.text()[..bytes.start];
        if before.trim_start().is_empty() {
            out.mark(&margin.first_line);
        } else if before.ends_with('\n') {
            out.mark(&margin.other_lines);
        }
        out.margin = margin.other_lines.clone();
        blocks::part(block, bytes, Detail::Lean, &mut out);
        out.markdown
    }

    /// The lines before and after a block of code.
    pub(crate) fn code_fences(&self, block: usize) -> (String, String) {
        blocks::fences(&self.blocks()[block], "`".repeat(self.placed[block].fence_ticks))
    }

    /// What any passages of it need to be safe as Markdown. They keep their code fenced, so only plain text needs more.
    pub fn fences(&self) -> Fences {
        let is_plain = self.blocks().iter().any(|block| matches!(block.content, Content::Verbatim(_)));
        if is_plain { self.fenced_whole() } else { Fences::default() }
    }

    /// The same for the Markdown between two offsets, which may lie inside code.
    pub(crate) fn fences_between(&self, offsets: Range<usize>) -> Fences {
        let code_around = |offset: usize| {
            let block = self.block_at(offset);
            let is_code = matches!(self.blocks().get(block)?.content, Content::Code { .. });
            (is_code && self.offset_of(block) < offset).then_some(block)
        };
        match (code_around(offsets.start), code_around(offsets.end)) {
            (Some(_), _) => self.fenced_whole(),
            (_, Some(code)) => Fences { opening: None, closing: Some(self.code_fences(code).1) },
            _ => self.fences(),
        }
    }

    fn fenced_whole(&self) -> Fences {
        let fence = escape::fence(&self.markdown);
        Fences { opening: Some(fence.clone()), closing: Some(fence) }
    }
}

fn write_block(block: &Block, margin: &Margin, out: &mut MarkdownOutput) {
    out.opening(&margin.first_line);
    out.margin.clone_from(&margin.other_lines);
    blocks::whole(block, out);
}
