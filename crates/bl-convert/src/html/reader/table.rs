//! Tells a table of data from one that only lays out the page, once its cells have been read as blocks.

use std::ops::Range;

use bl_document::{Block, Content, Inline, Style, Table};
use bl_text::html::tag::Tag;

use crate::html::outline::{Entry, Markup, TextSize};

/// A cell that spans more is taken to span this many, so that a small page cannot ask for a huge table.
const MAX_SPAN: usize = 30;
const MAX_COLUMNS: usize = 200;
/// Without a header, a cell with more letters or more blocks than this is part of a layout.
const MAX_CELL_LETTERS: usize = 600;
const MAX_CELL_BLOCKS: usize = 3;

#[derive(Default)]
pub struct TableCells {
    rows: Vec<Vec<HtmlCell>>,
    has_header: bool,
}

struct HtmlCell {
    entries: Range<usize>,
    columns: usize,
    rows: usize,
    is_header: bool,
}

/// The tag that a table's part would have, where a page builds it of other elements.
pub fn name_by_role<'a>(tag: &Tag<'a>) -> &'a str {
    match tag.role {
        "table" | "grid" => "table",
        "row" => "tr",
        "cell" | "gridcell" | "rowheader" => "td",
        "columnheader" => "th",
        _ => tag.name,
    }
}

impl TableCells {
    pub fn start_row(&mut self) {
        self.rows.push(Vec::new());
    }

    pub fn add(&mut self, tag: &Tag<'_>, entries: Range<usize>) {
        let span = |name| tag.attr(name).and_then(|span| span.trim().parse().ok()).unwrap_or(1_usize).max(1);
        self.has_header |= name_by_role(tag) == "th" && self.rows.len() == 1;
        if let Some(row) = self.rows.last_mut() {
            row.push(HtmlCell {
                entries,
                columns: span("colspan").min(MAX_SPAN),
                rows: span("rowspan"),
                is_header: name_by_role(tag) == "th",
            });
        }
    }

    /// The entries that its cells hold, if it is a table of data.
    pub fn data_range(&self, entries: &[Entry]) -> Option<Range<usize>> {
        // Pictures beside texts are a layout, unless a header says what they are.
        let counts =
            |entry: &Entry| self.has_header || entry.size.letters > 0 || !entry.block.prose().trim().is_empty();
        let is_filled = |cell: &&HtmlCell| entries[cell.entries.clone()].iter().any(counts);
        let full_rows = self.rows.iter().filter(|row| row.iter().filter(is_filled).count() > 1).count();
        let is_grid = full_rows > 1 || full_rows == 1 && self.has_header;
        let cells = || self.rows.iter().flatten();
        let range = cells().next()?.entries.start..cells().last()?.entries.end;
        // A caption between the rows would be lost.
        let holds_all = cells().map(|cell| cell.entries.len()).sum::<usize>() == range.len();
        let is_data = is_grid && holds_all && cells().all(|cell| self.is_data(&entries[cell.entries.clone()]));
        is_data.then_some(range)
    }

    fn is_data(&self, cell: &[Entry]) -> bool {
        let fits_a_line = |entry: &Entry| match &entry.block.content {
            Content::Code { text, .. } => !text.trim().contains('\n'),
            Content::Heading { .. } => cell.len() == 1,
            Content::Table(_) => false,
            _ => true,
        };
        let letters: usize = cell.iter().map(|entry| entry.size.letters).sum();
        let room = if self.has_header { 5 } else { 1 };
        cell.iter().all(fits_a_line) && cell.len() <= room * MAX_CELL_BLOCKS && letters <= room * MAX_CELL_LETTERS
    }

    /// `entries` are those of its `data_range`. A new row of headers begins a new table.
    pub fn into_entries(self, entries: Vec<Entry>) -> Vec<Entry> {
        let mut entries = entries.into_iter();
        let is_header = |row: &Vec<HtmlCell>| row.len() > 1 && row.iter().all(|cell| cell.is_header);
        let tables = self.rows.chunk_by(|row, next| is_header(row) || !is_header(next));
        tables.map(|rows| Self::entry_of(rows, &mut entries)).collect()
    }

    fn entry_of(own_rows: &[Vec<HtmlCell>], entries: &mut impl Iterator<Item = Entry>) -> Entry {
        let block = Content::Table(Table::default()).into();
        let mut table = Entry { block, size: TextSize::default(), markup: Markup::default(), gap: None };
        let mut rows = Vec::new();
        // For each column, how many more rows a cell from above covers.
        let mut covered = [0; MAX_COLUMNS];
        for cells in own_rows.iter().filter(|cells| !cells.is_empty()) {
            let mut row = Vec::new();
            for cell in cells {
                while covered.get(row.len()).is_some_and(|rows| *rows > 0) {
                    row.push(Inline::default());
                }
                let columns = if row.len() < MAX_COLUMNS { cell.columns } else { 1 };
                for rows in covered.iter_mut().skip(row.len()).take(columns) {
                    *rows = cell.rows;
                }
                row.push(join(entries.by_ref().take(cell.entries.len()), &mut table));
                row.resize(row.len() + columns - 1, Inline::default());
            }
            for rows in &mut covered {
                *rows = rows.saturating_sub(1);
            }
            rows.push(row);
        }
        table.block.content = Content::Table(Table::of(&rows));
        table
    }
}

/// A cell's blocks on one line. Their sizes, anchors and gaps go to the table.
fn join(entries: impl Iterator<Item = Entry>, table: &mut Entry) -> Inline {
    let mut cell = Inline::default();
    for Entry { block: Block { content, anchors, within, .. }, size, markup, gap } in entries {
        // It lies where its cells do, unless they hold lists of their own.
        if table.size.letters == 0 || within.len() < table.block.within.len() {
            table.block.within = within;
        }
        table.size.add(size);
        table.markup.elements += markup.elements;
        table.block.anchors.extend(anchors);
        table.gap = table.gap.take().or(gap);
        if !cell.is_empty() {
            cell.push(if matches!(content, Content::Item { .. }) { "; " } else { " " }, &Style::PLAIN);
        }
        match content {
            Content::Heading { text, .. } | Content::Item { text, .. } => cell.append(&text),
            Content::Paragraph(text) | Content::Term(text) => cell.append(&text),
            Content::Code { text, .. } => cell.push(text.trim(), &Style { code: true, ..Style::PLAIN }),
            Content::Formula(tex) => cell.push(&tex, &Style { formula: true, ..Style::PLAIN }),
            Content::Table(_) | Content::Verbatim(_) => {}
        }
    }
    cell
}
