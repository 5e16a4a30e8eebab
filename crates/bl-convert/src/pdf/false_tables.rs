//! The library can take the spaces of justified prose for the gaps between columns, and deal a sentence's words out to
//! cells in another order. We find the tables where that has happened, and put the lines back as they were drawn.

use std::collections::{BTreeMap, HashSet};

use bl_document::{Block, Content};
use pdf_inspector::TextItem;
use pdf_inspector::extractor::{self, ItemType, TextLine};

use super::blocks;

/// Text is prose if it has this many words in small letters. A row of headers or of numbers has fewer.
const PROSE_WORDS: usize = 6;

/// In multiples of the font's size. A wider gap may well be between two columns.
const WIDEST_SPACE: f32 = 0.95;

/// In multiples of the font's size. Lines that are further apart are two paragraphs.
const WIDEST_LEADING: f32 = 1.3;

/// Each page where a table has cut through a line of prose, with its new blocks if it can be mended.
pub fn find(bytes: &[u8], pages: &BTreeMap<u32, Vec<Block>>) -> Vec<(u32, Option<Vec<Block>>)> {
    let with_words = pages.iter().filter(|(_, blocks)| blocks.iter().any(is_table_of_words));
    let suspects: HashSet<_> = with_words.map(|(page, _)| *page).collect();
    if suspects.is_empty() {
        return Vec::new();
    }
    let mut drawn: BTreeMap<u32, Vec<TextItem>> = BTreeMap::new();
    // If this fails, so has the reading itself, which says so.
    for item in extractor::extract_text_with_positions_mem_pages(bytes, Some(&suspects)).unwrap_or_default() {
        if matches!(item.item_type, ItemType::Text | ItemType::FormField) {
            drawn.entry(item.page).or_default().push(item);
        }
    }
    let mut found = Vec::new();
    for (page, items) in drawn {
        let Some(blocks) = pages.get(&page) else { continue };
        let lines = extractor::group_into_lines_preserving_all_text(items);
        let pieces = pieces_of_cut_prose(blocks, &lines);
        let sound: Vec<_> = blocks.iter().filter(|block| !has_cell_with(block, &pieces)).collect();
        if sound.len() < blocks.len() {
            found.push((page, rebuilt(page, &lines, &sound)));
        }
    }
    found
}

fn is_table_of_words(block: &Block) -> bool {
    matches!(block.content, Content::Table(_)) && is_prose(block.text())
}

fn is_prose(text: &str) -> bool {
    let is_small = |word: &&str| word.len() > 1 && word.chars().all(char::is_lowercase);
    text.split_whitespace().filter(is_small).count() >= PROSE_WORDS
}

/// The pieces of each run of prose that was drawn as one, but is whole in no cell or block.
fn pieces_of_cut_prose(blocks: &[Block], lines: &[TextLine]) -> Vec<String> {
    let mut texts = Vec::new();
    for block in blocks {
        match &block.content {
            Content::Table(table) => texts.extend(table.cells().map(letters)),
            _ => texts.push(letters(block.text())),
        }
    }
    let mut cut = Vec::new();
    for run in lines.iter().flat_map(|line| line.items.chunk_by(are_one_space_apart)) {
        let pieces: Vec<_> = run.iter().map(|item| item.text.as_str()).collect();
        let text = pieces.join(" ");
        let whole = letters(&text);
        if pieces.len() > 1 && is_prose(&text) && !texts.iter().any(|text| text.contains(&whole)) {
            cut.extend(pieces.into_iter().map(letters).filter(|piece| piece.len() > 3));
        }
    }
    cut
}

fn has_cell_with(block: &Block, pieces: &[String]) -> bool {
    let Content::Table(table) = &block.content else { return false };
    let mut cells = table.cells().map(letters);
    cells.any(|cell| pieces.iter().any(|piece| cell.starts_with(piece) || cell.ends_with(piece)))
}

/// A sound block stands in for the lines that hold just its letters. The other lines become paragraphs.
/// `None` if that would undo a sound table, or if the lines are not in one column, and so may be a table's.
fn rebuilt(page: u32, lines: &[TextLine], sound: &[&Block]) -> Option<Vec<Block>> {
    if !lines.is_sorted_by(|above, line| above.y >= line.y) {
        return None;
    }
    let texts: Vec<_> = lines.iter().map(TextLine::text).collect();
    let line_letters: Vec<_> = texts.iter().map(|text| letters(blocks::inline(text).text())).collect();
    let mut unused: Vec<_> = sound.iter().map(|block| (sorted(&letters(block.text())), *block)).collect();
    let mut rebuilt = Vec::new();
    let mut paragraph = String::new();
    let mut at = 0;
    while at < lines.len() {
        let spanned = |(place, (wanted, _)): (usize, &(Vec<char>, &Block))| {
            lines_that_hold(wanted, &line_letters[at..]).map(|count| (place, count))
        };
        if let Some((place, count)) = unused.iter().enumerate().find_map(spanned) {
            end_paragraph(&mut paragraph, page, &mut rebuilt);
            rebuilt.push(unused.remove(place).1.clone());
            at += count;
            continue;
        }
        if at > 0 && starts_a_paragraph(&lines[at - 1], &lines[at]) {
            end_paragraph(&mut paragraph, page, &mut rebuilt);
        }
        add_line(&mut paragraph, texts[at].trim());
        at += 1;
    }
    end_paragraph(&mut paragraph, page, &mut rebuilt);
    let loses_a_table = unused.iter().any(|(_, block)| matches!(block.content, Content::Table(_)));
    (!loses_a_table).then_some(rebuilt)
}

/// How many of the first lines hold just these letters. Their order differs in a table whose cells wrap.
fn lines_that_hold(wanted: &[char], lines: &[String]) -> Option<usize> {
    // A block does not say whether it holds a line with no letters, so it may not start with one.
    lines.first().filter(|first| !first.is_empty())?;
    let mut held = Vec::new();
    for (count, line) in (1..).zip(lines) {
        held.extend(line.chars());
        if held.len() >= wanted.len() {
            held.sort_unstable();
            return (held == wanted).then_some(count);
        }
    }
    None
}

/// A line with a gap in it is a row, or a term with its meaning.
fn starts_a_paragraph(above: &TextLine, line: &TextLine) -> bool {
    let size = line.items.first().map_or(0.0, |item| item.font_size);
    (above.y - line.y).abs() > WIDEST_LEADING * size || line.items.chunk_by(are_one_space_apart).count() > 1
}

fn add_line(paragraph: &mut String, line: &str) {
    let word_start = paragraph.strip_suffix('-').filter(|rest| rest.ends_with(char::is_lowercase));
    if word_start.is_some() && line.starts_with(char::is_lowercase) {
        paragraph.pop();
    } else if !paragraph.is_empty() {
        paragraph.push(' ');
    }
    paragraph.push_str(line);
}

fn end_paragraph(paragraph: &mut String, page: u32, blocks: &mut Vec<Block>) {
    if !paragraph.is_empty() {
        blocks.push(Block { page: Some(page), ..Content::Paragraph(blocks::inline(paragraph)).into() });
        paragraph.clear();
    }
}

fn are_one_space_apart(left: &TextItem, right: &TextItem) -> bool {
    right.x - (left.x + left.width) < WIDEST_SPACE * left.font_size
}

/// Letters and digits alone, as spaces, hyphens and marks differ between the two readings.
fn letters(text: &str) -> String {
    text.chars().filter(|c| c.is_alphanumeric()).collect()
}

fn sorted(text: &str) -> Vec<char> {
    let mut letters: Vec<_> = text.chars().collect();
    letters.sort_unstable();
    letters
}
