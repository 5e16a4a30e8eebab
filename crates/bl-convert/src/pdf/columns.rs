//! Columns of text. Most files draw one after the other, but some draw a line of each in turn.

use std::ops::Range;

use super::geometry::share;
use super::lines::{TAB, TextLine};
use super::signs::{ends_sentence, is_figure, is_wide};

/// In sizes, as are the other distances.
const NARROWEST_GUTTER: f32 = 0.8;
/// Columns do not go on over a larger gap.
const LONGEST_STEP: f32 = 5.0;
const LEAST_LINES: usize = 3;
const MAX_COLUMNS: usize = 8;

/// The empty strip between two columns.
#[derive(Clone, Copy)]
struct Gutter {
    left: f32,
    right: f32,
}

/// Where the lines of two columns are drawn in turn, puts all of one before the other.
pub fn unweave(mut lines: Vec<TextLine<'_>>) -> Vec<TextLine<'_>> {
    // Each pass takes one column off the rest.
    for _ in 1..MAX_COLUMNS {
        let woven = woven_stretches(&lines);
        if woven.is_empty() {
            break;
        }
        let mut unwoven = Vec::new();
        let mut done = 0;
        for (stretch, columns) in woven {
            unwoven.extend_from_slice(&lines[done..stretch.start]);
            unwoven.extend(columns);
            done = stretch.end;
        }
        unwoven.extend_from_slice(&lines[done..]);
        lines = unwoven;
    }
    lines
}

/// Each with its lines in reading order.
fn woven_stretches<'a>(lines: &[TextLine<'a>]) -> Vec<(Range<usize>, Vec<TextLine<'a>>)> {
    let mut found = Vec::new();
    let (mut at, mut done) = (0, 0);
    while at < lines.len() {
        let Some(mut gutter) = gutter_at(&lines[at], lines.get(at + 1)) else {
            at += 1;
            continue;
        };
        let goes_down =
            |above: &TextLine<'_>, line: &TextLine<'_>| (-0.8..LONGEST_STEP).contains(&line.step_from(above));
        let (mut start, mut end) = (at, at + 1);
        while end < lines.len() && goes_down(&lines[end - 1], &lines[end]) && gutter.narrow_to(&lines[end]) {
            end += 1;
        }
        let has_size = |line: &TextLine<'_>| line.has_size_of(&lines[at]);
        while start > done
            && goes_down(&lines[start - 1], &lines[start])
            && has_size(&lines[start - 1])
            && gutter.narrow_to(&lines[start - 1])
        {
            start -= 1;
        }
        if let Some(columns) = parted(&lines[start..end], gutter) {
            found.push((start..end, columns));
        }
        (at, done) = (end, if end - at > 1 { end } else { done.max(at) });
    }
    found
}

/// The first wide gap that has a stretch of prose before it, within a line or between it and the next.
fn gutter_at(line: &TextLine<'_>, next: Option<&TextLine<'_>>) -> Option<Gutter> {
    const LEAST_WIDTH: f32 = 8.0;
    let beside = next.filter(|next| next.step_from(line).abs() < 1.0).map(TextLine::first);
    let mut pairs = line.words.iter().zip(line.words[1..].iter().chain(&beside));
    let (before, after) = pairs.find(|(before, after)| {
        after.gap_after(before) >= NARROWEST_GUTTER && before.right - line.left >= LEAST_WIDTH * line.size
    })?;
    Some(Gutter { left: before.right, right: after.left })
}

impl Gutter {
    /// Makes room for the line, unless that would close the gutter.
    fn narrow_to(&mut self, line: &TextLine<'_>) -> bool {
        let mut narrowed = *self;
        for word in &line.words {
            if word.left - narrowed.left < narrowed.right - word.right {
                narrowed.left = narrowed.left.max(word.right);
            } else {
                narrowed.right = narrowed.right.min(word.left);
            }
        }
        let is_open = narrowed.right - narrowed.left >= NARROWEST_GUTTER * line.size.min(line.first().size) * 0.9;
        if is_open {
            *self = narrowed;
        }
        is_open
    }
}

/// `None` unless both sides are columns of text. The rows of a table must stay whole.
fn parted<'a>(lines: &[TextLine<'a>], gutter: Gutter) -> Option<Vec<TextLine<'a>>> {
    let (mut first, mut second) = (Vec::new(), Vec::new());
    for line in lines {
        let (left, right) = line.words.iter().partition(|word| word.left < gutter.left.midpoint(gutter.right));
        first.extend(TextLine::new(left));
        second.extend(TextLine::new(right));
    }
    // What is to the right may be several columns.
    let next_column =
        |line: &TextLine<'a>| TextLine::new(line.words.chunk_by(|a, b| b.gap_after(a) < TAB).next()?.to_vec());
    if !is_running_text(&first) || !is_running_text(&Vec::from_iter(second.iter().filter_map(next_column))) {
        return None;
    }
    if share(lines, TextLine::runs_leftwards) > 0.5 {
        std::mem::swap(&mut first, &mut second);
    }
    first.append(&mut second);
    Some(first)
}

/// Many of its lines are full, and their sentences go on in the next.
fn is_running_text(lines: &[TextLine<'_>]) -> bool {
    const LEAST_SHARE: f32 = 0.3;
    let runs_on = |pair: &[TextLine<'_>]| {
        let letter = pair[1].first().first_letter();
        let is_mid_sentence = letter.is_alphabetic() && !letter.is_uppercase() && !ends_sentence(&pair[0].last().text);
        let is_full = pair[0].right > pair[1].right - pair[0].size * if is_wide(letter) { 1.0 } else { LONGEST_STEP };
        pair[0].is_prose() && is_mid_sentence && is_full && pair[1].step_from(&pair[0]) > 0.0
    };
    lines.len() >= LEAST_LINES
        && share(lines.windows(2), runs_on) >= LEAST_SHARE
        && share(lines, |line| line.first().is_monospaced) < 1.0
}

/// Parts the lines where a new column of the page begins, so that no table is sought across two.
pub fn split<'l, 'a>(lines: &'l [TextLine<'a>]) -> Vec<&'l [TextLine<'a>]> {
    /// A cell of a table seldom has so many full lines.
    const LEAST_PROSE: usize = 5;
    let stretches: Vec<_> = lines.chunk_by(|above, line| line.step_from(above) > -LONGEST_STEP).collect();
    let prose_beside = |prose: &[TextLine<'_>], other: &[TextLine<'_>]| {
        let Some(area) = other.iter().map(TextLine::area).reduce(|a, b| a.with(b)) else { return 0 };
        prose.iter().filter(|line| (area.top..area.bottom).contains(&line.baseline) && line.is_prose()).count()
    };
    let mut columns = Vec::new();
    let (mut start, mut end) = (0, 0);
    for pair in stretches.windows(2) {
        end += pair[0].len();
        // A table may be drawn a column at a time.
        let is_of_figures =
            share(pair[1].iter().take(LEAST_PROSE), |line| is_figure(&line.first().text) && !line.is_prose()) > 0.5;
        let (before, after) = (prose_beside(pair[0], pair[1]), prose_beside(pair[1], pair[0]));
        if after >= LEAST_PROSE || before >= LEAST_PROSE && !is_of_figures {
            columns.push(&lines[start..end]);
            start = end;
        }
    }
    columns.push(&lines[start..]);
    columns
}
