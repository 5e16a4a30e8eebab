//! Reads a draft's Markdown into paragraphs.

use std::collections::HashMap;
use std::ops::Range;

use pulldown_cmark::{Event, LinkType, Options, Parser, Tag, TagEnd};

use super::addresses::{address_length, first_address, is_on_the_web, unescaped};
use super::builder::DraftBuilder;
use super::html::{HtmlPiece, first_piece};
use super::marks::labels_of;
use super::paragraph::{DraftParagraph, ParagraphForm};

pub struct ParsedDraft {
    pub paragraphs: Vec<DraftParagraph>,
    /// The address of each label that Markdown's own `[1]: address` defines.
    pub definitions: HashMap<String, String>,
}

/// `$` and `~` are left as text, as a draft has more sums and estimates than formulas and deletions.
pub fn parse(draft: &str) -> ParsedDraft {
    let parser = Parser::new_ext(draft, Options::ENABLE_TABLES | Options::ENABLE_FOOTNOTES);
    let mut definitions = HashMap::new();
    for (label, definition) in parser.reference_definitions().iter() {
        let written = &draft[definition.span.clone()];
        if is_on_the_web(&definition.dest) {
            definitions.insert(label.to_lowercase(), definition.dest.to_string());
        } else if let Some(start) = first_address(written) {
            // To Markdown `[1]: Title (address)` is a definition too, whose target is "Title".
            definitions
                .insert(label.to_lowercase(), unescaped(&written[start..start + address_length(written, start)]));
        }
    }
    let line_ends = draft.match_indices('\n').map(|(at, _)| at).collect();
    let mut reader = DraftReader { draft, line_ends, ..DraftReader::default() };
    for (event, bytes) in parser.into_offset_iter() {
        reader.read(event, bytes);
    }
    ParsedDraft { paragraphs: reader.built.paragraphs, definitions }
}

#[derive(Default)]
struct DraftReader<'a> {
    draft: &'a str,
    line_ends: Vec<usize>,
    built: DraftBuilder,
    /// What lies before this byte has been read already, or is not to be.
    read_up_to: usize,
    /// For each open list, the number of its next item.
    lists: Vec<Option<usize>>,
    rows: usize,
    block_quotations: usize,
    is_in_html_code: bool,
}

