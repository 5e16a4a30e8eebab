//! Tables in a grid. Many grids rule off only some of their rows and columns, and gaps part the others.

use super::cells::{CellWords, FoundTable, RowOfCells, append, filled_in};
use super::grids::{self, Grid, SAME_WALL};
use super::gutters::{MAX_COLUMNS, TableColumns};
use super::lookalikes;
use super::phrases::{self, CellPhrase, TextRow, are_amounts, are_figures, is_wordy};
use super::rows;
use super::spans;
use super::tiers::Tier;
use crate::pdf::geometry::{Bounds, share};
use crate::pdf::sheets::WordSheet;
use crate::pdf::words::Word;

/// A grid with no more bands than this has rules only around its header and its total.
const FEW_BANDS: usize = 3;
/// In sizes. A table's first figures are no further below its header.
const BELOW_A_HEADER: f32 = 4.5;

/// The lines of text between two of the grid's rules.
struct Band<'a> {
    /// That of the upper rule, in [`Grid::ys`].
    place: usize,
    rows: Vec<TextRow<'a>>,
}

pub fn find<'a>(words: &[&'a Word], sheet: &WordSheet) -> Vec<FoundTable<'a>> {
    let grids = grids::of(&sheet.rules);
    if grids.is_empty() {
        return Vec::new();
    }
    let mut from_the_top = words.to_vec();
    from_the_top.sort_by(|a, b| a.area().middle().1.total_cmp(&b.area().middle().1));
    let mut is_taken = vec![false; sheet.words.len()];
    let mut tables = Vec::new();
    for grid in grids.iter().filter(|grid| grid.xs.len() <= MAX_COLUMNS) {
        let words_in = |area: Bounds| {
            let below = &from_the_top[from_the_top.partition_point(|word| word.area().middle().1 < area.top)..];
            let beside = below.iter().copied().take_while(|word| word.area().middle().1 < area.bottom);
            let mut inside: Vec<_> =
                beside.filter(|word| area.contains(word.area().middle()) && !is_taken[word.order as usize]).collect();
            inside.sort_by_key(|word| word.order);
            inside
        };
        let area = grid.area();
        let inside = words_in(area);
        let Some(size) = inside.first().map(|word| word.size) else { continue };
        let below = phrases::rows(
            words_in(Bounds { top: area.bottom, bottom: area.bottom + BELOW_A_HEADER * size, ..area }),
            &sheet.rules,
        );
        if let Some(table) = table_in(grid, inside, sheet).filter(|table| !is_only_a_header(table, &below)) {
            table.words.iter().for_each(|word| is_taken[word.order as usize] = true);
            tables.push(table);
        }
    }
    tables
}

/// Many tables have a grid around their headings, and none below.
fn is_only_a_header(table: &FoundTable<'_>, below: &[TextRow<'_>]) -> bool {
    const MAX_ROWS: usize = 4;
    let is_data = |row: &&TextRow<'_>| row.phrases.len() >= 3.max(table.width() / 2) && row.has_figures();
    let has_amounts = table.rows.iter().any(|row| row.iter().filter(|cell| are_amounts(cell)).count() * 2 >= row.len());
    let is_right_below = |row: &TextRow<'_>| {
        !has_amounts || table.rows.len() <= 2 && row.baseline - table.area().bottom < 2.0 * row.size
    };
    table.rows.len() <= MAX_ROWS
        && below.iter().take_while(|row| !row.is_caption()).find(is_data).is_some_and(is_right_below)
}

fn table_in<'a>(grid: &Grid, words: Vec<&'a Word>, sheet: &WordSheet) -> Option<FoundTable<'a>> {
    let bands = bands(grid, words);
    let is_page_of_text =
        |band: &Band<'_>| band.rows.len() > 15 && share(band.rows.iter().flat_map(|row| &row.phrases), is_wordy) > 0.6;
    if bands.is_empty() || bands.len() <= FEW_BANDS && bands.iter().any(is_page_of_text) {
        return None;
    }
    let xs = with_gutters(&grid.xs, &bands);
    if xs.len() > MAX_COLUMNS {
        return None;
    }
    let (mut rows, mut places) = (Vec::new(), Vec::new());
    for (at, band) in bands.iter().enumerate() {
        let tiers = tiers(band, at, &xs, grid);
        if holds_several_rows(&tiers, at > 0 && bands.len() <= FEW_BANDS || bands.len() == 1) {
            rows.extend(rows::fold(tiers));
        } else {
            let mut row = vec![CellWords::new(); xs.len() - 1];
            tiers.iter().for_each(|tier| append(&mut row, &tier.cells));
            rows.push(row);
        }
        places.resize(rows.len(), band.place);
    }
    spans::join_tall_cells(&mut rows, &places, &xs, grid);
    let table = FoundTable::new(rows, bands.iter().flat_map(|band| &band.rows).flat_map(TextRow::words).collect());
    lookalikes::is_ruled_table(&table, grid, sheet).then_some(table)
}

