//! The lines in which a page credits and dates its own text: those by its headline, and those at the text's end.

use bl_document::Content;
use bl_types::Part;

use super::headline::Headline;
use super::page::{ReadPage, is_prose, letters};
use crate::html::outline::Entry;

pub const MAX_LINE_BYTES: usize = 260;
const MAX_LINES_A_BLOCK: usize = 8;
const MAX_ENTRIES_BELOW: usize = 30;
const MAX_ENTRIES_ABOVE: usize = 6;
/// On each side of the text's last entry.
const ENTRIES_AT_THE_END: usize = 6;
/// A summary may stand between a headline and its byline, but no more of the text.
const MAX_PARAGRAPHS_BEFORE: usize = 1;
/// A link of this many letters is another page's headline.
const TEASER_LETTERS: usize = 28;

pub struct ShownLine {
    pub text: String,
    /// The line before it, which may be its label.
    pub above: String,
    /// Only a label can show that a date or a name here is the page's own.
    pub needs_a_label: bool,
}

pub struct Byline {
    /// The likeliest first.
    pub lines: Vec<ShownLine>,
    /// The headline's letters.
    pub headline: String,
    /// The entry after the headline.
    pub start: usize,
}

impl Byline {
    pub fn of(page: &ReadPage<'_>, headline: &Headline) -> Self {
        let start = headline.at.map(|at| at + 1).or(page.main().next().map(|(at, _)| at)).unwrap_or(0);
        let mut byline =
            Self { lines: Vec::new(), headline: letters(headline.text.as_deref().unwrap_or_default()), start };
        byline.add_below(page, start);
        if let Some(at) = headline.at {
            byline.add_above(page, at);
        }
        byline.add_the_end(page);
        byline
    }

    fn add_below(&mut self, page: &ReadPage<'_>, start: usize) {
        let entries = &page.outline.entries;
        let mut paragraphs = 0;
        for (at, entry) in entries.iter().enumerate().skip(start).take(MAX_ENTRIES_BELOW) {
            let is_a_section = entry.block.heading_level().is_some_and(|level| level <= 3);
            paragraphs += usize::from(is_prose(entry));
            let has_text_begun = paragraphs > MAX_PARAGRAPHS_BEFORE || paragraphs > 0 && is_a_section;
            let next_is_a_teaser = entries.get(at + 1).is_some_and(|next| self.is_a_teaser(next));
            if has_text_begun || page.parts[at] == Part::Comments || self.is_a_teaser(entry) {
                return;
            }
            self.add(entries, at, is_a_section || next_is_a_teaser || is_data(entry));
        }
    }

    /// The site's banner is there too, often with today's date. An element that holds both a line and the headline,
    /// and begins soon before them, shows that the two belong together.
    fn add_above(&mut self, page: &ReadPage<'_>, headline: usize) {
        let earliest = headline.saturating_sub(MAX_ENTRIES_ABOVE).max(1);
        let around = page.outline.areas.iter().map(|area| &area.entries).filter(|area| area.contains(&headline));
        let start = around.map(|area| area.start).filter(|start| *start >= earliest).min().unwrap_or(headline);
        for at in (headline.saturating_sub(MAX_ENTRIES_ABOVE)..headline).rev() {
            if self.is_a_teaser(&page.outline.entries[at]) {
                return;
            }
            self.add(&page.outline.entries, at, at < start);
        }
    }

    fn add_the_end(&mut self, page: &ReadPage<'_>) {
        let entries = &page.outline.entries;
        let Some((last, _)) = page.main().rfind(|(_, entry)| is_prose(entry)) else { return };
        for at in last.saturating_sub(ENTRIES_AT_THE_END)..entries.len().min(last + 1 + ENTRIES_AT_THE_END) {
            if page.parts[at] == Part::Comments || self.is_a_teaser(&entries[at]) {
                return;
            }
            self.add(entries, at, true);
        }
    }

    fn add(&mut self, entries: &[Entry], at: usize, needs_a_label: bool) {
        if matches!(entries[at].block.content, Content::Code { .. }) {
            return;
        }
        let before = at.checked_sub(1).map_or("", |before| entries[before].block.text());
        let mut above = &before[..before.floor_char_boundary(MAX_LINE_BYTES)];
        // A picture's caption has a date and a name of its own.
        let prose = entries[at].block.prose();
        for text in prose.lines().take(MAX_LINES_A_BLOCK).filter(|text| text.len() <= MAX_LINE_BYTES) {
            self.lines.push(ShownLine { text: text.to_owned(), above: above.to_owned(), needs_a_label });
            above = text;
        }
    }

    /// The dates and names beside one are those of the page that it leads to.
    fn is_a_teaser(&self, entry: &Entry) -> bool {
        let Some(text) = entry.block.inline() else { return false };
        let size = entry.size;
        let least = if entry.block.heading_level().is_some() { TEASER_LETTERS * 2 / 3 } else { TEASER_LETTERS };
        let is_one_link = || text.spans().all(|span| span.style.link.is_some());
        let is_a_title = size.in_links == size.letters && size.letters >= least && is_one_link();
        is_a_title && (self.headline.is_empty() || !letters(text.text()).contains(&self.headline))
    }
}

fn is_data(entry: &Entry) -> bool {
    matches!(entry.block.content, Content::Table(_))
}
