//! Parts a sheet into regions, each of which is one table with its title, or some lines of text.
//!
//! An empty row or column alone ends no table, as people also leave them to make one table easier to read.

use std::collections::BTreeMap;

use super::rows::{self, SheetRow, could_be_header, is_bold, is_figure, is_label, is_period};

/// So many empty rows or columns part a stray cell from a table.
const FAR: u32 = 8;
const MOST_STRAY_CELLS: usize = 3;

/// What one column of a region holds.
#[derive(Clone, Copy, Default)]
struct Column {
    cells: usize,
    figures: usize,
    labels: usize,
    /// The indexes of its first and last rows.
    top: usize,
    bottom: usize,
    /// That of the first row in which it has a figure that cannot be a header.
    first_value: Option<usize>,
}

type ColumnCounts = BTreeMap<u32, Column>;

fn count_row(row: &SheetRow, index: usize, columns: &mut ColumnCounts) {
    for cell in row {
        let column = columns.entry(cell.place.column).or_insert(Column { top: index, ..Column::default() });
        column.cells += 1;
        column.figures += usize::from(is_figure(cell));
        column.labels += usize::from(is_label(cell));
        column.bottom = index;
        if column.first_value.is_none() && is_figure(cell) && !is_period(cell) {
            column.first_value = Some(index);
        }
    }
}

pub fn of(rows: Vec<SheetRow>) -> Vec<Vec<SheetRow>> {
    let mut regions = Vec::new();
    for region in one_below_another(rows) {
        match side_by_side(region) {
            parts if parts.len() == 1 => regions.extend(parts),
            parts => regions.extend(parts.into_iter().flat_map(one_below_another)),
        }
    }
    regions
}

/// The runs of rows between empty ones.
fn bands(rows: Vec<SheetRow>) -> Vec<Vec<SheetRow>> {
    let mut bands: Vec<Vec<SheetRow>> = Vec::new();
    let mut bottom = 0;
    for row in rows {
        let is_adjacent = row[0].place.row <= bottom + 1;
        bottom = row.iter().map(|cell| cell.last.row).fold(bottom, u32::max);
        match bands.last_mut() {
            Some(band) if is_adjacent => band.push(row),
            _ => bands.push(vec![row]),
        }
    }
    bands
}

fn one_below_another(rows: Vec<SheetRow>) -> Vec<Vec<SheetRow>> {
    let mut regions = Vec::new();
    let mut region: Vec<SheetRow> = Vec::new();
    let mut columns = ColumnCounts::new();
    // Rows of one cell after an empty row. They are labels within a table if that goes on after them.
    let mut lines = Vec::new();
    for mut band in bands(rows) {
        let Some(first_wide) = band.iter().position(|row| row.len() > 1) else {
            let cell = &band[0][0];
            let is_near = region.last().is_some_and(|last| cell.place.row - last[0].place.row < FAR);
            let is_total = is_near && lines.is_empty() && is_figure(cell) && columns.contains_key(&cell.place.column);
            if is_total { &mut region } else { &mut lines }.append(&mut band);
            continue;
        };
        if region.last().is_some_and(|last| starts_a_table(&band[first_wide..], last, &columns)) {
            regions.push(std::mem::take(&mut region));
            columns.clear();
        }
        for row in band.iter().filter(|row| row.len() > 1) {
            count_row(row, 0, &mut columns);
        }
        region.append(&mut lines);
        region.append(&mut band);
    }
    regions.extend([region, lines]);
    regions.retain(|region| !region.is_empty());
    regions
}

/// `last` and `columns` are those of the table above these rows.
fn starts_a_table(rows: &[SheetRow], last: &SheetRow, columns: &ColumnCounts) -> bool {
    let first = &rows[0];
    let outside = first.iter().filter(|cell| !columns.contains_key(&cell.place.column)).count();
    if !could_be_header(first, rows.get(1)) {
        return outside * 2 > first.len();
    }
    let holds_figures = |column: &Column| column.figures * 2 >= column.cells;
    let breaks_figures = first.iter().skip(1).any(|cell| {
        cell.text.text().contains(char::is_alphanumeric) && columns.get(&cell.place.column).is_some_and(holds_figures)
    });
    outside > 0 || breaks_figures || is_bold(first) && !is_bold(last)
}

fn side_by_side(region: Vec<SheetRow>) -> Vec<Vec<SheetRow>> {
    let mut columns = ColumnCounts::new();
    for (index, row) in region.iter().enumerate() {
        count_row(row, index, &mut columns);
    }
    let columns = Vec::from_iter(columns);
    let groups: Vec<_> = columns.chunk_by(|left, right| left.0 + 1 == right.0).collect();
    let starts: Vec<u32> =
        groups.windows(2).filter(|pair| are_apart(pair[0], pair[1])).map(|pair| pair[1][0].0).collect();
    if starts.is_empty() {
        return vec![region];
    }
    let mut parts: Vec<Vec<SheetRow>> = vec![Vec::new(); starts.len() + 1];
    for cell in region.into_iter().flatten() {
        let part = &mut parts[starts.partition_point(|start| *start <= cell.place.column)];
        rows::add(cell, part);
    }
    parts
}

/// Whether two groups of columns belong to different tables. Figures are never parted from their labels, so the right
/// one must have labels of its own, or a header beside the other's values.
fn are_apart(left: &[(u32, Column)], right: &[(u32, Column)]) -> bool {
    let (start, first) = right[0];
    let sum = |group: &[(u32, Column)], count: fn(&Column) -> usize| -> usize {
        group.iter().map(|(_, column)| count(column)).sum()
    };
    let is_far = start - left[left.len() - 1].0 > FAR;
    if left.len() > 1 && is_far && sum(right, |column| column.cells) <= MOST_STRAY_CELLS {
        return true;
    }
    let has_own_labels = first.labels > 1 && first.labels * 5 >= (first.bottom - first.top + 1) * 4;
    let both_have_figures = [left, right].iter().all(|group| sum(&group[1..], |column| column.figures) > 0);
    let differ_in_height = (left[0].1.top, left[0].1.bottom) != (first.top, first.bottom);
    let first_value = |group: &[(u32, Column)]| group.iter().filter_map(|(_, column)| column.first_value).min();
    let top = right.iter().map(|(_, column)| column.top).min();
    let has_own_header = first_value(left).is_some() && first_value(left) < top && top < first_value(right);
    left.len() > 1 && right.len() > 1 && (has_own_header || has_own_labels && (both_have_figures || differ_in_height))
}
