//! Running headers, footers and page numbers: rows at a page's edge that repeat, or count, on page after page.

use super::body::Body;
use super::lines::{self, TAB, TextLine};
use super::sheets::WordSheet;
use super::signs::roman;
use super::words::{Word, plain_text};

/// They lie within this share of the page's height from its edge.
const MARGIN: f32 = 0.2;
const MAX_ROWS: usize = 4;
/// A row is compared with those of this many pages before and after. Left and right pages often differ.
const NEIGHBOURS: usize = 4;
/// In points.
const SAME_PLACE: f32 = 3.0;
/// In sizes, from its baseline to that of the body's nearest line.
const LEAST_STEP: f32 = 1.55;
/// The same for a row of many cells, which may be the header of a table that goes on over pages.
const LEAST_STEP_OF_CELLS: f32 = 2.6;
const MANY_CELLS: usize = 4;

/// The rows nearest to the top or the foot of a sheet, from the outside in.
struct Edge {
    sheet: usize,
    is_top: bool,
    rows: Vec<EdgeRow>,
}

struct EdgeRow {
    from_edge: f32,
    size: f32,
    /// The baseline of its innermost word.
    inner_baseline: f32,
    stands_apart: bool,
    /// Its sheet is wide, and so may show two pages of a book.
    may_be_a_spread: bool,
    /// Its text without its numbers.
    pattern: String,
    numbers: Vec<i64>,
    /// Those that stand alone at its ends.
    end_numbers: Vec<i64>,
}

/// Sets the bounds of each sheet's body. `pages` has the sheets of every page.
pub fn mark(pages: &mut [Vec<WordSheet>], body: &Body, has_scans: bool) {
    mark_what_repeats(pages, body);
    let has_body = |sheet: &WordSheet| {
        sheet.words.iter().any(|word| sheet.body_top < word.baseline && word.baseline < sheet.body_bottom)
    };
    // Pages that are all alike, and have nothing else, are not all header.
    if !has_scans && !pages.iter().flatten().any(has_body) {
        pages.iter_mut().flatten().for_each(|sheet| (sheet.body_top, sheet.body_bottom) = (f32::MIN, f32::MAX));
    }
}

fn mark_what_repeats(pages: &mut [Vec<WordSheet>], body: &Body) {
    let edges: Vec<Vec<Edge>> = pages.iter().map(|sheets| edges_of(sheets, body)).collect();
    // A short file's first page may have none.
    let most_needed = pages.len().saturating_sub(2).max(1);
    for (page, sheets) in pages.iter_mut().enumerate() {
        let others =
            (page.saturating_sub(NEIGHBOURS)..edges.len().min(page + NEIGHBOURS + 1)).filter(|other| *other != page);
        for edge in &edges[page] {
            let is_running = |(depth, row): &(usize, &EdgeRow)| {
                let has_match = |other: &usize| {
                    let mut rows =
                        edges[*other].iter().flat_map(|theirs| theirs.rows.iter().map(|row| (theirs.is_top, row)));
                    rows.any(|(is_top, theirs)| {
                        row.goes_on_as(theirs, is_top == edge.is_top, *other as i64 - page as i64)
                    })
                };
                // A page has one number. Another that stands alone further in is the body's, such as a total.
                if row.pattern.is_empty() && edge.rows[..*depth].iter().any(|outer| !outer.end_numbers.is_empty()) {
                    return false;
                }
                // The body's first line may repeat by chance.
                let needed = if *depth == 0 { 2 } else { 3 };
                others.clone().filter(has_match).count() >= most_needed.min(needed)
            };
            let running = edge.rows.iter().enumerate().take_while(is_running);
            if let Some((_, innermost)) = running.filter(|(_, row)| row.stands_apart).last() {
                let sheet = &mut sheets[edge.sheet];
                *(if edge.is_top { &mut sheet.body_top } else { &mut sheet.body_bottom }) = innermost.inner_baseline;
            }
        }
    }
}

