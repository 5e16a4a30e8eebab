//! What a mark in the text stands for: a note, a comment or a drawing. Their texts follow the main one.

use std::collections::HashMap;
use std::ops::Range;

use bl_document::Inline;

use super::file::{DocStory, DocTable, WordFile, counted_text, ranges};
use crate::office::binary::art::{self, Record, records};
use crate::office::binary::{Cursor, ReadAt};

const NOTE_MARK_BYTES: usize = 2;
const COMMENT_MARK_BYTES: usize = 30;
const SHAPE_MARK_BYTES: usize = 26;
const BOX_BYTES: usize = 22;
/// Word allows fewer. Each comment repeats its author's name.
const MAX_NAME_CHARS: usize = 100;

pub enum Attachment {
    Note(Range<usize>),
    Comment {
        author: String,
        text: Range<usize>,
    },
    TextBox(Range<usize>),
    /// Drawn lettering, or the mark for a picture.
    Words(Inline),
}

#[derive(Default)]
pub struct Attachments {
    /// By the place of their mark.
    pub marked: HashMap<usize, Vec<Attachment>>,
    /// The text boxes that no shape claims.
    pub loose: Vec<Range<usize>>,
    /// A shape or the page's colour could lie behind the text.
    pub has_backdrop: bool,
}

impl Attachments {
    pub fn read(file: &WordFile) -> Self {
        let mut all = Self::default();
        for (marks, texts, story) in [
            (DocTable::FootnoteMarks, DocTable::FootnoteTexts, DocStory::Footnotes),
            (DocTable::EndnoteMarks, DocTable::EndnoteTexts, DocStory::Endnotes),
        ] {
            for ((mark, _), (text, _)) in ranges(file.table(marks), NOTE_MARK_BYTES).zip(parts(file, texts, 0, story)) {
                all.add(mark.start, Attachment::Note(text));
            }
        }
        all.add_comments(file);
        all.add_shapes(file);
        all
    }

    fn add(&mut self, mark: usize, attachment: Attachment) {
        self.marked.entry(mark).or_default().push(attachment);
    }

    fn add_comments(&mut self, file: &WordFile) {
        let mut names = Cursor(file.table(DocTable::CommentAuthors));
        let authors: Vec<_> = std::iter::from_fn(|| counted_text(&mut names)).collect();
        let texts = parts(file, DocTable::CommentTexts, 0, DocStory::Comments);
        for ((mark, entry), (text, _)) in ranges(file.table(DocTable::CommentMarks), COMMENT_MARK_BYTES).zip(texts) {
            let author = entry.u16_at(20).and_then(|index| authors.get(usize::from(index)));
            let author = author.map(|name| name.chars().take(MAX_NAME_CHARS).collect()).unwrap_or_default();
            self.add(mark.start, Attachment::Comment { author, text });
        }
    }

    fn add_shapes(&mut self, file: &WordFile) {
        const TEXT_ID: u16 = 0x0080;
        const FILL_COLOUR: u16 = 0x0181;
        let is_in_use = |(_, entry): &(Range<usize>, &[u8])| entry.u16_at(8) == Some(0);
        let boxes = parts(file, DocTable::BoxTexts, BOX_BYTES, DocStory::Boxes);
        let mut boxes: Vec<_> = boxes.map(|part| Some(part).filter(is_in_use).map(|(text, _)| text)).collect();
        // The last is only an end mark.
        boxes.pop();
        let marks = ranges(file.table(DocTable::ShapeMarks), SHAPE_MARK_BYTES);
        let marks: HashMap<_, _> = marks.map(|(mark, entry)| (entry.u32_at(0), mark.start)).collect();
        self.has_backdrop = !marks.is_empty() || !file.table(DocTable::MarginShapeMarks).is_empty();
        // The shapes of a group follow the one that has the mark.
        let mut mark = None;
        for drawing in drawings(file.table(DocTable::Drawings)) {
            for shape in art::shapes_in(drawing.body) {
                self.has_backdrop |= shape.property(FILL_COLOUR).is_some();
                mark = marks.get(&shape.id()).copied().or(mark.filter(|_| shape.is_in_a_group()));
                let Some(mark) = mark else { continue };
                let index = shape.property(TEXT_ID).and_then(|(id, _)| (id as usize >> 16).checked_sub(1));
                let text = index.and_then(|index| boxes.get_mut(index)?.take()).map(Attachment::TextBox);
                if let Some(content) = text.or_else(|| shape.words().map(Attachment::Words))
                    && !shape.is_hidden_shape()
                {
                    self.add(mark, content);
                }
            }
        }
        self.loose = boxes.into_iter().flatten().collect();
    }
}

/// The parts into which a table cuts a story. None overlaps another, so the work is linear whatever the table says.
fn parts(
    file: &WordFile,
    table: DocTable,
    entry_bytes: usize,
    story: DocStory,
) -> impl Iterator<Item = (Range<usize>, &[u8])> {
    let story = file.story(story);
    let mut end = story.start;
    ranges(file.table(table), entry_bytes).map(move |(part, entry)| {
        let start = story.start.saturating_add(part.start).clamp(end, story.end);
        end = story.start.saturating_add(part.end).clamp(start, story.end);
        (start..end, entry)
    })
}

/// The first record holds what they share. Each has one byte before it.
fn drawings(mut bytes: &[u8]) -> impl Iterator<Item = Record<'_>> {
    let all = std::iter::from_fn(move || {
        let record = records(bytes).next()?;
        bytes = bytes.get(art::HEADER_BYTES + record.body.len() + 1..).unwrap_or_default();
        Some(record)
    });
    all.skip(1)
}
