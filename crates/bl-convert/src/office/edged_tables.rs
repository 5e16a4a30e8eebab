//! Tables as RTF and `.doc` files store them: paragraphs that tell how deep in tables they lie, marks that end a cell
//! or a row, and for each row the edges of its cells.

use bl_document::Block;

use super::builder::{Builder, Cell, Flow};

/// Deeper tables are read as part of the one at this depth.
const MAX_DEPTH: usize = 8;
/// Edges that are nearer than this are meant to be one. It is about a millimetre, in twentieths of a point.
const SLACK: i32 = 60;

/// The tables that are open, outermost first.
#[derive(Default)]
pub struct Tables(Vec<OpenTable>);

#[derive(Default)]
struct OpenTable {
    rows: Vec<EdgedRow>,
    cells: Vec<Vec<Block>>,
    /// What lies around the cell that is open.
    around_cell: Option<Flow>,
}

struct EdgedRow {
    cells: Vec<Vec<Block>>,
    /// From the left, one more than it has cells.
    edges: Vec<i32>,
}

impl Tables {
    /// Makes ready for a paragraph that lies in so many tables. Zero ends them all.
    pub fn enter(&mut self, depth: usize, builder: &mut Builder) {
        let depth = depth.min(MAX_DEPTH);
        self.close_deeper_than(depth, builder);
        self.0.resize_with(depth, OpenTable::default);
        for table in &mut self.0 {
            table.around_cell.get_or_insert_with(|| builder.begin_nested());
        }
    }

    /// Ends the cell of the last paragraph.
    pub fn end_cell(&mut self, builder: &mut Builder) {
        if let Some(table) = self.0.last_mut() {
            table.end_cell(builder);
        }
    }

    pub fn end_row(&mut self, depth: usize, edges: &[i32], builder: &mut Builder) {
        self.close_deeper_than(depth, builder);
        if let Some(table) = self.0.get_mut(depth.saturating_sub(1)) {
            table.end_row(edges, builder);
        }
    }

    fn close_deeper_than(&mut self, depth: usize, builder: &mut Builder) {
        while self.0.len() > depth
            && let Some(mut table) = self.0.pop()
        {
            table.end_row(&[], builder);
            builder.table(with_spans(table.rows));
        }
    }
}

impl OpenTable {
    fn end_cell(&mut self, builder: &mut Builder) {
        self.cells.extend(self.around_cell.take().map(|around| builder.end_nested(around)));
    }

    fn end_row(&mut self, edges: &[i32], builder: &mut Builder) {
        self.end_cell(builder);
        if !self.cells.is_empty() {
            let edges = edges.iter().copied().take(self.cells.len() + 1).collect();
            self.rows.push(EdgedRow { cells: std::mem::take(&mut self.cells), edges });
        }
    }
}

/// A cell spans a column for each edge of another row that it crosses.
fn with_spans(rows: Vec<EdgedRow>) -> Vec<Vec<Cell>> {
    // Rows with the same number of cells are the same columns, however they are drawn.
    let is_regular = rows.windows(2).all(|pair| pair[0].cells.len() == pair[1].cells.len());
    let mut all_edges: Vec<_> = rows.iter().filter(|_| !is_regular).flat_map(|row| row.edges.clone()).collect();
    all_edges.sort_unstable();
    all_edges.dedup_by(|next, kept| next.saturating_sub(*kept) < SLACK);
    let column_at = |edge: &i32| all_edges.partition_point(|other| other <= edge).saturating_sub(1);
    // A row that is only set in a little still begins in the first column.
    let second_column = rows.iter().filter_map(|row| row.edges.get(1)).map(column_at).min().unwrap_or_default();
    let mut grid = Vec::new();
    for row in rows {
        let mut starts: Vec<_> = row.edges.iter().map(column_at).collect();
        let mut cells = Vec::new();
        match starts.first_mut() {
            Some(start) if *start > 0 && *start >= second_column => {
                cells.push(Cell { blocks: Vec::new(), columns: *start })
            }
            Some(start) => *start = 0,
            None => {}
        }
        let mut spans = starts.windows(2).map(|pair| pair[1].saturating_sub(pair[0]));
        cells.extend(row.cells.into_iter().map(|blocks| Cell { blocks, columns: spans.next().unwrap_or(1) }));
        grid.push(cells);
    }
    grid
}
