//! One unit of a document, such as a paragraph or a table, and where it stands.

use crate::inline::Inline;

#[derive(Clone, Debug, PartialEq)]
pub struct Block {
    pub content: Content,
    /// What it lies in, outermost first. An item's own list is not among them.
    pub within: Vec<Container>,
    /// The `#fragment`s that lead to it, without their `#`.
    pub anchors: Vec<String>,
    /// The page of a PDF on which it begins, from 1.
    pub page: Option<u32>,
    /// The index of the heading that it stands under, which [`crate::Document::push`] sets.
    pub section: Option<usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Content {
    /// `level` is from 1 to 6.
    Heading {
        level: u8,
        text: Inline,
    },
    Paragraph(Inline),
    /// The first paragraph of a list's item. Its other blocks lie in [`Container::Item`].
    Item {
        marker: Marker,
        text: Inline,
    },
    /// A term, or the label of a tab. What it stands for follows, in [`Container::Definition`].
    Term(Inline),
    Code {
        language: Option<String>,
        text: String,
    },
    /// Rows of cells. The first row is the header, and a spanned cell is filled out with empty ones.
    Table(Vec<Vec<Inline>>),
    /// TeX, on a line of its own.
    Formula(String),
    /// Plain text or JSON, which is passed on as it came.
    Verbatim(String),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Marker {
    Bullet,
    Number(u32),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Container {
    Item,
    Quote,
    Definition,
}

impl From<Content> for Block {
    fn from(content: Content) -> Self {
        Self { content, within: Vec::new(), anchors: Vec::new(), page: None, section: None }
    }
}

impl Block {
    pub fn heading(level: u8, text: &str) -> Self {
        Content::Heading { level, text: text.into() }.into()
    }

    pub fn paragraph(text: &str) -> Self {
        Content::Paragraph(text.into()).into()
    }

    pub fn heading_level(&self) -> Option<u8> {
        match self.content {
            Content::Heading { level, .. } => Some(level),
            _ => None,
        }
    }

    /// Without marks and link targets. A table has a row a line.
    pub fn text(&self) -> String {
        match &self.content {
            Content::Heading { text, .. } | Content::Item { text, .. } => text.text(),
            Content::Paragraph(text) | Content::Term(text) => text.text(),
            Content::Code { text, .. } | Content::Formula(text) | Content::Verbatim(text) => text.clone(),
            Content::Table(rows) => {
                let line = |row: &Vec<Inline>| row.iter().map(Inline::text).collect::<Vec<_>>().join(" ");
                rows.iter().map(line).collect::<Vec<_>>().join("\n")
            }
        }
    }
}
