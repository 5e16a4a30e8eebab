//! Tables of data, with spanned cells filled out so that every value stays in its column.

use bl_text::plain::one_line;
use bl_text::{css, html};
use scraper::ElementRef;

const MAX_COLUMNS: usize = 100;
/// A larger cell is a part of the page's layout.
const MAX_CELL_BYTES: usize = 2000;
const EMPTY_CELL: &str = "<td></td>";

#[derive(Default)]
pub struct Table {
    /// For each column, the rows that a cell above still covers.
    covered: Vec<usize>,
    column: usize,
    /// The columns of the cell that we are in.
    in_cell: Option<usize>,
    in_caption: bool,
    has_begun: bool,
}

impl Table {
    /// `None` for a table that only lays out the page, or that is no part of the main text.
    pub fn of(table: ElementRef<'_>, kept: &[bool]) -> Option<Self> {
        let has = |selector| table.select(selector).next().is_some();
        let is_small =
            |cell: ElementRef<'_>| cell.text().map(|text| text.trim().len()).sum::<usize>() <= MAX_CELL_BYTES;
        let is_data = 3 * kept.iter().filter(|kept| **kept).count() >= kept.len()
            && !has(css!("table, pre, h1, h2"))
            && has(css!("td + td, th + td, th + th"))
            && table.select(css!("td, th")).all(is_small);
        is_data.then(Self::default)
    }

    pub fn takes_text(&self) -> bool {
        self.in_cell.is_some() || self.in_caption
    }

    /// Returns the bytes that it has added.
    pub fn open(&mut self, element: ElementRef<'_>, markup: &mut String) -> usize {
        let before = markup.len();
        let span =
            |name| element.attr(name).and_then(|span| span.trim().parse().ok()).unwrap_or(1).clamp(1, MAX_COLUMNS);
        match element.value().name() {
            "caption" => self.in_caption = !self.has_begun,
            "tr" => {
                if !self.has_begun {
                    markup.push_str("<table>");
                    self.has_begun = true;
                }
                markup.push_str("<tr>");
                for rows in &mut self.covered {
                    *rows = rows.saturating_sub(1);
                }
                self.column = 0;
            }
            "td" | "th" => {
                while self.covered.get(self.column).is_some_and(|rows| *rows > 0) {
                    markup.push_str(EMPTY_CELL);
                    self.column += 1;
                }
                let end = (self.column + span("colspan")).min(MAX_COLUMNS);
                self.covered.resize(self.covered.len().max(end), 0);
                self.covered[self.column.min(end)..end].fill(span("rowspan"));
                self.in_cell = Some(span("colspan"));
                markup.push_str("<td>");
            }
            name if html::is_block(name) && self.takes_text() => markup.push(' '),
            _ => {}
        }
        markup.len() - before + self.in_cell.map_or(0, |columns| (columns - 1) * EMPTY_CELL.len())
    }

    pub fn close(&mut self, element: ElementRef<'_>, markup: &mut String) {
        match element.value().name() {
            "caption" => self.in_caption = false,
            "td" | "th" => {
                let columns = self.in_cell.take().unwrap_or(1);
                markup.extend(["</td>", &EMPTY_CELL.repeat(columns - 1)]);
                self.column += columns;
            }
            "tr" => markup.push_str("</tr>"),
            "table" => markup.push_str("</table>"),
            name if html::is_block(name) && self.takes_text() => markup.push(' '),
            _ => {}
        }
    }
}

/// The converter trims what each handler returns, so cells are told apart by this until their table is whole.
const CELL_START: char = '\u{1f}';

pub fn cell(content: &str) -> String {
    format!("{CELL_START}{}", one_line(content).replace('|', "\\|"))
}

/// The first row is the header, and must have as many cells as the longest.
pub fn whole(rows: &str) -> String {
    let rows = rows.lines().map(|row| row.split(CELL_START).skip(1).map(str::trim).collect::<Vec<_>>());
    let mut rows: Vec<_> = rows.filter(|cells| !cells.is_empty()).collect();
    let Some(columns) = rows.iter().map(Vec::len).max() else { return String::new() };
    rows[0].resize(columns, "");
    rows.insert(1, vec!["---"; columns]);
    let lines: String = rows.iter().map(|cells| format!("| {} |\n", cells.join(" | "))).collect();
    format!("\n\n{lines}\n")
}
