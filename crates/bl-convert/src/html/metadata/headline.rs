//! The headline. A page's titles also name its site, and its headings may be a logo or a slogan, so the headline is
//! what both agree on.

use bl_document::{Block, Content, Document};
use bl_text::plain::{excerpt, one_line};
use bl_types::Part;
use url::Url;

use super::page::{MAX_TITLE_CHARS, ReadPage, letters};
use super::site_name::{SiteNames, pieces_of};
use super::titles::{LEAST_HEADLINE_LETTERS, StatedTitle, stands_for, stated_titles};

const MAX_TITLES: usize = 6;
/// A heading and a title are one if the shorter is this much of the longer.
const LEAST_LIKENESS: f64 = 0.7;
/// The same, for a block that is no heading of the top level.
const LEAST_LIKENESS_BELOW: f64 = 0.9;
/// A heading after so much of the main text is that of a section.
const MAX_BYTES_ABOVE: usize = 1000;
/// These are added to a block's likeness to a title.
const FOR_THE_TOP_LEVEL: f64 = 0.5;
const FOR_ANOTHER_LEVEL: f64 = 0.2;
const FOR_THE_MAIN_PART: f64 = 0.15;

pub struct Headline {
    pub text: Option<String>,
    /// The entry that shows it, or else the heading that stands in its place.
    pub at: Option<usize>,
}

pub fn of(page: &ReadPage<'_>) -> Headline {
    let names = SiteNames::of(page);
    let titles: Vec<_> = stated_titles(page).map(|title| StatedTitle::new(&title, &names)).take(MAX_TITLES).collect();
    let blocks = || page.outline.entries.iter().map(|entry| &entry.block).zip(page.parts.iter().copied());
    choose(&titles, &names, blocks, page.is_writing())
}

/// For a page's text that came with no more metadata than its `<title>`.
pub fn of_a_copy(document: &Document, url: &Url) -> Option<String> {
    let names = SiteNames::at(std::slice::from_ref(url));
    let title = StatedTitle::new(&excerpt(document.about.title.as_ref()?, MAX_TITLE_CHARS), &names);
    choose(&[title], &names, || document.blocks.iter().map(|block| (block, block.part)), false).text
}

fn choose<'a, Blocks: Iterator<Item = (&'a Block, Part)>>(
    titles: &[StatedTitle],
    names: &SiteNames,
    blocks: impl Fn() -> Blocks,
    is_writing: bool,
) -> Headline {
    let shown = |at: usize, block: &Block| Headline { text: Some(without_a_name(block, names)), at: Some(at) };
    let stated = titles.iter().find(|title| !names.has(&title.headline));
    let agreed = agreed_on(titles, names, blocks());
    if let Some((at, block)) = agreed.filter(|(_, block)| block.heading_level() == Some(1)) {
        return shown(at, block);
    }
    let first = first_heading(names, blocks());
    let lesser = || over_the_text(stated, blocks());
    match (first, agreed) {
        (Some((at, block)), _) if stated.is_none_or(|title| stands_for(&block.prose(), title, is_writing)) => {
            shown(at, block)
        }
        (_, Some((at, block))) => shown(at, block),
        (None, None) if let Some((at, block)) = lesser() => shown(at, block),
        _ => Headline { text: stated.or(titles.first()).map(|title| title.headline.clone()), at: first.map(|h| h.0) },
    }
}

/// Some sites repeat their whole title as a heading.
fn without_a_name(block: &Block, names: &SiteNames) -> String {
    let text = one_line(&block.prose());
    let ends_in_a_name = pieces_of(&text).skip(1).last().is_some_and(|last| names.has(last));
    if ends_in_a_name { names.cut_from(&text).to_owned() } else { text }
}

/// The block that is most surely one of the titles. Of equals, it is the first.
fn agreed_on<'a>(
    titles: &[StatedTitle],
    names: &SiteNames,
    blocks: impl Iterator<Item = (&'a Block, Part)>,
) -> Option<(usize, &'a Block)> {
    let mut best = None;
    let mut best_score = 0.0;
    // Most blocks are passed over by their length, which is cheap.
    let shortest = titles.iter().map(|title| title.of_headline.len()).min()?;
    let longest = titles.iter().map(|title| title.of_whole.len()).max()?;
    let lengths = shortest / 2..2 * longest + 10;
    for (at, (block, part)) in blocks.enumerate() {
        let is_a_line = matches!(block.content, Content::Heading { .. } | Content::Paragraph(_) | Content::Term(_));
        if !is_a_line || !lengths.contains(&block.text().len()) || part == Part::Comments {
            continue;
        }
        let shown = letters(&block.prose());
        let likeness =
            titles.iter().map(|title| title.likeness(&shown, block.heading_level().is_some())).fold(0.0, f64::max);
        let (least, rank) = match block.heading_level() {
            Some(1) => (LEAST_LIKENESS, FOR_THE_TOP_LEVEL),
            Some(_) => (LEAST_LIKENESS_BELOW, FOR_ANOTHER_LEVEL),
            None => (LEAST_LIKENESS_BELOW, 0.0),
        };
        let score = likeness + rank + if part == Part::Main { FOR_THE_MAIN_PART } else { 0.0 };
        if likeness >= least && score > best_score && !shown.is_empty() && !names.is_shown_in(block) {
            best = Some((at, block));
            best_score = score;
        }
    }
    best
}

/// The first heading of the top level in the main text, or else the last one before that text.
fn first_heading<'a>(names: &SiteNames, blocks: impl Iterator<Item = (&'a Block, Part)>) -> Option<(usize, &'a Block)> {
    let mut found = None;
    let mut main_bytes = 0;
    for (at, (block, part)) in blocks.enumerate() {
        if block.heading_level() == Some(1) && block.text().len() < 2 * MAX_TITLE_CHARS && !names.is_shown_in(block) {
            found = Some((at, block));
            if part == Part::Main {
                break;
            }
        }
        main_bytes += if part == Part::Main { block.text().len() } else { 0 };
        if main_bytes > MAX_BYTES_ABOVE {
            break;
        }
    }
    found
}

/// Some sites give all their pages one short title, and the headline a lesser heading just over the text.
fn over_the_text<'a>(
    stated: Option<&StatedTitle>,
    blocks: impl Iterator<Item = (&'a Block, Part)>,
) -> Option<(usize, &'a Block)> {
    if stated.is_some_and(|title| title.of_headline.len() >= LEAST_HEADLINE_LETTERS) {
        return None;
    }
    let (at, (block, _)) = blocks.enumerate().find(|(_, (_, part))| *part == Part::Main)?;
    let is_long = (LEAST_HEADLINE_LETTERS..MAX_TITLE_CHARS).contains(&letters(&block.prose()).len());
    (block.heading_level().is_some() && is_long).then_some((at, block))
}
