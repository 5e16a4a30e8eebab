//! Collects a document's blocks and gaps, in the order of reading.

use std::collections::HashSet;

use bl_document::{Block, Container, Content, Draft, Inline, Marker, Piece, Style};
use bl_types::{Failure, PageCause, Part};
use url::Url;

use super::cells::{self, Cell};
use super::line::tidy;
use super::role::Role;

/// Deeper items would not be shown as deeper.
const MAX_LIST_DEPTH: usize = 9;

#[derive(Default)]
pub struct Builder {
    /// The part of the blocks that follow.
    pub part: Part,
    flow: Flow,
    /// Blocks of another part that were met in a cell or a note. They follow the next block outside it.
    set_aside: Vec<Block>,
    nesting: usize,
    /// These wait for the next block.
    anchors: Vec<String>,
    gaps: Vec<String>,
    known_gaps: HashSet<String>,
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
        if role == Role::Code {
            return self.line_of_code(text.text());
        }
        let text = tidy(text);
        if text.is_empty() {
            return;
        }
        match role {
            // Outside the main text, a heading would seem to begin a section of it.
            Role::Heading { level, label } if self.part == Part::Main => {
                self.push(Content::Heading { level: level.clamp(1, 6), text: labelled(&label, &without_bold(&text)) });
            }
            Role::Item { depth, label } => self.item(depth, label.trim(), text),
            Role::InItem { depth } => {
                self.flow.open_items.retain(|open| *open <= depth);
                self.add(Block { within: self.open_items(), ..Content::Paragraph(text).into() });
            }
            Role::Quote => self.push(Block { within: vec![Container::Quote], ..Content::Paragraph(text).into() }),
            _ => self.push(Content::Paragraph(text)),
        }
    }

    /// Adds a block as it is, outside any list.
    pub fn push(&mut self, block: impl Into<Block>) {
        self.flow.open_items.clear();
        self.add(block.into());
    }

    /// A formula on a line of its own.
    pub fn formula(&mut self, tex: &str) {
        if !tex.trim().is_empty() {
            self.add(Content::Formula(tex.trim().to_owned()).into());
        }
    }

    /// A reviewer's remark, in the part for comments. `author` may be empty.
    pub fn comment(&mut self, author: &str, text: &Inline) {
        let text = tidy(text);
        if !text.is_empty() {
            let label = if author.trim().is_empty() { String::new() } else { format!("{}:", author.trim()) };
            self.place(Block { part: Part::Comments, ..Content::Paragraph(labelled(&label, &text)).into() });
        }
    }

    /// The first row is the header. A grid of plain cells needs only `Table::of` and [`Self::push`].
    pub fn table(&mut self, rows: Vec<Vec<Cell>>) {
        // What the cells have set aside must follow all of the table.
        let mut set_aside = std::mem::take(&mut self.set_aside);
        for block in cells::blocks_of(rows) {
            self.push(block);
        }
        for block in set_aside.drain(..) {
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
        let gap = gap.into();
        if self.known_gaps.insert(gap.clone()) {
            self.gaps.push(gap);
        }
    }

    /// For a part that the rest can do without: if it is damaged, `what` is named as a gap. Other failures pass.
    pub fn or_gap<T>(&mut self, what: &str, outcome: Result<T, Failure>) -> Result<Option<T>, Failure> {
        match outcome {
            Err(failure) if failure.page_cause == Some(PageCause::Damaged) => {
                self.gap(format!("{what} cannot be read: {}", failure.reason));
                Ok(None)
            }
            outcome => outcome.map(Some),
        }
    }

    /// Relative links start from `address`.
    pub fn finish(mut self, address: &str) -> Draft {
        let base = Url::parse(address).ok();
        self.flow.blocks.append(&mut self.set_aside);
        for text in self.flow.blocks.iter_mut().filter_map(Block::inline_mut) {
            text.change_links(|target| web_link(target, base.as_ref()));
        }
        Draft { gaps: self.gaps, pieces: self.flow.blocks.into_iter().map(Piece::Block).collect(), ..Draft::default() }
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
        block.part = self.part;
        block.anchors.append(&mut self.anchors);
        self.flow.blocks.push(block);
        if self.nesting == 0 {
            self.flow.blocks.append(&mut self.set_aside);
        }
    }

    fn place(&mut self, aside: Block) {
        if self.nesting > 0 { self.set_aside.push(aside) } else { self.flow.blocks.push(aside) }
    }
}

fn labelled(label: &str, text: &Inline) -> Inline {
    let mut all = Inline::from(label.trim());
    if !all.is_empty() {
        all.push(" ", &Style::PLAIN);
    }
    all.append(text);
    all
}

/// A heading is bold as it is, and its italics mean something only if they are not all of it.
fn without_bold(text: &Inline) -> Inline {
    let is_all_italic = text.spans().all(|span| span.style.emphasis || span.text.trim().is_empty());
    let mut plain = Inline::default();
    for span in text.spans() {
        let emphasis = span.style.emphasis && !is_all_italic;
        plain.push(span.text, &Style { strong: false, emphasis, ..span.style.clone() });
    }
    plain
}

/// `None` for a place in the file itself, and for what is no web page.
fn web_link(target: &str, base: Option<&Url>) -> Option<String> {
    if target.is_empty() || target.starts_with(['#', '\\']) {
        return None;
    }
    let mut url = Url::options().base_url(base).parse(target).ok()?;
    // A relative link inherits the user and the password that the file was asked for with.
    url.set_username("").ok()?;
    url.set_password(None).ok()?;
    matches!(url.scheme(), "http" | "https").then(|| url.into())
}
