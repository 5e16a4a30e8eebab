//! The header of a table that has no grid. Its cells may take several lines, and stand over several columns.

use std::ops::RangeInclusive;

use super::cells::{CellWords, RowOfCells};
use super::gutters::TableColumns;
use super::phrases::{CellPhrase, TextRow, are_amounts};
use crate::pdf::rules::{Ruling, Rulings};

const MAX_LINES: usize = 9;
/// A rule that is this share of the table's width is under all its columns.
const WHOLE_WIDTH: f32 = 0.85;

/// The rules between two lines of text.
fn rules_between<'r>(
    above: &TextRow<'_>,
    row: &TextRow<'_>,
    rules: &'r Rulings,
) -> impl Iterator<Item = &'r Ruling> + use<'r> {
    rules.across.between(above.baseline, row.baseline - row.size / 2.0)
}

pub fn is_under_all(rule: &Ruling, columns: &TableColumns) -> bool {
    let (left, right) = (columns.0[0].left, columns.0[columns.len() - 1].right);
    rule.to.min(right) - rule.from.max(left) > WHOLE_WIDTH * (right - left)
}

pub fn is_ruled_off(above: &TextRow<'_>, row: &TextRow<'_>, columns: &TableColumns, rules: &Rulings) -> bool {
    rules_between(above, row, rules).any(|rule| is_under_all(rule, columns))
}

/// How many of the table's lines are its header.
pub fn length(rows: &[TextRow<'_>], columns: &TableColumns, rules: &Rulings) -> usize {
    let has_label = |row: &TextRow<'_>| columns.place_of(&row.phrases[0]) == 0;
    let amounts = |row: &TextRow<'_>| {
        row.phrases.iter().filter(|phrase| columns.place_of(phrase) > 0 && are_amounts(&phrase.words)).count()
    };
    let is_data = |row: &TextRow<'_>| has_label(row) && 2 * amounts(row) >= row.phrases.len();
    let most = MAX_LINES.min(rows.len() - 1);

    let has_headings = |at: &usize| rows[..*at].iter().any(|row| row.phrases.len() > 1);
    if let Some(end) =
        (1..=most).filter(has_headings).find(|at| is_ruled_off(&rows[at - 1], &rows[*at], columns, rules))
    {
        let labels =
            rows[..end].iter().filter(|row| has_label(row) && row.phrases[0].first().first_letter().is_uppercase());
        // A rule further down is above a total.
        if rows[..end].iter().filter(|row| is_data(row)).count() <= 1
            && labels.count() <= 3
            && end <= 2 * (rows.len() - end) + 1
        {
            return end;
        }
    }
    let mut has_had_label = false;
    for (at, row) in rows.iter().enumerate().take(most + 1) {
        let is_new_label = has_label(row) && (has_had_label || row.phrases.len() == 1);
        if is_data(row) || 2 * amounts(row) > columns.len() || is_new_label {
            // Without figures, nothing tells a header's second line from a row.
            return if rows[at..].iter().any(is_data) { at } else { 0 };
        }
        has_had_label |= has_label(row);
    }
    0
}

struct ColumnHeading<'a> {
    words: CellWords<'a>,
    span: RangeInclusive<usize>,
    /// How many headings are below it.
    level: usize,
    top_baseline: f32,
}

/// `rows` are the header's lines, and `below` is the line after them. A heading is put in the first of its columns.
pub fn fold<'a>(
    rows: &[TextRow<'a>],
    below: &TextRow<'a>,
    columns: &TableColumns,
    rules: &Rulings,
) -> Vec<RowOfCells<'a>> {
    let mut columns = columns.clone();
    let mut headings: Vec<ColumnHeading<'a>> = Vec::new();
    let mut topmost: Vec<Option<usize>> = vec![None; columns.len()];
    for (at, row) in rows.iter().enumerate().rev() {
        let underlines: Vec<_> = rules_between(row, rows.get(at + 1).unwrap_or(below), rules).collect();
        for phrase in &row.phrases {
            let span = if at + 1 == rows.len() {
                lowest_span(phrase, &columns)
            } else {
                span(phrase, row, &underlines, &columns)
            };
            let under =
                topmost[*span.start()].filter(|under| topmost[span.clone()].iter().all(|other| *other == Some(*under)));
            let is_parted = |under: &usize| {
                rules.across.part(
                    row.baseline,
                    headings[*under].top_baseline - row.size / 2.0,
                    phrase.area().middle().0,
                )
            };
            if let Some(under) = under.filter(|under| !is_parted(under)) {
                headings[under].words.extend(&phrase.words);
                headings[under].top_baseline = row.baseline;
            } else {
                let level =
                    topmost[span.clone()].iter().flatten().map(|under| headings[*under].level + 1).max().unwrap_or(0);
                topmost[span.clone()].fill(Some(headings.len()));
                headings.push(ColumnHeading {
                    words: phrase.words.clone(),
                    span: span.clone(),
                    level,
                    top_baseline: row.baseline,
                });
            }
            if span.start() == span.end() {
                widen(&mut columns, *span.start(), phrase);
            }
        }
    }
    let levels = headings.iter().map(|heading| heading.level + 1).max().unwrap_or(0);
    let mut folded = vec![vec![CellWords::new(); columns.len()]; levels];
    for heading in headings {
        folded[levels - 1 - heading.level][*heading.span.start()].extend(heading.words);
    }
    folded
}

/// A heading is often wider than its figures, and the line above it is aligned with the heading.
fn widen(columns: &mut TableColumns, place: usize, phrase: &CellPhrase<'_>) {
    let least = place.checked_sub(1).map_or(f32::MIN, |before| columns.0[before].right);
    let most = columns.0.get(place + 1).map_or(f32::MAX, |after| after.left);
    let column = &mut columns.0[place];
    column.left = column.left.min(phrase.left).max(least);
    column.right = column.right.max(phrase.right).min(most);
}

/// The labels' column is as wide as the longest, which may reach under the next heading.
fn lowest_span(phrase: &CellPhrase<'_>, columns: &TableColumns) -> RangeInclusive<usize> {
    let span = columns.span_of(phrase);
    if span == (0..=1) && phrase.left > columns.0[0].middle() { 1..=1 } else { span }
}

fn span(
    phrase: &CellPhrase<'_>,
    row: &TextRow<'_>,
    underlines: &[&Ruling],
    columns: &TableColumns,
) -> RangeInclusive<usize> {
    let middle = |phrase: &CellPhrase<'_>| phrase.area().middle().0;
    let is_its_own = |rule: &&&Ruling| {
        rule.passes(middle(phrase)) && row.phrases.iter().filter(|other| rule.passes(middle(other))).count() == 1
    };
    if let Some(rule) = underlines.iter().find(is_its_own) {
        let is_over = |place: &usize| rule.passes(columns.0[*place].middle());
        if let (Some(first), Some(last)) = ((1..columns.len()).find(is_over), (1..columns.len()).rfind(is_over))
            && columns.place_of(phrase) > 0
        {
            return first..=last;
        }
    }
    let span = lowest_span(phrase, columns);
    let after = columns.0.partition_point(|column| column.right < middle(phrase));
    let is_over_a_gutter = after > 1 && columns.0.get(after).is_some_and(|column| middle(phrase) < column.left);
    if is_over_a_gutter && span.start() == span.end() { after - 1..=after } else { span }
}
