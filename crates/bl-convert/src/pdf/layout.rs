//! One page's words to its paragraphs and tables, in reading order.

use bl_document::Block;

use super::body::Body;
use super::columns;
use super::geometry::{Bounds, share};
use super::lines::{self, TextLine};
use super::order::{Extent, reading_order};
use super::paragraphs::{self, Paragraph};
use super::sheets::WordSheet;
use super::tables::{FoundTable, ruled, unruled};
use super::words::Word;

/// What becomes one block.
pub enum LaidOut<'a> {
    Paragraph(Paragraph<'a>),
    Table(FoundTable<'a>),
    /// A heading that a bookmark leads to, and the bookmark's level.
    Bookmarked(Paragraph<'a>, u8),
    /// A running header or footer.
    Running(TextLine<'a>),
    /// What is not among the page's words: a comment, or a bookmark's own title.
    Added(Block),
}

enum PageRegion<'a> {
    Stack(Vec<TextLine<'a>>),
    Table(FoundTable<'a>),
}

/// `is_aside` says that most of the page's text is on another sheet.
pub fn units<'a>(sheet: &'a WordSheet, is_aside: bool, body: &Body) -> Vec<LaidOut<'a>> {
    let running = |is_in: &dyn Fn(&&Word) -> bool| {
        lines::rows(sheet.words.iter().filter(is_in)).into_iter().filter_map(TextLine::new).map(LaidOut::Running)
    };
    let is_above = |word: &&Word| word.baseline <= sheet.body_top;
    let is_below = |word: &&Word| word.baseline >= sheet.body_bottom && !is_above(word);
    let words = sheet.words.iter().filter(|word| !is_above(word) && !is_below(word)).collect();

    let mut units: Vec<_> = running(&is_above).collect();
    for region in in_reading_order(regions(words, sheet, body)) {
        match region {
            PageRegion::Stack(lines) => {
                units.extend(paragraphs::of(lines, is_aside, body).into_iter().map(LaidOut::Paragraph))
            }
            PageRegion::Table(table) => units.push(LaidOut::Table(table)),
        }
    }
    units.extend(running(&is_below));
    units
}

/// In the order of drawing.
fn regions<'a>(mut words: Vec<&'a Word>, sheet: &'a WordSheet, body: &Body) -> Vec<PageRegion<'a>> {
    let mut is_taken = vec![false; sheet.words.len()];
    let mut tables = ruled::find(&words, sheet);
    tables.iter().flat_map(|table| &table.words).for_each(|word| is_taken[word.order as usize] = true);
    words.retain(|word| !is_taken[word.order as usize]);

    let lines = columns::unweave(lines::of(&words));
    for column in columns::split(&lines) {
        let mut words: Vec<_> = column.iter().flat_map(|line| &line.words).copied().collect();
        words.sort_by_key(|word| word.order);
        tables.extend(unruled::find(words, sheet, body));
    }
    tables.iter().flat_map(|table| &table.words).for_each(|word| is_taken[word.order as usize] = true);

    let first_word = |table: &FoundTable<'_>| table.words.iter().map(|word| word.order).min();
    let mut tables: Vec<_> = tables.into_iter().map(|table| (first_word(&table), table)).collect();
    tables.sort_by_key(|(first, _)| *first);
    let mut tables = tables.into_iter().peekable();
    let mut regions = Vec::new();
    for mut line in lines {
        while let Some((_, table)) = tables.next_if(|(first, _)| *first <= Some(line.first().order)) {
            regions.push(PageRegion::Table(table));
        }
        if line.words.iter().any(|word| is_taken[word.order as usize]) {
            line.words.retain(|word| !is_taken[word.order as usize]);
            let Some(rest) = TextLine::new(line.words) else { continue };
            line = rest;
        }
        match regions.last_mut() {
            Some(PageRegion::Stack(stack))
                if stack.last().is_some_and(|above| paragraphs::is_stacked(above, &line, body)) =>
            {
                stack.push(line)
            }
            _ => regions.push(PageRegion::Stack(vec![line])),
        }
    }
    regions.extend(tables.map(|(_, table)| PageRegion::Table(table)));
    regions
}

fn in_reading_order(regions: Vec<PageRegion<'_>>) -> Vec<PageRegion<'_>> {
    let order = reading_order(&Vec::from_iter(regions.iter().map(extent)));
    let mut regions: Vec<_> = regions.into_iter().map(Some).collect();
    order.into_iter().filter_map(|place| regions[place].take()).collect()
}

fn extent(region: &PageRegion<'_>) -> Extent {
    const LEAST_COLUMN_LINES: usize = 3;
    match region {
        PageRegion::Table(table) => {
            Extent { area: table.area(), words: table.words.len(), is_column: false, runs_leftwards: false }
        }
        PageRegion::Stack(lines) => Extent {
            area: lines.iter().map(TextLine::area).reduce(Bounds::with).unwrap_or_default(),
            words: lines.iter().map(TextLine::length_in_words).sum(),
            is_column: lines.len() >= LEAST_COLUMN_LINES && share(lines, TextLine::is_prose) > 0.6,
            runs_leftwards: lines[0].runs_leftwards(),
        },
    }
}
