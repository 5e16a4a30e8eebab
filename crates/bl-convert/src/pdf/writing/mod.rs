//! Paragraphs and tables to blocks.

mod hyphens;
mod right_to_left;
mod text;

use bl_document::{Block, Content, Inline, Table};
use bl_types::Part;

pub use self::hyphens::Vocabulary;
use super::body::Body;
use super::code;
use super::geometry::share;
use super::headings::{self, OpenHeadings};
use super::layout::LaidOut;
use super::lines::{self, TextLine};
use super::lists::OpenItems;
use super::paragraphs::Paragraph;
use super::signs::is_right_to_left;
use super::tables::FoundTable;
use super::words::Word;

/// Each unit has the number of its page.
pub fn blocks(units: &[(u32, LaidOut<'_>)], body: &Body, vocabulary: &Vocabulary) -> Vec<Block> {
    let (mut outline, mut lists) = (OpenHeadings::default(), OpenItems::default());
    let mut blocks = Vec::new();
    for (at, (page, unit)) in units.iter().enumerate() {
        let mut heading = |paragraph: &Paragraph<'_>, stated| {
            Block::from(Content::Heading {
                level: outline.enter(paragraph, stated),
                text: text::of(&paragraph.lines, vocabulary),
            })
        };
        let block = match unit {
            LaidOut::Bookmarked(paragraph, level) => heading(paragraph, Some(*level)),
            LaidOut::Paragraph(paragraph) if headings::is_heading(paragraph, &units[at + 1..], body) => {
                heading(paragraph, None)
            }
            LaidOut::Paragraph(paragraph) => paragraph_block(paragraph.clone(), *page, &mut lists, vocabulary),
            LaidOut::Table(table) => Content::Table(table_of(table, vocabulary)).into(),
            LaidOut::Running(line) => Block {
                part: Part::Other,
                ..Content::Paragraph(text::of(std::slice::from_ref(line), vocabulary)).into()
            },
            LaidOut::Added(block) => block.clone(),
        };
        if matches!(block.content, Content::Heading { .. } | Content::Table(_)) {
            lists.close();
        }
        blocks.push(Block { page: Some(*page), ..block });
    }
    blocks
}

fn paragraph_block(mut paragraph: Paragraph<'_>, page: u32, lists: &mut OpenItems, vocabulary: &Vocabulary) -> Block {
    let (within, marker) = lists.enter(&mut paragraph, page);
    // A lone name or address is not worth a fence, in which it would lose its link.
    let is_lone = paragraph.lines.len() == 1
        && (paragraph.first().length_in_words() == 1 || paragraph.first().last().link.is_some());
    let content = match marker {
        Some(marker) => Content::Item { marker, text: text::of(&paragraph.lines, vocabulary) },
        None if paragraph.is_code && !is_lone => Content::Code { language: None, text: code::text(&paragraph.lines) },
        None => Content::Paragraph(text::of(&paragraph.lines, vocabulary)),
    };
    Block { within, ..content.into() }
}

fn table_of(table: &FoundTable<'_>, vocabulary: &Vocabulary) -> Table {
    let cell_text = |cell: &Vec<&Word>| -> Inline {
        let mut words = cell.clone();
        words.sort_by_key(|word| word.order);
        text::of(&Vec::from_iter(lines::rows(words).into_iter().filter_map(TextLine::new)), vocabulary)
    };
    let mut rows: Vec<Vec<Inline>> = table.rows.iter().map(|row| row.iter().map(cell_text).collect()).collect();
    let with_letters = table.words.iter().filter(|word| word.text.contains(char::is_alphabetic));
    if share(with_letters, |word| word.text.contains(is_right_to_left)) > 0.5 {
        rows.iter_mut().for_each(|row| row.reverse());
    }
    Table::of(&rows)
}
