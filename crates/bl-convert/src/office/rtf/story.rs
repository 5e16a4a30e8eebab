//! One run of paragraphs: the document's, or that of a note, a comment, a header or a text box.

use bl_document::{Block, Inline};

use super::characters::Characters;
use super::head::{RtfHead, heading_of_level};
use super::lexer::Lexer;
use super::state::GroupState;
use crate::office::builder::{Builder, Line};
use crate::office::coded_lists::{depth_of_indent, role_in_list};
use crate::office::edged_tables::Tables;

/// What all the stories of a file share.
pub struct Shared<'a> {
    pub head: RtfHead,
    pub builder: &'a mut Builder,
    /// The texts of the notes that have been referred to.
    pub notes: Vec<Vec<Block>>,
    /// A shape or the page's colour could lie behind the text.
    pub has_backdrop: bool,
}

/// What is read after its paragraph.
pub enum Attached<'a> {
    TextBox(Lexer<'a>, GroupState),
    Comment { author: String, text: Inline },
}

#[derive(Default)]
pub struct Story<'a> {
    pub state: GroupState,
    /// The states of the groups around the open one.
    pub outer: Vec<GroupState>,
    pub characters: Characters,
    pub line: Line,
    /// The number or the bullet that the file has written out for the paragraph.
    pub label: Option<String>,
    pub attached: Vec<Attached<'a>>,
    /// That of the next comment.
    pub author: String,
    pub tables: Tables,
    /// Those of the cells of the row, from the left.
    pub edges: Vec<i32>,
    /// How many stories it lies in.
    pub depth: usize,
}

impl Story<'_> {
    /// Puts the characters that wait into the line.
    pub fn end_run(&mut self, shared: &mut Shared<'_>) {
        if self.characters.is_empty() {
            return;
        }
        let font = self.state.font(&shared.head);
        let mut text = self.characters.take(shared.head.encoding(font));
        if text.contains(char::REPLACEMENT_CHARACTER) {
            shared.builder.gap("some characters are not valid in the file's encoding");
        }
        if let Some(signs) = font.signs {
            text = text.chars().map(|c| signs.draws(c)).collect();
        }
        self.add_words(&text, shared);
    }

    pub fn add_words(&mut self, words: &str, shared: &Shared<'_>) {
        self.line.push(words, &self.state.look(self.depth == 0 && !shared.has_backdrop));
    }

    /// A mark stands apart from the text, and has none of its formats.
    pub fn add_mark(&mut self, mark: &Inline) {
        if !self.state.is_gone() {
            self.line.push_mark(mark);
        }
    }

    /// `table_depth` is the number of tables that it lies in.
    pub fn add_paragraph(&mut self, table_depth: usize, shared: &mut Shared<'_>) {
        let (format, text) = (self.state.paragraph, self.line.take());
        let written = self.label.take();
        self.tables.enter(table_depth, shared.builder);
        if self.state.is_gone() && text.text().trim().is_empty() {
            return;
        }
        let counted = shared.head.lists.count(format.list, format.list_level);
        let item = match (written, counted) {
            (Some(label), Some((depth, own))) => Some((depth, if own.is_empty() { own } else { label })),
            (Some(label), None) => Some((depth_of_indent(format.indent) + format.list_level, label)),
            (None, counted) => counted,
        };
        let of_style = shared.head.roles.get(&format.style).cloned();
        let role = format.outline_level.and_then(heading_of_level).or(of_style).unwrap_or_default();
        shared.builder.paragraph(role_in_list(role, item), &text);
    }
}
