//! All that a reader would see of a page, as blocks, with what the choice of the main text needs to know.

use std::ops::Range;

use bl_document::{Block, Document};
use url::Url;

use crate::html::elements::roles::Role;

#[derive(Default)]
pub struct Outline {
    pub entries: Vec<Entry>,
    /// The elements that hold whole blocks, inner ones first.
    pub areas: Vec<Area>,
}

pub struct Entry {
    /// Its links are still as the page wrote them.
    pub block: Block,
    pub size: TextSize,
    /// What is missing here, which matters only if this block is kept.
    pub gap: Option<String>,
}

/// In bytes of letters and digits, by which a Chinese character counts for the three letters that it says.
#[derive(Clone, Copy, Default)]
pub struct TextSize {
    pub letters: usize,
    pub in_links: usize,
}

pub struct Area {
    pub entries: Range<usize>,
    pub role: Role,
}

impl TextSize {
    pub fn of(text: &str, is_link: bool) -> Self {
        let letters = text.chars().filter(|c| c.is_alphanumeric()).map(char::len_utf8).sum();
        Self { letters, in_links: if is_link { letters } else { 0 } }
    }

    pub fn add(&mut self, other: Self) {
        self.letters += other.letters;
        self.in_links += other.in_links;
    }
}

impl Outline {
    /// Adds the blocks that are `kept`, with their links made absolute.
    pub fn move_into(self, document: &mut Document, kept: &[bool], base: &Url) {
        let mut anchors = Vec::new();
        for (Entry { mut block, gap, .. }, is_kept) in self.entries.into_iter().zip(kept) {
            // A fragment that led to a dropped block leads to the next one.
            anchors.append(&mut block.anchors);
            if !is_kept {
                continue;
            }
            block.anchors = std::mem::take(&mut anchors);
            if let Some(text) = block.inline_mut() {
                text.change_links(|href| absolute(href, base));
            }
            if let Some(gap) = gap
                && document.gaps.last() != Some(&gap)
            {
                document.gaps.push(gap);
            }
            document.push(block);
        }
    }
}

pub fn absolute(href: &str, base: &Url) -> Option<String> {
    let mut url = base.join(href).ok().filter(|url| matches!(url.scheme(), "http" | "https"))?;
    // A relative link inherits the user and the password that the page was asked for with.
    url.set_username("").ok()?;
    url.set_password(None).ok()?;
    Some(url.into())
}
