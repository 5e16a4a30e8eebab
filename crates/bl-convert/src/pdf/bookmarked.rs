//! Finds the heading that each bookmark leads to, or else adds its title as one.

use bl_document::Block;

use super::body::Body;
use super::file::bookmarks::Bookmark;
use super::headings;
use super::layout::LaidOut;
use super::lines::{TAB, TextLine, is_marker};
use super::paragraphs::Paragraph;
use super::signs::is_file_name;
use super::words::Word;

/// Each is compared with all of the page. Any more are an index, not headings.
const MAX_ON_A_PAGE: usize = 200;
/// One of the two may have a number such as "Appendix A" before the title.
const LONGEST_NUMBER: usize = 11;
/// No more of a paragraph is compared.
const MAX_WORDS: usize = 48;
/// In points. A bookmark leads to a place this near its heading.
const NEAR: f32 = 40.0;

/// `units` and `bookmarks` are those of one page.
pub fn mark(units: &mut Vec<LaidOut<'_>>, bookmarks: &[&Bookmark], body: &Body) {
    // Bookmarks are in order, so one that gives no place leads to after the one before.
    let mut next = 0;
    for bookmark in bookmarks.iter().take(MAX_ON_A_PAGE) {
        let title = letters(&bookmark.title);
        let paragraphs = || {
            units.iter().enumerate().filter_map(|(at, unit)| {
                if let LaidOut::Paragraph(paragraph) = unit { Some((at, paragraph)) } else { None }
            })
        };
        let distance = |paragraph: &Paragraph<'_>| bookmark.y.map_or(0.0, |y| (paragraph.first().area().top - y).abs());
        let matches =
            paragraphs().filter_map(|(at, paragraph)| Some((at, paragraph, words_of_title(paragraph, &title, body)?)));
        let best = matches.min_by_key(|(at, paragraph, _)| {
            (!headings::stands_out(paragraph, body), distance(paragraph) as u32, *at < next)
        });
        let best = best.map(|(at, _, words)| (at, words));

        let below = paragraphs()
            .filter(|(at, paragraph)| *at >= next && bookmark.y.is_none_or(|y| paragraph.first().baseline > y));
        let first_below = below.min_by_key(|(_, paragraph)| (distance(paragraph) / NEAR) as u32);
        // Its title may be a shorter form of the heading.
        let reworded = first_below.filter(|(_, paragraph)| {
            bookmark.y.is_some() && distance(paragraph) < NEAR && headings::stands_out(paragraph, body)
        });
        if let Some((at, words)) = best.or(reworded.map(|(at, _)| (at, usize::MAX))) {
            if let LaidOut::Paragraph(paragraph) = units.remove(at) {
                let (heading, rest) = split(paragraph, words);
                let heading = heading.map(|heading| LaidOut::Bookmarked(heading, bookmark.level));
                units.splice(at..at, heading.into_iter().chain(rest.map(LaidOut::Paragraph)));
            }
            next = at + 1;
        } else if !is_made_by_a_program(&bookmark.title) {
            let at = first_below.map_or(next, |(at, _)| at);
            units.insert(at, LaidOut::Added(Block::heading(bookmark.level, &bookmark.title)));
            next = at + 1;
        }
    }
}

fn letters(text: &str) -> String {
    text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// How many of the paragraph's first words are the title, if any are.
fn words_of_title(paragraph: &Paragraph<'_>, title: &str, body: &Body) -> Option<usize> {
    let words: Vec<&Word> = paragraph.lines.iter().flat_map(|line| &line.words).copied().take(MAX_WORDS).collect();
    let mut text = String::new();
    let mut found = None;
    for (at, word) in words.iter().enumerate() {
        text.extend(word.text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase));
        if text.len() > title.len() + LONGEST_NUMBER {
            break;
        }
        let is_title = match words.get(at + 1) {
            None if is_marker(words[0]) || headings::stands_out(paragraph, body) => {
                text.ends_with(title)
                    || title.ends_with(&text) && title.len() - text.len() <= LONGEST_NUMBER && text.len() > 2
            }
            next => {
                // A heading may run into its paragraph.
                let ends_here = next.is_none_or(|next| {
                    next.run != word.run
                        || next.gap_after(word) > TAB / 2.0
                        || body.is_bold(words[0]) == Some(true) && body.is_bold(next) == Some(false)
                });
                let number = text.strip_suffix(title);
                ends_here && number.is_some_and(|number| is_marker(words[0]) || number.chars().all(char::is_numeric))
            }
        };
        if is_title && !text.is_empty() && !title.is_empty() {
            found = Some(at + 1);
        }
    }
    found.filter(|_| !paragraph.first().has_leader())
}

/// Its first `count` words, and the rest.
fn split(paragraph: Paragraph<'_>, mut count: usize) -> (Option<Paragraph<'_>>, Option<Paragraph<'_>>) {
    let (mut first, mut rest) = (Vec::new(), Vec::new());
    for line in &paragraph.lines {
        let (before, after) = line.words.split_at(count.min(line.words.len()));
        count -= before.len();
        first.extend(TextLine::new(before.to_vec()));
        rest.extend(TextLine::new(after.to_vec()));
    }
    let part = |lines: Vec<_>| (!lines.is_empty()).then_some(Paragraph { lines, ..paragraph });
    (part(first), part(rest))
}

/// As "Page 3", "Slide 12", "scan0001.pdf" or "_GoBack".
fn is_made_by_a_program(title: &str) -> bool {
    let name = letters(title).replace(char::is_numeric, "");
    ["", "page", "slide", "slidenumber", "blankpage", "sheet", "幻灯片", "第页"].contains(&&*name)
        || title.starts_with('_')
        || is_file_name(title)
}
