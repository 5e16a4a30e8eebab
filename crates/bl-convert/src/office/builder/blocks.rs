//! Collects a document's blocks and gaps, in the order of reading.

use std::collections::HashSet;

use bl_document::{Block, Container, Content, Document, Draft, Inline, Marker, PICTURE_WORD, Piece};
use bl_types::{Failure, Part};
use url::Url;

use super::cells::{self, Cell};
use super::code;
use super::line::{labelled, tidy, without_bold};
use super::links::web_link;
use super::losses::{Losses, SlideLoss};
use super::role::Role;

/// Deeper items would not be shown as deeper.
const MAX_LIST_DEPTH: usize = 9;

#[derive(Default)]
pub struct Builder {
    flow: Flow,
    /// Blocks of another part that were met in a cell or a note. They follow the next block outside it.
    set_aside: Vec<Block>,
    nesting: usize,
    /// These wait for the next block.
    anchors: Vec<String>,
    /// This waits too, so that a slide with no title and no text adds nothing.
    pub(super) slide_heading: Option<Block>,
    /// Headers and footers, which come last, and the text of each.
    pub(super) margins: Vec<Block>,
    pub(super) known_margins: HashSet<String>,
    losses: Losses,
}

/// The blocks of the document, or of one cell or note.
#[derive(Default)]
pub struct Flow {
    blocks: Vec<Block>,
    /// The depths of the items that are open, outermost first.
    open_items: Vec<usize>,
    is_in_code: bool,
}

impl Builder {
    /// One with no text is left out.
    pub fn paragraph(&mut self, role: Role, text: &Inline) {
        if role == Role::Code && !code::needs_its_styles(text) {
            return self.line_of_code(text.text());
        }
        let text = tidy(text);
        if text.is_empty() {
            return;
        }
        match role {
            Role::Heading { level, label } => {
                self.push(Content::Heading { level: level.clamp(1, 6), text: labelled(&label, &without_bold(&text)) });
            }
            Role::Item { depth, label } => self.item(depth, label.trim(), text),
            Role::InItem { depth } => {
                self.flow.open_items.retain(|open| *open <= depth);
                self.add(Block { within: self.open_items(), ..Content::Paragraph(text).into() });
            }
            Role::Quote => self.push(Block { within: vec![Container::Quote], ..Content::Paragraph(text).into() }),
            _ if text.spans().all(|span| span.style.formula || span.text.trim().is_empty()) => {
                text.spans().for_each(|span| self.formula(span.text));
            }
            _ => self.push(Content::Paragraph(text)),
        }
    }

    /// For a paragraph that is all in a typewriter's font.
    pub fn monospaced_paragraph(&mut self, role: Role, text: &Inline) {
        let could_be_code = role == Role::Body && code::has_short_lines(text.text());
        let is_code = could_be_code && (self.flow.is_in_code || code::begins_code(text.text()));
        self.paragraph(if is_code { Role::Code } else { role }, text);
    }

    /// Adds a block as it is, outside any list.
    pub fn push(&mut self, block: impl Into<Block>) {
        self.end_list();
        self.add(block.into());
    }

    /// What follows is within no item before it, and continues no code.
    pub fn end_list(&mut self) {
        self.flow.is_in_code = false;
        self.flow.open_items.clear();
    }

    /// A formula on a line of its own.
    pub fn formula(&mut self, tex: &str) {
        if !tex.trim().is_empty() {
            self.add(Content::Formula(tex.trim().to_owned()).into());
        }
    }

    /// Adds all of its blocks and gaps.
    pub fn append(&mut self, document: Document) {
        document.blocks.into_iter().for_each(|block| self.push(block));
        document.gaps.into_iter().for_each(|gap| self.gap(gap));
    }

    /// The first row is the header. A grid of plain cells needs only `Table::of` and [`Self::push`].
    pub fn table(&mut self, rows: Vec<Vec<Cell>>) {
        // What the cells have set aside must follow all of the table.
        let set_aside = std::mem::take(&mut self.set_aside);
        for block in cells::blocks_of(rows) {
            self.push(block);
        }
        for block in set_aside {
            self.place(block);
        }
    }

    /// Begins a cell or a note. Give the result to [`Self::end_nested`].
    pub fn begin_nested(&mut self) -> Flow {
        self.nesting += 1;
        std::mem::take(&mut self.flow)
    }