/// Those with text. A caption or a note that is inside the frame is no part of the table.
fn bands<'a>(grid: &Grid, mut words: Vec<&'a Word>) -> Vec<Band<'a>> {
    let place_of = |word: &Word| slot(&grid.ys, word.area().middle().1);
    words.sort_by_key(|word| place_of(word));
    let band = |words: &[&'a Word]| Band {
        place: place_of(words[0]),
        rows: phrases::rows(words.iter().copied(), &grid.rules),
    };
    let mut bands: Vec<_> =
        words.chunk_by(|a, b| place_of(a) == place_of(b)).map(band).filter(|band| !band.rows.is_empty()).collect();

    let area = grid.area();
    let usual_size = bands.get(bands.len() / 2).map_or(0.0, |band| band.rows[0].size);
    let is_beside_the_table = |band: &Band<'_>| {
        let first = &band.rows[0];
        let is_open = !grid.rules.down.part(
            area.left + 2.0 * SAME_WALL,
            area.right - 2.0 * SAME_WALL,
            first.baseline - first.size / 3.0,
        );
        let is_text = first.size > 1.4 * usual_size || band.rows.iter().any(|row| row.phrases.iter().any(is_wordy));
        is_open && (first.is_caption() || is_text && band.rows.iter().all(|row| !row.has_cells()))
    };
    while bands.last().is_some_and(is_beside_the_table) {
        bands.pop();
    }
    let captions = bands.iter().take_while(|band| is_beside_the_table(band)).count();
    bands.split_off(captions)
}

/// Between which two of the walls a place is.
fn slot(walls: &[f32], place: f32) -> usize {
    walls.partition_point(|wall| *wall <= place).clamp(1, walls.len() - 1) - 1
}

/// Adds a wall at each gutter of a ruled column that holds several columns of figures.
fn with_gutters(walls: &[f32], bands: &[Band<'_>]) -> Vec<f32> {
    const LEAST_ROWS: usize = 3;
    let mut by_column: Vec<Vec<&[CellPhrase<'_>]>> = vec![Vec::new(); walls.len() - 1];
    let column_of = |phrase: &CellPhrase<'_>| slot(walls, phrase.area().middle().0);
    for row in bands.iter().flat_map(|band| &band.rows) {
        for phrases in row.phrases.chunk_by(|a, b| column_of(a) == column_of(b)) {
            by_column[column_of(&phrases[0])].push(phrases);
        }
    }
    let mut xs = walls.to_vec();
    for mut rows in by_column {
        let all = rows.len();
        rows.retain(|phrases| phrases[1..].iter().any(|phrase| are_figures(&phrase.words)));
        if rows.len() >= LEAST_ROWS.max(all / 2)
            && let Some(columns) = TableColumns::of(&rows)
        {
            xs.extend(columns.0.windows(2).map(|pair| pair[0].right.midpoint(pair[1].left)));
        }
    }
    xs.sort_by(f32::total_cmp);
    xs
}

/// `number` counts the bands with text from the top.
fn tiers<'a>(band: &Band<'a>, number: usize, xs: &[f32], grid: &Grid) -> Vec<Tier<'a>> {
    /// A phrase is in the column that this much of its start is in, in sizes.
    const START: f32 = 3.0;
    const HEADER_BANDS: usize = 2;
    let column_of = |phrase: &CellPhrase<'_>| slot(xs, phrase.area().middle().0.min(phrase.left + START * phrase.size));
    let first_of_its_box = |phrase: &CellPhrase<'_>| {
        let is_wall = |column: &usize| {
            grid.rules.down.part(xs[*column] - SAME_WALL, xs[*column] + SAME_WALL, phrase.area().middle().1)
        };
        (1..=column_of(phrase)).rev().find(is_wall).unwrap_or(0)
    };
    // A box that spans columns is one cell, unless gaps part it.
    let mut is_parted = vec![false; xs.len()];
    for pair in band.rows.iter().flat_map(|row| row.phrases.windows(2)) {
        let first = first_of_its_box(&pair[0]);
        is_parted[first] |= first == first_of_its_box(&pair[1]) && column_of(&pair[0]) != column_of(&pair[1]);
    }
    let tier = |row: &TextRow<'a>| {
        let mut cells: RowOfCells<'a> = vec![CellWords::new(); xs.len() - 1];
        for phrase in &row.phrases {
            let first = first_of_its_box(phrase);
            let keeps_its_place = is_parted[first] || number >= HEADER_BANDS && are_figures(&phrase.words);
            cells[if keeps_its_place { column_of(phrase) } else { first }].extend(&phrase.words);
        }
        Tier::new(cells, row, false)
    };
    band.rows.iter().map(tier).collect()
}

/// `is_whole_body` says that the grid rules off no other rows but a header and a total.
fn holds_several_rows(tiers: &[Tier<'_>], is_whole_body: bool) -> bool {
    const LEAST_ROWS_OF_TEXT: usize = 4;
    let lines_in = |column: usize| tiers.iter().map(move |tier| &tier.cells[column]).filter(|cell| !cell.is_empty());
    // A figure's error or share may stand below it, in brackets.
    let figures_in = |column: usize| {
        lines_in(column).filter(|cell| are_figures(cell) && !cell[0].text.starts_with(['(', '['])).count()
    };
    let mut filled = (0..tiers[0].cells.len()).filter(|column| lines_in(*column).next().is_some());
    let Some(first) = filled.next() else { return false };
    let is_stack_of_figures =
        |column: usize| figures_in(column) >= 2 && 2 * figures_in(column) >= lines_in(column).count();
    let has_labels = lines_in(first).count() > 1 || filled.clone().any(|column| lines_in(column).count() > 2);
    if has_labels && share(filled.clone(), is_stack_of_figures) >= 0.5 {
        return true;
    }
    let starts_row = |tier: &&Tier<'_>| {
        filled_in(&tier.cells) > 1 && tier.cells[first].first().is_some_and(|word| !word.first_letter().is_lowercase())
    };
    let starts = tiers.iter().filter(starts_row).count();
    let has_a_figure_each = filled.any(|column| figures_in(column) >= starts);
    if starts >= LEAST_ROWS_OF_TEXT {
        return has_a_figure_each || is_whole_body && 2 * starts > tiers.len();
    }
    starts > 1 && has_a_figure_each && is_whole_body
}
