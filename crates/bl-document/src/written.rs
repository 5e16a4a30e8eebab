//! A document as it is returned and cached: its Markdown, and where each block lies in that.

use std::ops::Range;

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Written {
    pub markdown: String,
    pub parts: Vec<Part>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Part {
    /// In bytes, with any margin and list marker.
    pub bytes: Range<usize>,
    pub shape: Shape,
    /// How many items and definitions it lies in.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub depth: usize,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub anchors: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub page: Option<u32>,
}

/// Which [`crate::Content`] a part was written from.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Shape {
    Heading(u8),
    Paragraph,
    Item,
    Term,
    Code,
    Table,
    Formula,
    Verbatim,
}

fn is_zero(number: &usize) -> bool {
    *number == 0
}

impl Written {
    /// Text that has no markup, such as a snippet.
    pub fn plain(text: &str) -> Self {
        let part = Part { bytes: 0..text.len(), shape: Shape::Verbatim, depth: 0, anchors: Vec::new(), page: None };
        Self { markdown: text.to_owned(), parts: vec![part] }
    }

    /// Empty for a part that is not this text's, as one from a damaged cache may not be.
    pub fn text_of(&self, part: &Part) -> &str {
        self.markdown.get(part.bytes.clone()).unwrap_or_default()
    }
}
