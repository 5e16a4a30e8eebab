//! A paragraph, an item or a row of a draft, as plain text with the places of its links and its code.

use std::ops::Range;

#[derive(Default)]
pub struct DraftParagraph {
    pub form: ParagraphForm,
    /// A line break is `\n`.
    pub text: String,
    /// In order, and none lies in another.
    pub links: Vec<DraftLink>,
    pub code: Vec<Range<usize>>,
    /// How many lists it lies in.
    pub depth: usize,
    pub is_block_quotation: bool,
}

#[derive(Clone, Default, PartialEq)]
pub enum ParagraphForm {
    #[default]
    Prose,
    Heading,
    Item {
        number: Option<usize>,
    },
    /// A table's header has the number 0.
    Row {
        number: usize,
    },
    Footnote {
        label: String,
    },
}

pub struct DraftLink {
    pub bytes: Range<usize>,
    pub line: usize,
    pub form: LinkForm,
    /// `None` for a mark, such as `[2]`, whose address stands elsewhere.
    pub address: Option<String>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum LinkForm {
    /// Its text is a number, or a word such as "source", and is no part of the sentence.
    Mark,
    /// Its text is its address.
    Bare,
    Worded,
}

/// A part of a paragraph: all of it, one entry of a list of sources, or one sentence.
#[derive(Clone)]
pub struct DraftSpan<'a> {
    pub paragraph: &'a DraftParagraph,
    pub bytes: Range<usize>,
}

impl<'a> DraftSpan<'a> {
    pub fn text(&self) -> &'a str {
        &self.paragraph.text[self.bytes.clone()]
    }

    /// `bytes` count from its own start.
    pub fn part(&self, bytes: Range<usize>) -> Self {
        Self { paragraph: self.paragraph, bytes: self.bytes.start + bytes.start..self.bytes.start + bytes.end }
    }

    /// Those that begin in it.
    pub fn links(&self) -> &'a [DraftLink] {
        let links = &self.paragraph.links;
        let before = |byte| links.partition_point(|link| link.bytes.start < byte);
        &links[before(self.bytes.start)..before(self.bytes.end)]
    }

    pub fn code(&self) -> &'a [Range<usize>] {
        let code = &self.paragraph.code;
        let before = |byte| code.partition_point(|code| code.start < byte);
        &code[before(self.bytes.start)..before(self.bytes.end)]
    }

    pub fn addresses(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.links().iter().filter_map(|link| link.address.as_deref())
    }

    /// Overwrites these bytes of the paragraph in a copy of its text, whose other bytes keep their places.
    pub fn hide(&self, copy: &mut String, bytes: &Range<usize>, filler: char) {
        let start = bytes.start.max(self.bytes.start);
        let end = bytes.end.min(self.bytes.end);
        if start < end {
            let filling = filler.to_string().repeat(end - start);
            copy.replace_range(start - self.bytes.start..end - self.bytes.start, &filling);
        }
    }
}
