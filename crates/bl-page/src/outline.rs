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
    pub is_boilerplate: bool,
}

#[derive(Default)]
pub struct Outline<'a> {
    pub parts: Vec<Part<'a>>,
    pub blocks: Vec<Block>,
    /// Each element that holds blocks, inner ones first.
    pub spans: Vec<(ElementRef<'a>, Range<usize>)>,
}

/// What an element is, or lies within.
#[derive(Clone, Copy, Default)]
struct Within {
    link: bool,
    heading: bool,
    boilerplate: bool,
    item: bool,
    code: bool,
    first_block: usize,
}

impl Within {
    fn enter(self, element: ElementRef<'_>) -> Self {
        let tag = element.value().name();
        let role = element.attr("role").unwrap_or_default();
        let is_boilerplate = matches!(tag, "nav" | "footer" | "aside")
            || matches!(role, "navigation" | "contentinfo" | "complementary" | "banner" | "dialog" | "menu");
        Self {
            link: self.link || tag == "a" && element.attr("href").is_some(),
            heading: self.heading || matches!(tag, "h1" | "h2" | "h3" | "h4" | "h5" | "h6"),
            boilerplate: self.boilerplate || is_boilerplate,
            item: self.item || matches!(tag, "li" | "dl" | "table"),
            code: self.code || tag == "pre",
            ..self
        }
    }
}

impl<'a> Outline<'a> {
    pub fn of(root: ElementRef<'a>, is_hidden: impl Fn(ElementRef<'a>) -> bool) -> Self {
        let mut builder = OutlineBuilder::default();
        html::walk(root, |visit| {
            match visit {
                Visit::Enter(element) if is_hidden(element) => return false,
                Visit::Enter(element) => builder.enter(element),
                Visit::Leave(element) => builder.leave(element),
                Visit::Text(text) => builder.add_text(text),
            }
            true
        });
        builder.outline
    }

    pub fn text(&self, kept: &[bool]) -> String {
        let texts = self.parts.iter().map(|part| match part {
            Part::Text { text, block } if kept.get(*block) == Some(&true) => *text,
            Part::Open(element) | Part::Close(element) if html::is_block(element.value().name()) => "\n",
            _ => "",
        });
        texts.collect()
    }
}

#[derive(Default)]
struct OutlineBuilder<'a> {
    outline: Outline<'a>,
    /// One for each open element.
    stack: Vec<Within>,
    /// The block that text now goes to, once there has been any.
    block: Option<Block>,
}

impl<'a> OutlineBuilder<'a> {
    fn within(&self) -> Within {
        self.stack.last().copied().unwrap_or_default()
    }

    fn enter(&mut self, element: ElementRef<'a>) {
        let outer = self.within();
        if html::is_block(element.value().name()) && !outer.code {
            self.end_block();
        }
        if self.stack.len() < MAX_DEPTH {
            self.outline.parts.push(Part::Open(element));
        }
        self.stack.push(Within { first_block: self.outline.blocks.len(), ..outer.enter(element) });
    }

    fn leave(&mut self, element: ElementRef<'a>) {
        let inner = self.stack.pop().unwrap_or_default();
        let is_block = html::is_block(element.value().name()) || self.stack.is_empty();
        if is_block && !self.within().code {
            self.end_block();
            let span = inner.first_block..self.outline.blocks.len();
            if !span.is_empty() {
                self.outline.spans.push((element, span));
            }
        }
        if self.stack.len() < MAX_DEPTH {
            self.outline.parts.push(Part::Close(element));
        } else if is_block {
            let block = self.outline.blocks.len().saturating_sub(1);
            self.outline.parts.push(Part::Text { text: "\n", block });
        }
    }

    fn add_text(&mut self, text: &'a str) {
        let within = self.within();
        if self.block.is_none() && !within.code && text.trim().is_empty() {
            return;
        }
        self.block.get_or_insert_default().add(text, within);
        self.outline.parts.push(Part::Text { text, block: self.outline.blocks.len() });
    }

    fn end_block(&mut self) {
        if let Some(block) = self.block.take() {
            self.outline.blocks.push(block);
        }
    }
}

impl Block {
    fn add(&mut self, text: &str, within: Within) {
        let before = self.letters.len();
        self.letters.extend(letters(text));
        if within.link {
            self.link_bytes += self.letters.len() - before;
        }
        self.is_heading = within.heading;
        self.is_item = within.item;
        self.is_code = within.code;
        self.is_boilerplate = within.boilerplate;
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
