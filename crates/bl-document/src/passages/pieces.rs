//! Cuts one block into what must stay whole.

use std::ops::Range;

use super::sentences::{runs_of_code, sentences};
use crate::block::{Block, Content};
use crate::table::{ROW_END, Table};

/// An item that has others under it is only their label, if it is no longer than this.
const MAX_LABEL_ITEM_BYTES: usize = 120;
/// An item that is mostly a link keeps its target and stays whole, if its text is no longer than this.
const MAX_LINK_ITEM_BYTES: usize = 400;
const MOSTLY: f32 = 0.55;
/// A longer row is cut like prose.
const MAX_ROW_BYTES: usize = 4000;

#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Heading,
    /// A term, or an item that has others under it.
    Label,
    Sentence,
    Row,
    Code,
}

/// Whether it is an item that is mostly one link.
pub fn is_a_link(block: &Block) -> bool {
    let Content::Item { text, .. } = &block.content else { return false };
    let bytes = text.text().len();
    if bytes > MAX_LINK_ITEM_BYTES {
        return false;
    }
    let spans: Vec<_> = text.spans().collect();
    let links = spans.chunk_by(|a, b| a.style.link == b.style.link).filter(|run| run[0].style.link.is_some());
    let longest = links.map(|link| link.iter().map(|span| span.text.len()).sum::<usize>()).max();
    longest.is_some_and(|linked| linked as f32 > MOSTLY * bytes as f32)
}

pub fn is_bold_line(block: &Block) -> bool {
    let Content::Paragraph(line) = &block.content else { return false };
    let text = line.text().trim();
    if !block.within.is_empty() || text.len() > MAX_LABEL_ITEM_BYTES || text.ends_with(['.', '!', '。', '！']) {
        return false;
    }
    let mut styles = line.spans().filter(|span| !span.text.trim().is_empty()).map(|span| span.style).peekable();
    let is_a_link = styles.peek().is_some_and(|first| first.link.is_some());
    !is_a_link && styles.all(|style| style.strong && !style.struck)
}

pub fn pieces(block: &Block, has_others_under_it: bool, most_chars: usize) -> Vec<(Range<usize>, Form)> {
    let text = block.text();
    let whole = |form| vec![(0..text.len(), form)];
    let (ranges, form) = match &block.content {
        Content::Heading { .. } => return whole(Form::Heading),
        Content::Term(_) => return whole(Form::Label),
        Content::Paragraph(_) if is_bold_line(block) => return whole(Form::Label),
        Content::Item { .. } if is_a_link(block) => return whole(Form::Sentence),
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
