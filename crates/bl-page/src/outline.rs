//! A page as a flat list of what a reader would see: its elements, and its text in blocks.

use std::ops::Range;

use bl_text::html::{self, Visit};
use scraper::ElementRef;

/// Extractors take time quadratic in depth, so deeper elements give their text to their parents.
const MAX_DEPTH: usize = 64;
/// A block with this many bytes of letters, and few links, is prose.
pub const PROSE_BYTES: usize = 60;

#[derive(Clone, Copy)]
pub enum Part<'a> {
    Open(ElementRef<'a>),
    Close(ElementRef<'a>),
    Text { text: &'a str, block: usize },
}

/// A paragraph, heading, cell or the like: the unit that is kept or dropped.
#[derive(Default)]
pub struct Block {
    /// Only its letters and digits, which every extractor leaves as they are.
    pub letters: String,
    pub link_bytes: usize,
    pub is_heading: bool,
    /// It is in a list or a table.
    pub is_item: bool,
    pub is_code: bool,
    /// It is in a menu, a footer or a sidebar, by the page's own account.
    pub is_furniture: bool,
}

#[derive(Default)]
pub struct Outline<'a> {
    pub pieces: Vec<Part<'a>>,
    pub blocks: Vec<Block>,
    /// Each element that holds blocks, inner ones first.
    pub spans: Vec<(ElementRef<'a>, Range<usize>)>,
}

#[derive(Clone, Copy, Default)]
struct Within {
    link: bool,
    heading: bool,
    furniture: bool,
    item: bool,
    code: bool,
    first_block: usize,
}

impl Within {
    fn enter(self, element: ElementRef<'_>) -> Self {
        let (tag, role) = (element.value().name(), element.attr("role").unwrap_or_default());
        let is_furniture = matches!(tag, "nav" | "footer" | "aside")
            || matches!(role, "navigation" | "contentinfo" | "complementary" | "banner" | "dialog" | "menu");
        Self {
            link: self.link || tag == "a" && element.attr("href").is_some(),
            heading: self.heading || matches!(tag, "h1" | "h2" | "h3" | "h4" | "h5" | "h6"),
            furniture: self.furniture || is_furniture,
            item: self.item || matches!(tag, "li" | "dl" | "table"),
            code: self.code || tag == "pre",
            ..self
        }
    }
}

impl<'a> Outline<'a> {
    pub fn of(root: ElementRef<'a>, is_hidden: impl Fn(ElementRef<'a>) -> bool) -> Self {
        let (mut outline, mut stack, mut block) = (Self::default(), Vec::<Within>::new(), None::<Block>);
        html::walk(root, |visit| {
            let within = stack.last().copied().unwrap_or_default();
            match visit {
                Visit::Enter(element) if is_hidden(element) => return false,
                Visit::Enter(element) => {
                    if html::is_block(element.value().name()) && !within.code {
                        outline.blocks.extend(block.take());
                    }
                    outline.pieces.extend((stack.len() < MAX_DEPTH).then_some(Part::Open(element)));
                    stack.push(Within { first_block: outline.blocks.len(), ..within.enter(element) });
                }
                Visit::Leave(element) => {
                    stack.pop();
                    let is_block = html::is_block(element.value().name()) || stack.is_empty();
                    if is_block && !stack.last().is_some_and(|outer| outer.code) {
                        outline.blocks.extend(block.take());
                        let span = within.first_block..outline.blocks.len();
                        outline.spans.extend((!span.is_empty()).then_some((element, span)));
                    }
                    if stack.len() < MAX_DEPTH {
                        outline.pieces.push(Part::Close(element));
                    } else if is_block {
                        outline.pieces.push(Part::Text { text: "\n", block: outline.blocks.len().saturating_sub(1) });
                    }
                }
                Visit::Text(text) if block.is_none() && !within.code && text.trim().is_empty() => {}
                Visit::Text(text) => {
                    block.get_or_insert_default().add(text, within);
                    outline.pieces.push(Part::Text { text, block: outline.blocks.len() });
                }
            }
            true
        });
        outline
    }

    pub fn text(&self, kept: &[bool]) -> String {
        let parts = self.pieces.iter().map(|piece| match piece {
            Part::Text { text, block } if kept.get(*block) == Some(&true) => *text,
            Part::Open(element) | Part::Close(element) if html::is_block(element.value().name()) => "\n",
            _ => "",
        });
        parts.collect()
    }
}

impl Block {
    fn add(&mut self, text: &str, within: Within) {
        let before = self.letters.len();
        self.letters.extend(letters(text));
        self.link_bytes += if within.link { self.letters.len() - before } else { 0 };
        (self.is_heading, self.is_item) = (within.heading, within.item);
        (self.is_code, self.is_furniture) = (within.code, within.furniture);
    }

    pub fn is_prose(&self) -> bool {
        self.letters.len() >= PROSE_BYTES && !self.is_mostly_links()
    }

    pub fn is_mostly_links(&self) -> bool {
        2 * self.link_bytes > self.letters.len()
    }
}

pub fn letters(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|c| c.is_alphanumeric())
}
