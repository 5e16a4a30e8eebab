//! Writes one block, or a part of one.

use std::ops::Range;

use super::escape;
use super::output::MarkdownOutput;
use super::spans::{self, Detail, TextPlace};
use crate::block::{Block, Content};
use crate::table::{CELL_END, ROW_END, Table};

pub fn whole(block: &Block, out: &mut MarkdownOutput) {
    match &block.content {
        Content::Code { text, .. } => {
            let (opening, closing) = fences(block, escape::fence(text));
            out.mark(&opening);
            out.new_line();
            out.text(text.trim_start_matches('\n').trim_end());
            out.new_line();
            out.mark(&closing);
        }
        _ => part(block, 0..block.text().len(), Detail::Full, out),
    }
}

/// These bytes of its text. Code comes without its fences.
pub fn part(block: &Block, bytes: Range<usize>, detail: Detail, out: &mut MarkdownOutput) {
    match &block.content {
        Content::Heading { level, text } => {
            out.mark(&format!("{} ", "#".repeat(usize::from(*level).clamp(1, 6))));
            spans::write(text.spans_in(bytes), TextPlace::Heading, detail, out);
            escape::heading_end(&mut out.markdown);
        }
        Content::Paragraph(text) | Content::Item { text, .. } | Content::Term(text) => {
            spans::write(text.spans_in(bytes), TextPlace::Paragraph, detail, out);
        }
        Content::Table(table) => rows(table, bytes, detail, out),
        Content::Formula(tex) => {
            out.opening("$$");
            out.text(&escape::tex(&tex[bytes]));
            out.mark("$$");
        }
        Content::Code { text, .. } | Content::Verbatim(text) => out.text(&text[bytes]),
    }
}

/// The lines before and after a block of code.
pub fn fences(block: &Block, fence: String) -> (String, String) {
    let is_name =
        |name: &str| name.len() <= 20 && name.bytes().all(|b| b.is_ascii_alphanumeric() || b"+#-".contains(&b));
    match &block.content {
        Content::Code { language: Some(name), .. } if is_name(name) => (format!("{fence}{name}"), fence),
        _ => (fence.clone(), fence),
    }
}

/// Cells are not padded to their column's width, which would waste a model's tokens.
fn rows(table: &Table, bytes: Range<usize>, detail: Detail, out: &mut MarkdownOutput) {
    let text = table.0.text();
    for (number, row) in pieces(text, bytes, ROW_END).enumerate() {
        if number > 0 {
            out.new_line();
        }
        if row.start == 0 || text[..row.start].ends_with(ROW_END) {
            out.opening("| ");
        }
        for (column, cell) in pieces(text, row.clone(), CELL_END).enumerate() {
            if column > 0 {
                out.mark(" | ");
            }
            spans::write(table.0.spans_in(cell), TextPlace::Cell, detail, out);
        }
        if row.end == text.len() || text[row.end..].starts_with(ROW_END) {
            out.mark(" |");
        }
        if row.start == 0 {
            out.new_line();
            out.mark(&format!("|{}", " --- |".repeat(table.header().split(CELL_END).count())));
        }
    }
}

fn pieces(text: &str, bytes: Range<usize>, separator: char) -> impl Iterator<Item = Range<usize>> {
    let mut start = bytes.start;
    text[bytes].split(separator).map(move |piece| {
        let range = start..start + piece.len();
        start = range.end + 1;
        range
    })
}