impl DraftReader<'_> {
    fn read(&mut self, event: Event<'_>, bytes: Range<usize>) {
        self.move_to(bytes.start);
        let source = &self.draft[bytes.clone()];
        match event {
            Event::Start(tag) if bytes.start >= self.read_up_to => self.start(tag, bytes),
            Event::End(tag) => self.end(tag),
            _ if bytes.end <= self.read_up_to => {}
            Event::Text(text) if *text == *source => self.add_source_text(bytes),
            Event::Text(text) => self.built.add_text(&text),
            Event::Code(code) => self.built.add_code(&code),
            Event::FootnoteReference(_) => self.built.add_text(source),
            Event::SoftBreak | Event::HardBreak => self.built.add_text("\n"),
            Event::InlineHtml(_) => self.add_html(bytes),
            _ => {}
        }
    }

    fn move_to(&mut self, byte: usize) {
        self.built.line = 1 + self.line_ends.partition_point(|end| *end < byte);
    }

    fn start(&mut self, tag: Tag<'_>, bytes: Range<usize>) {
        let source = &self.draft[bytes.clone()];
        match tag {
            Tag::Heading { .. } => self.begin(ParagraphForm::Heading),
            Tag::FootnoteDefinition(label) => self.begin(ParagraphForm::Footnote { label: label.to_lowercase() }),
            Tag::TableHead | Tag::TableRow => {
                self.rows = if tag == Tag::TableHead { 0 } else { self.rows + 1 };
                self.begin(ParagraphForm::Row { number: self.rows });
            }
            Tag::List(first) => {
                self.end_paragraph();
                self.lists.push(first.map(|number| number as usize));
            }
            Tag::Item => {
                let number = self.lists.pop().flatten();
                self.lists.push(number.map(|number| number + 1));
                self.begin(ParagraphForm::Item { number });
            }
            Tag::BlockQuote(_) => {
                self.end_paragraph();
                self.block_quotations += 1;
            }
            Tag::CodeBlock(_) | Tag::Image { .. } => self.read_up_to = bytes.end,
            Tag::HtmlBlock => self.add_html(bytes),
            // To Markdown `[1][2]` is one link, and to its writer two.
            Tag::Link { link_type: LinkType::Reference | LinkType::Shortcut, .. } if is_only_marks(source) => {
                self.built.add_text(source);
                self.read_up_to = bytes.end;
            }
            Tag::Link { link_type: LinkType::Email, .. } => {}
            Tag::Link { dest_url, .. } => self.built.open_link(&dest_url),
            // The stars of `2*3*4` and the lines of `__init__` are text.
            Tag::Emphasis | Tag::Strong if is_no_emphasis(&self.built.current.text, source) => {
                self.add_source_text(bytes);
            }
            _ => {}
        }
    }

    fn end(&mut self, tag: TagEnd) {
        match tag {
            TagEnd::Link => self.built.close_link(),
            TagEnd::TableCell => self.built.add_text(" | "),
            TagEnd::Emphasis | TagEnd::Strong | TagEnd::Image => {}
            _ => self.end_paragraph(),
        }
        match tag {
            TagEnd::List(_) => self.lists.truncate(self.lists.len().saturating_sub(1)),
            TagEnd::BlockQuote(_) => self.block_quotations = self.block_quotations.saturating_sub(1),
            _ => {}
        }
    }

    fn begin(&mut self, form: ParagraphForm) {
        self.end_paragraph();
        self.built.current.form = form;
    }

    fn end_paragraph(&mut self) {
        self.is_in_html_code = false;
        self.built.current.depth = self.lists.len();
        self.built.current.is_block_quotation = self.block_quotations > 0;
        self.built.end_paragraph();
    }

    /// A bare address is taken from the draft itself, as Markdown would make a part of `/__main__.html` bold.
    fn add_source_text(&mut self, bytes: Range<usize>) {
        let mut at = bytes.start.max(self.read_up_to);
        while at < bytes.end {
            let text = &self.draft[at..bytes.end];
            let plain_length = match first_address(text) {
                Some(start) if !self.built.is_in_a_link() => start,
                _ => text.len(),
            };
            for line in text[..plain_length].split_inclusive('\n') {
                self.move_to(at);
                if self.is_in_html_code {
                    self.built.add_code(line)
                } else {
                    self.built.add_text(line)
                }
                at += line.len();
            }
            if at < bytes.end {
                at += self.add_address(at);
            }
        }
        self.read_up_to = at;
    }

    /// Returns its length.
    fn add_address(&mut self, start: usize) -> usize {
        let written = &self.draft[start..start + address_length(self.draft, start)];
        let address = unescaped(written);
        self.move_to(start);
        if self.is_in_html_code {
            self.built.add_code(&address);
        } else {
            self.built.open_link(&address);
            self.built.add_text(&address);
            self.built.close_link();
        }
        written.len()
    }

    fn add_html(&mut self, bytes: Range<usize>) {
        let mut at = bytes.start;
        while at < bytes.end {
            let (piece, length) = first_piece(&self.draft[at..bytes.end]);
            self.move_to(at);
            match piece {
                HtmlPiece::Text => self.add_source_text(at..at + length),
                HtmlPiece::LinkStart(address) => self.built.open_link(&address),
                HtmlPiece::LinkEnd => self.built.close_link(),
                HtmlPiece::CodeStart => self.is_in_html_code = true,
                HtmlPiece::CodeEnd => self.is_in_html_code = false,
                HtmlPiece::BlockEdge if !matches!(self.built.current.form, ParagraphForm::Row { .. }) => {
                    self.end_paragraph();
                }
                HtmlPiece::BlockEdge | HtmlPiece::Space => self.built.add_text(" "),
                HtmlPiece::Raised if self.draft[at + length..].starts_with(char::is_numeric) => {
                    self.built.add_text("^");
                }
                HtmlPiece::Raised | HtmlPiece::Nothing => {}
            }
            at += length;
        }
        self.read_up_to = self.read_up_to.max(bytes.end);
    }
}

fn is_only_marks(source: &str) -> bool {
    source.split_inclusive(']').all(|mark| !labels_of(mark).is_empty())
}

fn is_no_emphasis(before: &str, source: &str) -> bool {
    let is_a_name = source.starts_with("__") && source.chars().all(|c| c.is_ascii_lowercase() || c == '_');
    let is_a_product = before.ends_with(|c: char| c.is_ascii_digit())
        && source.strip_prefix('*').is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
    is_a_name || is_a_product
}
