//! Cuts a document into what must stay whole, and notes the heading and the labels that each such unit stands under.

use std::ops::{Range, RangeInclusive};

use bl_types::Part;

use super::sentences::{runs_of_code, sentences};
use crate::block::{Block, Content};
use crate::markdown::Written;
use crate::table::{ROW_END, Table};
use crate::wording::Spot;

/// An item that has others under it is their label, if it is no longer than this.
const MAX_LABEL_ITEM_BYTES: usize = 120;
/// A short line that is all bold serves as a heading, below every real one.
const BOLD_LINE: u8 = 7;
/// A longer row is cut like prose.
const MAX_ROW_BYTES: usize = 4000;

pub struct Units<'a> {
    /// The view whose blocks were cut.
    pub written: &'a Written,
    /// The view that the caller reads. A unit's offset is that of this view, if it is in it.
    pub asked: &'a Written,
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

/// The labels that the next block would stand under.
#[derive(Default)]
struct OpenLabels {
    /// By their levels.
    headings: Vec<(u8, usize)>,
    /// Within the last heading, by their depths.
    others: Vec<(usize, usize)>,
}

impl<'a> Units<'a> {
    /// A sentence of more than `most_chars` characters is cut, as a small budget could not hold it.
    pub fn of(written: &'a Written, most_chars: usize) -> Self {
        let mut units = Vec::new();
        // A side column's heading is not above the main text, nor the other way round.
        let mut in_main = OpenLabels::default();
        let mut outside_main = OpenLabels::default();
        for (at, block) in written.blocks().enumerate() {
            if at > 0 && written.block(at - 1).part != block.part {
                outside_main = OpenLabels::default();
            }
            let OpenLabels { headings, others } =
                if block.part == Part::Main { &mut in_main } else { &mut outside_main };
            let depth = written.depth_of(at);
            // Several terms in a row share one definition, so each stands under the one before.
            let is_term = |at| matches!(written.block(at).content, Content::Term(_)) && written.depth_of(at) == depth;
            let follows_its_like = at > 0 && is_term(at) && is_term(at - 1);
            others.retain(|(above, _)| *above < depth || follows_its_like && *above == depth);
            let level = if is_bold_line(block) { Some(BOLD_LINE) } else { block.heading_level() };
            if let Some(level) = level {
                headings.retain(|(above, _)| *above < level);
                others.clear();
            }
            let label = others.last().map(|(_, unit)| *unit).or(headings.last().map(|(_, unit)| *unit));
            let has_others_under_it = at + 1 < written.block_count() && written.depth_of(at + 1) > depth;
            for (bytes, form) in pieces(block, has_others_under_it, most_chars) {
                if let Some(level) = level {
                    headings.push((level, units.len()));
                } else if form == Form::Label {
                    others.push((depth, units.len()));
                }
                units.push(Unit { block: at, bytes, form, label });
            }
        }
        Self { written, asked: written, units }
    }

    /// Also those of the parts that `asked` leaves out.
    pub fn of_all_parts(asked: &'a Written, most_chars: usize) -> Self {
        Self { asked, ..Self::of(asked.full(), most_chars) }
    }

    /// Whether it lies in a part that the caller's view leaves out.
    pub fn is_outside(&self, unit: usize) -> bool {
        !std::ptr::eq(self.place_of(unit).0, self.asked)
    }

    /// The view in which its offset counts, and the number of its block there.
    pub fn place_of(&self, unit: usize) -> (&'a Written, usize) {
        let block = self.units[unit].block;
        match self.asked.block_with_index(self.written.index_of(block)) {
            Ok(in_asked) => (self.asked, in_asked),
            Err(_) => (self.written, block),
        }
    }

    /// Without marks.
    pub fn text(&self, unit: usize) -> &'a str {
        &self.block(unit).text()[self.units[unit].bytes.clone()]
    }

    pub fn markdown(&self, unit: usize) -> String {
        self.written.passage(self.units[unit].block, self.units[unit].bytes.clone())
    }

    pub fn block(&self, unit: usize) -> &'a Block {
        self.written.block(self.units[unit].block)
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
            let (view, block) = self.place_of(neighbours[0]);
            let mut inner = neighbours;
            if self.is_first_of_its_block(neighbours[0]) {
                offsets.push(view.offset_of(block));
                inner = &neighbours[1..];
            }
            if !inner.is_empty() {
                let starts: Vec<_> = inner.iter().map(|unit| self.units[*unit].bytes.start).collect();
                offsets.extend(view.offsets_in(block, &starts));
            }
        }
        offsets
    }

    /// Those that hold a spot of the whole document. A table's header goes with its first row.
    pub fn holding(&self, spot: &Spot) -> Option<RangeInclusive<usize>> {
        let block = self.written.block_with_index(spot.block).ok()?;
        let first = self.units.partition_point(|unit| unit.block < block);
        let unit_at = |byte: &usize| {
            let begun = self.units.partition_point(|unit| (unit.block, unit.bytes.start) <= (block, *byte));
            begun.saturating_sub(1).max(first)
        };
        (self.units.get(first)?.block == block).then(|| unit_at(spot.bytes.start())..=unit_at(spot.bytes.end()))
    }

    /// The first unit that ends after this offset of the caller's view.
    pub fn first_from(&self, offset: usize) -> usize {
        self.first_in(self.asked, offset)
    }

    pub fn first_in(&self, view: &Written, offset: usize) -> usize {
        if offset == 0 {
            return 0;
        }
        let block = self.written.block_with_index(view.index_of(view.block_at(offset))).unwrap_or_else(|next| next);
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

fn pieces(block: &Block, has_others_under_it: bool, most_chars: usize) -> Vec<(Range<usize>, Form)> {
    let text = block.text();
    let whole = |form| vec![(0..text.len(), form)];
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