fn edges_of(sheets: &[WordSheet], body: &Body) -> Vec<Edge> {
    const MAX_SHEETS: usize = 4;
    let mut edges = Vec::new();
    for (place, sheet) in sheets.iter().enumerate().take(MAX_SHEETS) {
        let mut rows: Vec<TextLine<'_>> = lines::rows(&sheet.words).into_iter().filter_map(TextLine::new).collect();
        for is_top in [true, false] {
            let candidates = (0..rows.len().min(MAX_ROWS))
                .map_while(|at| edge_row(&rows[at], rows.get(at + 1), sheet, is_top, body));
            edges.push(Edge { sheet: place, is_top, rows: candidates.collect() });
            rows.reverse();
        }
    }
    edges
}

/// `None` for a row that can only be of the body.
fn edge_row(
    row: &TextLine<'_>,
    inner: Option<&TextLine<'_>>,
    sheet: &WordSheet,
    is_top: bool,
    body: &Body,
) -> Option<EdgeRow> {
    let from_edge = if is_top { row.baseline - sheet.page.top } else { sheet.page.bottom - row.baseline };
    let cells: Vec<&[&Word]> = row.words.chunk_by(|a, b| b.gap_after(a) < TAB).collect();
    let (pattern, numbers) = without_numbers(&row.text());
    // A slanting stamp may be anywhere, and of any size.
    if sheet.turn.is_square() {
        let is_title = is_top && body.is_below(row.size) && pattern.contains(char::is_alphabetic);
        let is_in_a_table = sheet
            .rules
            .down
            .between(row.left, row.right)
            .any(|rule| rule.passes(row.baseline) && rule.length() > 3.0 * row.size);
        if from_edge > MARGIN * sheet.page.height() || is_title || is_in_a_table {
            return None;
        }
    }
    let number_in = |cell: &&[&Word]| {
        let (rest, numbers) = without_numbers(&plain_text(cell));
        numbers.first().copied().filter(|_| !rest.contains(char::is_alphabetic))
    };
    let least_step = if cells.len() >= MANY_CELLS { LEAST_STEP_OF_CELLS } else { LEAST_STEP };
    let baselines = row.words.iter().map(|word| word.baseline);
    Some(EdgeRow {
        from_edge,
        size: row.size,
        may_be_a_spread: sheet.page.width() > sheet.page.height(),
        inner_baseline: baselines.reduce(if is_top { f32::max } else { f32::min })?,
        stands_apart: inner.is_none_or(|inner| (inner.baseline - row.baseline).abs() >= least_step * row.size),
        end_numbers: [cells.first(), cells.last()].into_iter().flatten().filter_map(number_in).collect(),
        pattern,
        numbers,
    })
}

fn without_numbers(text: &str) -> (String, Vec<i64>) {
    let (mut pattern, mut numbers) = (String::new(), Vec::new());
    for word in text.split(' ') {
        if let Some(number) = roman(word) {
            numbers.push(number);
            continue;
        }
        pattern.extend(word.chars().filter(|c| !c.is_ascii_digit()));
        numbers.extend(
            word.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse::<u32>().ok().map(i64::from)),
        );
    }
    (pattern, numbers)
}

impl EdgeRow {
    /// Whether `other`, which is so many pages on, is the same row there.
    fn goes_on_as(&self, other: &Self, is_at_same_edge: bool, pages_on: i64) -> bool {
        let counts = |ours: &i64, theirs: &i64| {
            theirs - ours == pages_on || self.may_be_a_spread && theirs - ours == 2 * pages_on
        };
        let has_page_number =
            self.end_numbers.iter().any(|ours| other.end_numbers.iter().any(|theirs| theirs - ours == pages_on));
        // A chapter's first page has its number elsewhere.
        if has_page_number && self.pattern.is_empty() && self.numbers.len() == 1 {
            return true;
        }
        let is_same_text = self.pattern == other.pattern
            && self.numbers.len() == other.numbers.len()
            && self.numbers.iter().zip(&other.numbers).all(|(ours, theirs)| ours == theirs || counts(ours, theirs));
        let is_same_place = is_at_same_edge && (self.from_edge - other.from_edge).abs() < SAME_PLACE;
        is_same_place && (self.size - other.size).abs() < self.size / 4.0 && (is_same_text || has_page_number)
    }
}
