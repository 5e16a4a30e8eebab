//! The links and headings that could be a result's title.

use std::ops::Range;

use super::flat::{FlatPage, hash_of};
use super::lines::{is_address, weight};

/// A card that is one link may begin with a badge or a number.
const MIN_CARD_TITLE_WEIGHT: usize = 12;

pub struct Title {
    /// Its link or its heading, whichever holds the other.
    pub part: usize,
    pub link: Option<usize>,
    pub heading: Option<usize>,
    pub text: Range<usize>,
}

impl Title {
    /// Titles that share one of these may be those of one list. Rows differ by their classes on some pages, and by
    /// their paths on others.
    pub fn likenesses(&self, page: &FlatPage<'_>) -> [u64; 3] {
        let part = &page.parts[self.part];
        let inner = self.link.max(self.heading).unwrap_or(self.part);
        let path = (page.parts[inner].path, self.heading.map(|heading| page.tag(heading)));
        let look = |part: usize| (page.tag(part), page.attribute(part, "class"));
        let looks = (self.link.map(look), self.heading.map(look));
        [hash_of(path), hash_of((path, looks, part.links_before)), hash_of((looks, look(part.parent)))]
    }
}

/// In the page's order. None lies within another.
pub fn all(page: &FlatPage<'_>) -> Vec<Title> {
    let mut titles = Vec::new();
    let mut index = 0;
    while let Some(part) = page.parts.get(index) {
        if part.is_furniture {
            index = part.end;
        } else if part.link.is_some() || part.heading.is_some() {
            titles.extend(title_at(page, index));
            index = part.end;
        } else {
            index += 1;
        }
    }
    titles
}

fn title_at(page: &FlatPage<'_>, part: usize) -> Option<Title> {
    let inside = || (part..page.parts[part].end).filter(|inner| page.text_of(*inner).contains(char::is_alphanumeric));
    let link = inside().find(|inner| page.parts[*inner].link == Some(*inner));
    let heading = inside().find(|inner| page.parts[*inner].heading == Some(*inner));
    let inner = link.max(heading)?;
    let mut text = if heading.is_some() { page.parts[inner].text.clone() } else { title_line(page, inner)? };
    if heading.is_none() && is_within_sentence(page, part) {
        return None;
    }
    // Only a style sheet may put the address on a line of its own.
    let first = inner + 1;
    if page.holds(inner, first) && page.text_of(first).contains(" › ") && is_address(page.text_of(first)) {
        let address_end = page.parts[first].text.end;
        if text.contains(&address_end) && page.text[address_end..text.end].contains(char::is_alphanumeric) {
            text.start = address_end;
        }
    }
    Some(Title { part, link, heading, text })
}

/// Only a number, a badge such as `[PDF]`, or another link may stand before a title.
fn is_within_sentence(page: &FlatPage<'_>, link: usize) -> bool {
    const BADGE_BYTES: usize = 40;
    let start = page.parts[link].text.start;
    let Some(line) = page.lines_in(start..start + 1).first().filter(|line| line.text.start < start) else {
        return false;
    };
    let before = &page.text[line.text.start..start];
    if page.pieces_in(line.text.start..start).last().is_none_or(|piece| page.parts[piece.part].link.is_some()) {
        return false;
    }
    let is_badge = || {
        let words = before.split(' ').filter(|word| word.contains(char::is_alphabetic)).count();
        words <= 1 && weight(before) <= MIN_CARD_TITLE_WEIGHT || before.trim_ascii().ends_with([']', '】'])
    };
    before.len() > BADGE_BYTES || !is_badge()
}

/// A link may hold the site's name, the address and the snippet too.
fn title_line(page: &FlatPage<'_>, link: usize) -> Option<Range<usize>> {
    let whole = page.parts[link].text.clone();
    let mut lines = Vec::new();
    for line in page.lines_in(whole.clone()) {
        lines.push(line.text.start.max(whole.start)..line.text.end.min(whole.end));
    }
    let text = |line: &Range<usize>| page.text[line.clone()].trim_ascii();
    // Before an address, a line is the site's name unless it is as long as a title.
    if let Some(address) = lines.iter().position(|line| is_address(text(line))) {
        let has_title_before = lines[..address].iter().any(|line| weight(text(line)) > 2 * MIN_CARD_TITLE_WEIGHT);
        if address + 1 < lines.len() && !has_title_before {
            lines.drain(..=address);
        }
    }
    lines.retain(|line| !text(line).is_empty() && !is_address(text(line)));
    lines.iter().find(|line| weight(text(line)) >= MIN_CARD_TITLE_WEIGHT).or(lines.first()).cloned()
}
