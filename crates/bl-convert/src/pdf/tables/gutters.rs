//! A table's columns, found from the empty strips between them.

use std::ops::RangeInclusive;

use super::phrases::CellPhrase;

/// What has more is no table that text could show.
pub const MAX_COLUMNS: usize = 200;
/// Only rows with this share of the fullest one's cells are looked at. The others may span columns.
const FULL: f32 = 0.6;
/// One row in this many may cross a gutter.
const CROSSING_ONE_IN: usize = 6;

/// From the left. They do not overlap.
#[derive(Clone, Debug)]
pub struct TableColumns(pub Vec<ColumnBounds>);

#[derive(Clone, Copy, Debug)]
pub struct ColumnBounds {
    pub left: f32,
    pub right: f32,
}

impl ColumnBounds {
    pub fn middle(self) -> f32 {
        self.left.midpoint(self.right)
    }

    /// Below zero, it is the distance between the two.
    fn overlap(self, phrase: &CellPhrase<'_>) -> f32 {
        self.right.min(phrase.right) - self.left.max(phrase.left)
    }
}

/// A stretch across the table, and how many rows have text in it.
#[derive(Clone, Copy)]
struct CoveredStrip {
    left: f32,
    right: f32,
    rows: usize,
}

impl TableColumns {
    /// `None` unless there are several.
    pub fn of(rows: &[&[CellPhrase<'_>]]) -> Option<Self> {
        let most = rows.iter().map(|row| row.len()).max()?;
        let full: Vec<_> = rows.iter().filter(|row| row.len() >= 2 && row.len() as f32 >= FULL * most as f32).collect();
        let strips = strips(full.iter().flat_map(|row| row.iter()));
        let may_cross = full.len() / CROSSING_ONE_IN;

        let mut columns = Vec::new();
        let mut left = strips.first()?.left;
        let stretches: Vec<_> = strips.chunk_by(|a, b| (a.rows <= may_cross) == (b.rows <= may_cross)).collect();
        for (at, stretch) in stretches.iter().enumerate().filter(|(_, stretch)| stretch[0].rows <= may_cross) {
            let is_inner = at > 0 && at + 1 < stretches.len();
            let emptiest = stretch.iter().map(|strip| strip.rows).min()?;
            let mut gutters: Vec<_> = stretch.iter().filter(|strip| strip.rows == emptiest).collect();
            if emptiest > 0 {
                let peak = |stretch: &[CoveredStrip]| stretch.iter().map(|strip| strip.rows).max().unwrap_or_default();
                let is_deep = is_inner && 3 * emptiest < peak(stretches[at - 1]).min(peak(stretches[at + 1]));
                gutters = Vec::from_iter(gutters.pop().filter(|_| is_deep));
            }
            for gutter in gutters {
                columns.push(ColumnBounds { left, right: gutter.left });
                left = gutter.right;
            }
        }
        columns.push(ColumnBounds { left, right: strips.last()?.right });
        if columns.len() > MAX_COLUMNS {
            return None;
        }
        Some(Self(columns).without_strays(rows)).filter(|columns| columns.len() > 1)
    }

    /// A heading that is not aligned with its cells looks like a column beside theirs.
    fn without_strays(self, rows: &[&[CellPhrase<'_>]]) -> Self {
        const MOST_STRAYS: usize = 2;
        let mut cells = vec![0; self.len()];
        let mut is_beside_next = vec![false; self.len()];
        for row in rows {
            let places: Vec<_> = row.iter().map(|phrase| self.place_of(phrase)).collect();
            places.iter().for_each(|place| cells[*place] += 1);
            places.windows(2).filter(|pair| pair[0] + 1 == pair[1]).for_each(|pair| is_beside_next[pair[0]] = true);
        }
        let mut kept: Vec<ColumnBounds> = Vec::new();
        let mut has_joined = false;
        for (at, column) in self.0.into_iter().enumerate() {
            has_joined =
                at > 0 && !has_joined && !is_beside_next[at - 1] && cells[at - 1].min(cells[at]) <= MOST_STRAYS;
            match kept.last_mut() {
                Some(before) if has_joined => before.right = column.right,
                _ => kept.push(column),
            }
        }
        Self(kept)
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Those that the phrase reaches well into, or else the nearest.
    pub fn span_of(&self, phrase: &CellPhrase<'_>) -> RangeInclusive<usize> {
        let is_reached = |column: &ColumnBounds| {
            column.overlap(phrase) > (phrase.size / 2.0).min((column.right - column.left) / 2.0)
        };
        if let (Some(first), Some(last)) = (self.0.iter().position(is_reached), self.0.iter().rposition(is_reached)) {
            return first..=last;
        }
        let nearest = (0..self.len()).max_by(|a, b| self.0[*a].overlap(phrase).total_cmp(&self.0[*b].overlap(phrase)));
        nearest.unwrap_or_default()..=nearest.unwrap_or_default()
    }

    pub fn place_of(&self, phrase: &CellPhrase<'_>) -> usize {
        *self.span_of(phrase).start()
    }

    pub fn is_crossed_by(&self, phrase: &CellPhrase<'_>) -> bool {
        self.span_of(phrase).count() > 1
    }
}

fn strips<'p>(phrases: impl Iterator<Item = &'p CellPhrase<'p>>) -> Vec<CoveredStrip> {
    let mut ends: Vec<(f32, bool)> = phrases.flat_map(|phrase| [(phrase.left, true), (phrase.right, false)]).collect();
    ends.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut strips = Vec::new();
    let mut rows = 0_usize;
    for pair in ends.windows(2) {
        let ((left, is_start), (right, _)) = (pair[0], pair[1]);
        rows = if is_start { rows + 1 } else { rows.saturating_sub(1) };
        strips.push(CoveredStrip { left, right, rows });
    }
    strips
}
