//! Cuts a document into what must stay whole, and notes the heading and the labels that each such unit stands under.

use std::ops::Range;

use super::sentences::{runs_of_code, sentences};
use crate::block::{Block, Content};
use crate::markdown::Written;
use crate::table::{ROW_END, Table};

/// An item that has others under it is their label, if it is no longer than this.
const MAX_LABEL_ITEM_BYTES: usize = 120;
/// A short line that is all bold serves as a heading, below every real one.
const BOLD_LINE: u8 = 7;
/// A longer row is cut like prose.
const MAX_ROW_BYTES: usize = 4000;

pub struct Units<'a> {
    pub written: &'a Written,
    pub units: Vec<Unit>,
}

pub struct Unit {
    pub block: usize,
    /// Within its block's text.
    pub bytes: Range<usize>,
    pub form: Form,
    /// The unit that it stands directly under: a heading, a term or an item.
    pub label: Option<usize>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Heading,
    /// A term, or an item that has others under it.
    Label,
    Sentence,
    Row,
    Code,
}

impl Unit {
    pub fn is_label(&self) -> bool {
        matches!(self.form, Form::Heading | Form::Label)
    }
}

impl<'a> Units<'a> {
    /// A sentence of more than `most_chars` characters is cut, as a small budget could not hold it.
    pub fn of(written: &'a Written, most_chars: usize) -> Self {
        let blocks = written.blocks();
        let mut units = Vec::new();
        // The open headings by their levels, and within the last of them the open labels by their depths.
        let mut headings: Vec<(u8, usize)> = Vec::new();
        let mut labels: Vec<(usize, usize)> = Vec::new();
        for (at, block) in blocks.iter().enumerate() {
            let depth = block.depth();
            // Several terms in a row share one definition, so each stands under the one before.
            let is_like_term = |other: &Block| matches!(other.content, Content::Term(_)) && other.depth() == depth;
            let follows_its_like = at > 0 && is_like_term(block) && is_like_term(&blocks[at - 1]);
            labels.retain(|(above, _)| *above < depth || follows_its_like && *above == depth);
            let level = if is_bold_line(block) { Some(BOLD_LINE) } else { block.heading_level() };
            if let Some(level) = level {
                headings.retain(|(above, _)| *above < level);
                labels.clear();
            }
            let label = labels.last().map(|(_, unit)| *unit).or(headings.last().map(|(_, unit)| *unit));
            for (bytes, form) in pieces(block, blocks.get(at + 1), most_chars) {
                if let Some(level) = level {
                    headings.push((level, units.len()));
                } else if form == Form::Label {
                    labels.push((depth, units.len()));
                }
                units.push(Unit { block: at, bytes, form, label });
            }
        }
        Self { written, units }
    }

    /// Without marks.
    pub fn text(&self, unit: usize) -> &'a str {
        &self.block(unit).text()[self.units[unit].bytes.clone()]
    }

    pub fn markdown(&self, unit: usize) -> String {
        self.written.passage(self.units[unit].block, self.units[unit].bytes.clone())
    }

    pub fn block(&self, unit: usize) -> &'a Block {
        &self.written.blocks()[self.units[unit].block]
    }

    /// Empty unless it lies in a table.
    pub fn header(&self, unit: usize) -> &'a str {
        match &self.block(unit).content {
            Content::Table(table) => table.header(),
            _ => "",
        }
    }

    pub fn is_first_of_its_block(&self, unit: usize) -> bool {
        unit == 0 || self.units[unit - 1].block != self.units[unit].block
    }

    /// All that it stands under, innermost first.
    pub fn labels_above(&self, unit: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(self.units[unit].label, |label| self.units[*label].label)
    }

    /// Where each of `units` begins. They must be in order. A block's first begins with the block's fence or header.
    pub fn offsets(&self, units: &[usize]) -> Vec<usize> {
        let mut offsets = Vec::new();
        for neighbours in units.chunk_by(|a, b| self.units[*a].block == self.units[*b].block) {
            let block = self.units[neighbours[0]].block;
            let mut inner = neighbours;
            if self.is_first_of_its_block(neighbours[0]) {
                offsets.push(self.written.offset_of(block));
                inner = &neighbours[1..];
            }
            if !inner.is_empty() {
                let starts: Vec<_> = inner.iter().map(|unit| self.units[*unit].bytes.start).collect();
                offsets.extend(self.written.offsets_in(block, &starts));
            }
        }
        offsets
    }

    /// The first unit that ends after this offset.
    pub fn first_from(&self, offset: usize) -> usize {
        if offset == 0 {
            return 0;
        }
        let block = self.written.block_at(offset);
        let first = self.units.partition_point(|unit| unit.block < block);
        let own: Vec<_> = (first..self.units.partition_point(|unit| unit.block <= block)).collect();
        let begun = self.offsets(&own).partition_point(|start| *start <= offset);
        first + begun.saturating_sub(1)
    }
}

fn is_bold_line(block: &Block) -> bool {
    let Content::Paragraph(line) = &block.content else { return false };
    let text = line.text().trim();
    if !block.within.is_empty() || text.len() > MAX_LABEL_ITEM_BYTES || text.ends_with(['.', '!', '。', '！']) {
        return false;
    }
    let mut styles = line.spans().filter(|span| !span.text.trim().is_empty()).map(|span| span.style).peekable();
    let is_a_link = styles.peek().is_some_and(|first| first.link.is_some());
    !is_a_link && styles.all(|style| style.strong && !style.struck)
}

fn pieces(block: &Block, next: Option<&Block>, most_chars: usize) -> Vec<(Range<usize>, Form)> {
    let text = block.text();
    let whole = |form| vec![(0..text.len(), form)];
    let has_others_under_it = next.is_some_and(|next| next.depth() > block.depth());
    let (ranges, form) = match &block.content {
        Content::Heading { .. } => return whole(Form::Heading),
        Content::Term(_) => return whole(Form::Label),
        Content::Paragraph(_) if is_bold_line(block) => return whole(Form::Label),
        Content::Item { .. } if has_others_under_it && text.len() <= MAX_LABEL_ITEM_BYTES => return whole(Form::Label),
        Content::Formula(_) => return whole(Form::Sentence),
        Content::Table(_) if !text.contains(ROW_END) => return whole(Form::Sentence),
        Content::Table(table) => return rows(table, most_chars),
        Content::Code { .. } => (runs_of_code(text, most_chars), Form::Code),
        Content::Verbatim(_) => (sentences(text, 0..text.len(), &[], most_chars), Form::Sentence),
        Content::Paragraph(prose) | Content::Item { text: prose, .. } => {
            (sentences(text, 0..text.len(), &prose.literals(), most_chars), Form::Sentence)
        }
    };
    ranges.into_iter().map(|bytes| (bytes, form)).collect()
}

fn rows(table: &Table, most_chars: usize) -> Vec<(Range<usize>, Form)> {
    let text = table.0.text();
    let literals = table.0.literals();
    let mut rows = Vec::new();
    let mut start = table.header().len() + 1;
    for row in text[start..].split(ROW_END) {
        let bytes = start..start + row.len();
        start = bytes.end + 1;
        if row.len() > MAX_ROW_BYTES {
            rows.extend(sentences(text, bytes, &literals, most_chars).into_iter().map(|bytes| (bytes, Form::Sentence)));
        } else {
            rows.push((bytes, Form::Row));
        }
    }
    rows
}

/// It leaves room for a label and the marks of gaps.
pub fn most_chars_of_a_unit(budget: usize) -> usize {
    (budget - budget / 6).max(60)
}
