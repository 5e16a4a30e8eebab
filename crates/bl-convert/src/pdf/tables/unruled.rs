//! Tables with no grid, known by the gaps that line up from row to row.

use std::ops::Range;

use super::cells::{CellWords, FoundTable};
use super::extent::{self, NearbyRows};
use super::gutters::{ColumnBounds, TableColumns};
use super::header;
use super::lookalikes::{self, Signs};
use super::phrases::{self, CellPhrase, TextRow, are_figures};
use super::rows;
use super::tiers::Tier;
use crate::pdf::body::Body;
use crate::pdf::geometry::share;
use crate::pdf::lines::TextLine;
use crate::pdf::sheets::WordSheet;
use crate::pdf::signs::{is_figure, starts_table_caption};
use crate::pdf::words::Word;

/// In sizes. A rule that frames a table is no further from it.
const FRAME_REACH: f32 = 2.0;

/// `words` are those of one column of the page.
pub fn find<'a>(words: Vec<&'a Word>, sheet: &WordSheet, body: &Body) -> Vec<FoundTable<'a>> {
    let rows = phrases::rows(words, &sheet.rules);
    let mut tables = Vec::new();
    let (mut next, mut taken) = (0, 0);
    while let Some(start) = (next..rows.len()).find(|at| rows[*at].has_cells() && !rows[*at].is_caption()) {
        next = start + extent::length(&rows[start..]);
        let Some(columns) = columns_of(&rows[start..next]) else { continue };
        let lines = NearbyRows { rows: &rows, columns: &columns, rules: &sheet.rules }.mend(start..next, taken);
        if let Some(table) = table_of(&rows, lines.clone(), &columns, sheet, body) {
            tables.push(table);
            (taken, next) = (lines.end, next.max(lines.end));
        }
    }
    tables
}

/// Headings may span columns, so the rows with figures decide, if they are most.
fn columns_of(rows: &[TextRow<'_>]) -> Option<TableColumns> {
    let with_cells = || rows.iter().filter(|row| row.has_cells());
    let figures_decide =
        with_cells().filter(|row| row.has_figures()).count() >= 3 && share(with_cells(), TextRow::has_figures) >= 0.5;
    let most = with_cells().filter(|row| row.has_figures()).map(|row| row.phrases.len()).max().unwrap_or(0);
    // A heading may be all that an empty column has.
    let deciding = with_cells().filter(|row| !figures_decide || row.has_figures() || row.phrases.len() > most);
    let deciding: Vec<_> = deciding.map(|row| &row.phrases[..]).collect();
    if deciding.len() < 2 { None } else { TableColumns::of(&deciding) }
}

fn table_of<'a>(
    all: &[TextRow<'a>],
    lines: Range<usize>,
    columns: &TableColumns,
    sheet: &WordSheet,
    body: &Body,
) -> Option<FoundTable<'a>> {
    let rows: Vec<_> = all[lines.clone()].iter().map(|row| cut_at_gutters(row, columns)).collect();
    let (head, rest) = rows.split_at(header::length(&rows, columns, &sheet.rules));
    let mut tiers = Vec::new();
    for (at, row) in rest.iter().enumerate() {
        let mut cells = vec![CellWords::new(); columns.len()];
        for phrase in &row.phrases {
            cells[columns.place_of(phrase)].extend(&phrase.words);
        }
        let is_under_a_rule = at > 0 && header::is_ruled_off(&rest[at - 1], row, columns, &sheet.rules);
        tiers.push(Tier::new(cells, row, is_under_a_rule));
    }
    let mut folded = header::fold(head, &rest[0], columns, &sheet.rules);
    folded.extend(rows::fold(tiers));
    let table = FoundTable::new(folded, rows.iter().flat_map(TextRow::words).collect());

    let (area, reach) = (table.area(), FRAME_REACH * rows[0].size);
    let rules = sheet.rules.across.between(area.top - reach, area.bottom + reach);
    let mut around = all[lines.start.saturating_sub(3)..lines.start].iter().chain(all.get(lines.end));
    let signs = Signs {
        is_framed: rules
            .filter(|rule| header::is_under_all(rule, columns) && rule.length() < 2.0 * area.width())
            .count()
            >= 2,
        has_caption: around.any(|row| starts_table_caption(&row.phrases[0].text())),
        crossing: share(rest.iter().flat_map(|row| &row.phrases), |phrase| columns.is_crossed_by(phrase)),
        alignment: alignment(rest, columns),
        has_leaders: rows.iter().any(|row| row.fillers.iter().any(|word| word.is_dots())),
    };
    lookalikes::is_unruled_table(&table, &signs, sheet, body).then_some(table)
}

/// The share of phrases whose left, middle or right is in line with that of the one above.
fn alignment(rows: &[TextRow<'_>], columns: &TableColumns) -> f32 {
    let mut above: Vec<Option<&CellPhrase<'_>>> = vec![None; columns.len()];
    let pairs = rows
        .iter()
        .flat_map(|row| &row.phrases)
        .filter_map(|phrase| Some((above[columns.place_of(phrase)].replace(phrase)?, phrase)));
    share(pairs, |(a, b)| {
        [a.left - b.left, a.right - b.right, (a.left + a.right - b.left - b.right) / 2.0]
            .iter()
            .any(|shift| shift.abs() < a.size / 4.0)
    })
}

/// Full cells may be hardly further apart than words are.
fn cut_at_gutters<'a>(row: &TextRow<'a>, columns: &TableColumns) -> TextRow<'a> {
    const WIDER_THAN_A_SPACE: f32 = 0.45;
    let has_figures = row.phrases.len() > 1 && row.phrases.iter().any(|phrase| are_figures(&phrase.words));
    let is_cut = |before: &Word, word: &Word| {
        let slack = word.size / 2.0;
        let is_at_gutter =
            |pair: &&[ColumnBounds]| before.right < pair[1].left + slack && word.left > pair[0].right - slack;
        let Some([left, right]) = columns.0.windows(2).find(is_at_gutter).filter(|_| !word.is_attached) else {
            return false;
        };
        let is_flush = |a: f32, b: f32| (a - b).abs() < slack / 4.0;
        let is_wide = word.gap_after(before) > WIDER_THAN_A_SPACE && !word.is_monospaced && row.phrases.len() > 1;
        let are_aligned = is_flush(before.right, left.right) && is_flush(word.right, right.right);
        is_wide || are_aligned || has_figures && is_figure(&word.text)
    };
    let mut phrases: Vec<CellPhrase<'a>> = Vec::new();
    for phrase in &row.phrases {
        if columns.is_crossed_by(phrase) {
            phrases
                .extend(phrase.words.chunk_by(|a, b| !is_cut(a, b)).filter_map(|words| TextLine::new(words.to_vec())));
        } else {
            phrases.push(phrase.clone());
        }
    }
    TextRow { phrases, fillers: row.fillers.clone(), ..*row }
}
