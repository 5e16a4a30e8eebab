//! A table whose cells hold blocks, as in a text or on a slide.

use bl_document::{Block, Content, Inline, Marker, Style, Table};

/// A cell's span counts only up to this column, so that a small file cannot ask for a huge table.
const MAX_SPANNED_COLUMNS: usize = 200;
/// A cell that holds more is no cell of data.
const MAX_INNER_TABLE_BYTES: usize = 400;
const MAX_BLOCKS_WITH_HEADING: usize = 3;

/// A cell that one from above covers must be given too, with no blocks.
#[derive(Clone, Default)]
pub struct Cell {
    pub blocks: Vec<Block>,
    /// How many columns it spans. Zero counts as one.
    pub columns: usize,
}

/// One table, or the cells' own blocks where the table only frames them or sets them side by side.
pub fn blocks_of(mut rows: Vec<Vec<Cell>>) -> Vec<Block> {
    if is_layout(&rows) {
        return rows.into_iter().flatten().flat_map(|cell| cell.blocks).collect();
    }
    let mut blocks = if has_a_title(&rows) { rows.remove(0).remove(0).blocks } else { Vec::new() };
    let mut anchors = Vec::new();
    let mut grid = Vec::new();
    for cells in rows.into_iter().filter(|cells| filled(cells) > 0) {
        let mut row = Vec::new();
        for mut cell in cells {
            anchors.extend(cell.blocks.iter_mut().flat_map(|block| std::mem::take(&mut block.anchors)));
            row.push(one_line(&cell.blocks));
            let covered = cell.columns.saturating_sub(1).min(MAX_SPANNED_COLUMNS.saturating_sub(row.len()));
            row.resize(row.len() + covered, Inline::default());
        }
        grid.push(row);
    }
    drop_empty_columns(&mut grid);
    blocks.push(Block { anchors, ..Content::Table(Table::of(&grid)).into() });
    blocks
}

/// One cell across the top is no header: it would pass for the name of the first column.
fn has_a_title(rows: &[Vec<Cell>]) -> bool {
    matches!(rows, [top, header, _, ..] if top.len() == 1 && top[0].columns > 1 && filled(header) > 1)
}

fn filled(row: &[Cell]) -> usize {
    row.iter().filter(|cell| !cell.blocks.is_empty()).count()
}

fn is_layout(rows: &[Vec<Cell>]) -> bool {
    let cells = || rows.iter().flatten().filter(|cell| !cell.blocks.is_empty());
    let is_a_page = |cell: &Cell| cell.blocks.len() > 1 || cell.blocks.iter().any(is_table);
    let is_one_row = rows.iter().filter(|row| filled(row) > 0).count() <= 1;
    let is_one_column = rows.iter().all(|row| row.len() <= 1);
    let has_one_cell_a_row = rows.iter().all(|row| filled(row) <= 1);
    let is_mostly_sections = 2 * text_bytes(cells().filter(|cell| holds_a_section(cell))) > text_bytes(cells());
    if is_one_column || cells().count() <= 1 || is_mostly_sections {
        return true;
    }
    (is_one_row || has_one_cell_a_row) && cells().any(is_a_page)
}

fn text_bytes<'a>(cells: impl Iterator<Item = &'a Cell>) -> usize {
    cells.flat_map(|cell| &cell.blocks).map(|block| block.text().len()).sum()
}

fn is_table(block: &Block) -> bool {
    matches!(block.content, Content::Table(_))
}

/// On one line, it could no longer be read.
fn holds_a_section(cell: &Cell) -> bool {
    let has_heading = cell.blocks.iter().any(|block| block.heading_level().is_some());
    let has_a_long_table =
        cell.blocks.iter().any(|block| is_table(block) && block.text().len() > MAX_INNER_TABLE_BYTES);
    has_a_long_table || has_heading && cell.blocks.len() > MAX_BLOCKS_WITH_HEADING
}

/// Word's grid has a column for every edge of any cell, so spans leave many that are empty.
fn drop_empty_columns(grid: &mut [Vec<Inline>]) {
    let mut is_used = vec![false; grid.iter().map(Vec::len).max().unwrap_or_default()];
    for row in grid.iter() {
        for (column, cell) in row.iter().enumerate() {
            is_used[column] |= !cell.is_empty();
        }
    }
    for row in grid {
        let mut columns = is_used.iter();
        row.retain(|_| columns.next() == Some(&true));
    }
}

/// Blocks as one text, for a cell or a note.
pub fn one_line(blocks: &[Block]) -> Inline {
    let mut line = Inline::default();
    let mut is_after_item = false;
    for block in blocks {
        if !line.is_empty() {
            line.push(if block.is_item() && is_after_item { "; " } else { " " }, &Style::PLAIN);
        }
        is_after_item = block.is_item();
        if let Content::Item { marker: Marker::Number(number), .. } = block.content {
            line.push(&format!("{number}. "), &Style::PLAIN);
        }
        match (&block.content, block.inline()) {
            (Content::Table(_), Some(cells)) => {
                for span in cells.spans() {
                    line.push(&span.text.replace('\t', " / ").replace('\n', "; "), span.style);
                }
            }
            (_, Some(text)) => line.append(text),
            (Content::Formula(tex), _) => line.push(tex, &Style { formula: true, ..Style::PLAIN }),
            _ => line.push(block.text().trim(), &Style { code: true, ..Style::PLAIN }),
        }
    }
    line
}