    /// Takes the blocks that were added since.
    pub fn end_nested(&mut self, outer: Flow) -> Vec<Block> {
        self.nesting -= 1;
        std::mem::replace(&mut self.flow, outer).blocks
    }

    /// A `#fragment` that leads to the next block.
    pub fn anchor(&mut self, name: &str) {
        self.anchors.push(name.to_owned());
    }

    /// Names something that is missing from the text. It is named once, however often it is told.
    pub fn gap(&mut self, gap: impl Into<String>) {
        self.losses.add(gap.into());
    }

    pub fn hidden_slide(&mut self, number: usize) {
        self.losses.add_slide(SlideLoss::Hidden, number);
    }

    /// For a slide that has a picture and no text.
    pub fn slide_of_pictures(&mut self, number: usize) {
        self.losses.add_slide(SlideLoss::OnlyPictures, number);
    }

    /// For a part that the rest can do without: if it is damaged, `what` is named as a gap. Other failures pass.
    pub fn or_gap<T>(&mut self, what: &str, outcome: Result<T, Failure>) -> Result<Option<T>, Failure> {
        self.losses.unless_damaged(what, outcome)
    }

    /// Fails if there is no text, and a part that may have held some is damaged.
    pub fn check_for_total_loss(&mut self) -> Result<(), Failure> {
        self.losses.first_damage.take().filter(|_| self.flow.blocks.is_empty()).map_or(Ok(()), Err)
    }

    /// Relative links start from `address`.
    pub fn finish(mut self, address: &str) -> Draft {
        let base = Url::parse(address).ok();
        let is_a_picture = |block: &Block| {
            block.text().split_whitespace().all(|word| word == PICTURE_WORD) && block.prose().trim().is_empty()
        };
        if !self.flow.blocks.is_empty() && self.flow.blocks.iter().all(is_a_picture) {
            self.flow.blocks.clear();
            self.gap("its pages have only pictures, which are not read");
        }
        self.flow.blocks.append(&mut self.set_aside);
        self.flow.blocks.append(&mut self.margins);
        // A letterhead has text only in its header, and that is then what it says.
        if self.flow.blocks.iter().all(|block| block.part != Part::Main) {
            self.flow.blocks.iter_mut().for_each(|block| block.part = Part::Main);
        }
        for text in self.flow.blocks.iter_mut().filter_map(Block::inline_mut) {
            text.change_links(|target| web_link(target, base.as_ref()));
        }
        let pieces = self.flow.blocks.into_iter().map(Piece::Block).collect();
        Draft { gaps: self.losses.into_gaps(), pieces, ..Draft::default() }
    }

    fn item(&mut self, depth: usize, label: &str, text: Inline) {
        self.flow.open_items.retain(|open| *open < depth);
        self.flow.open_items.truncate(MAX_LIST_DEPTH);
        // Markdown has only plain numbers, so any other label becomes the start of the text.
        let content = match label.strip_suffix(['.', ')']).unwrap_or(label).parse() {
            Ok(number) => Content::Item { marker: Marker::Number(number), text },
            Err(_) => Content::Item { marker: Marker::Bullet, text: labelled(label, &text) },
        };
        self.add(Block { within: self.open_items(), ..content.into() });
        self.flow.open_items.push(depth);
    }

    fn open_items(&self) -> Vec<Container> {
        vec![Container::Item; self.flow.open_items.len()]
    }

    fn line_of_code(&mut self, line: &str) {
        let line = line.replace('\u{a0}', " ");
        match self.flow.blocks.last_mut().map(|block| &mut block.content) {
            Some(Content::Code { text, .. }) if self.flow.is_in_code => text.extend(["\n", &line]),
            _ if line.trim().is_empty() => return,
            _ => self.push(Content::Code { language: None, text: line }),
        }
        self.flow.is_in_code = true;
    }

    fn add(&mut self, mut block: Block) {
        self.flow.is_in_code = false;
        block.part = Part::Main;
        block.anchors.append(&mut self.anchors);
        if self.nesting > 0 {
            return self.flow.blocks.push(block);
        }
        self.place(block);
        self.flow.blocks.append(&mut self.set_aside);
    }

    pub(super) fn place(&mut self, block: Block) {
        if self.nesting > 0 {
            return self.set_aside.push(block);
        }
        self.flow.blocks.extend(self.slide_heading.take());
        self.flow.blocks.push(block);
    }
}
