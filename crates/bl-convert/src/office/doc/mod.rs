//! Word's `.doc`, from Word 97 to 2003.

mod attachments;
mod file;
mod formats;
mod forms;
mod lists;
mod runs;
mod styles;
mod text;

use std::ops::Range;

use bl_document::Block;
use bl_types::Failure;

use self::attachments::{Attachment, Attachments};
use self::file::{DocStory, WordFile};
use self::runs::DocRuns;
use self::styles::DocStyle;
use self::text::DocText;
use super::binary::Compound;
use super::builder::{Builder, Role, one_line};
use super::coded_lists::{CodedLists, role_in_list};
use super::edged_tables::Tables;

const END_OF_CELL: u16 = 0x07;
const END_OF_PAGE: u16 = 0x0c;
const END_OF_PARAGRAPH: u16 = 0x0d;

struct DocReader<'a> {
    text: &'a DocText<'a>,
    builder: &'a mut Builder,
    lists: CodedLists,
    attachments: Attachments,
    /// Those that the text has referred to.
    notes: Vec<Range<usize>>,
    /// Nothing could lie behind the text that is being read, unless it is in a table.
    is_on_paper: bool,
}

/// `main` is the stream `WordDocument`.
pub fn read(main: Vec<u8>, compound: &Compound<'_>, builder: &mut Builder) -> Result<(), Failure> {
    let file = WordFile::open(main, compound)?;
    let text = DocText::read(&file)?;
    let (lists, has_all_lists) = lists::read(&file);
    if !has_all_lists {
        builder.gap("the numbers of some lists cannot be read");
    }
    if file.story(DocStory::Main).end > text.units.len() {
        builder.gap("the end of the text is not in the file");
    }
    let mut attachments = Attachments::read(&file);
    // Only the main text may have marks, so that no note or box can hold another.
    attachments.marked.retain(|mark, _| file.story(DocStory::Main).contains(mark));
    let is_on_paper = !attachments.has_backdrop;
    let mut reader = DocReader { text: &text, builder, lists, attachments, notes: Vec::new(), is_on_paper };
    reader.add(file.story(DocStory::Main));
    reader.is_on_paper = false;
    for text in std::mem::take(&mut reader.attachments.loose) {
        reader.add(text);
    }
    for (number, note) in (1..).zip(std::mem::take(&mut reader.notes)) {
        let blocks = reader.blocks_of(note);
        reader.builder.note(number, blocks);
    }
    for story in [DocStory::Margins, DocStory::MarginBoxes] {
        let blocks = reader.blocks_of(file.story(story));
        reader.builder.margin(blocks);
    }
    Ok(())
}

impl DocReader<'_> {
    fn blocks_of(&mut self, places: Range<usize>) -> Vec<Block> {
        let outer = self.builder.begin_nested();
        self.add(places);
        self.builder.end_nested(outer)
    }

    fn add(&mut self, places: Range<usize>) {
        let units = &self.text.units[..places.end.min(self.text.units.len())];
        let (mut tables, mut runs) = (Tables::default(), DocRuns::default());
        let mut start = places.start;
        let is_an_end = |unit: &u16| matches!(*unit, END_OF_CELL | END_OF_PAGE | END_OF_PARAGRAPH);
        for paragraph in units.get(start..).unwrap_or_default().split_inclusive(is_an_end) {
            let last = start + paragraph.len() - 1;
            let style = self.text.style_at(last);
            let format = style.paragraph;
            if format.ends_row {
                tables.end_row(format.table_depth, &format.edges(), self.builder);
            } else {
                tables.enter(format.table_depth, self.builder);
                self.add_paragraph(start..last + 1, style, &mut runs);
                if units[last] == END_OF_CELL || format.ends_inner_cell {
                    tables.end_cell(self.builder);
                }
            }
            start = last + 1;
        }
        tables.enter(0, self.builder);
    }

    fn add_paragraph(&mut self, places: Range<usize>, style: DocStyle<'_>, runs: &mut DocRuns) {
        let format = style.paragraph;
        let is_on_paper = self.is_on_paper && format.table_depth == 0 && !format.is_shaded;
        let mut attached = Vec::new();
        let mut is_gone = false;
        let mut start = places.start;
        while start < places.end {
            let (mut run, end) = self.text.run_at(start, style.run);
            let end = end.min(places.end);
            is_gone = run.is_hidden || run.is_deleted;
            run.is_hidden |= run.is_tiny || run.is_white && !run.is_shaded && is_on_paper;
            let run_places = start..end;
            for place in run_places {
                let Some(attachments) = self.attachments.marked.remove(&place) else { continue };
                runs.add(&self.text.units[start..place], run, self.text, self.builder);
                start = place;
                for attachment in attachments {
                    match attachment {
                        Attachment::Comment { .. } => attached.push(attachment),
                        _ if is_gone => {}
                        Attachment::Note(text) => {
                            self.notes.push(text);
                            runs.line.push_note_mark(self.notes.len());
                        }
                        _ => attached.push(attachment),
                    }
                }
            }
            runs.add(&self.text.units[start..end], run, self.text, self.builder);
            start = end;
        }
        let line = runs.line.take();
        // A paragraph that is deleted or hidden with its end takes no number, but one that is only empty does.
        if !line.text().trim().is_empty() || !is_gone && self.text.units[places.end - 1] != END_OF_PAGE {
            let role = format.heading_level.map_or(style.role, Role::heading);
            let item = self.lists.count(format.list, format.list_level.into());
            self.builder.paragraph(role_in_list(role, item), &line);
        }
        attached.into_iter().for_each(|attachment| self.add_attached(attachment));
    }

    fn add_attached(&mut self, attachment: Attachment) {
        let was_on_paper = std::mem::take(&mut self.is_on_paper);
        match attachment {
            Attachment::Comment { author, text } => {
                let blocks = self.blocks_of(text);
                self.builder.comment(&author, &one_line(&blocks));
            }
            Attachment::Note(text) | Attachment::TextBox(text) => self.add(text),
            Attachment::Words(words) => self.builder.paragraph(Role::Body, &words),
        }
        self.is_on_paper = was_on_paper;
    }
}
