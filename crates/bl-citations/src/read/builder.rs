//! Collects a draft's text, links and code into paragraphs.

use std::mem;

use super::addresses::{is_on_the_web, starts_an_address};
use super::marks::{mark_length, only_cites};
use super::paragraph::{DraftLink, DraftParagraph, LinkForm};

#[derive(Default)]
pub struct DraftBuilder {
    pub paragraphs: Vec<DraftParagraph>,
    pub current: DraftParagraph,
    /// The line of the draft that what is added stands on.
    pub line: usize,
    /// Where each of those lines begins in the current text.
    lines: Vec<(usize, usize)>,
    open_link: Option<DraftLink>,
}

impl DraftBuilder {
    pub fn add_text(&mut self, text: &str) {
        if self.lines.last().is_none_or(|(_, line)| *line != self.line) {
            self.lines.push((self.current.text.len(), self.line));
        }
        self.current.text.push_str(text);
    }

    pub fn add_code(&mut self, code: &str) {
        let start = self.current.text.len();
        self.add_text(code);
        self.current.code.push(start..self.current.text.len());
    }

    pub fn is_in_a_link(&self) -> bool {
        self.open_link.is_some()
    }

    pub fn open_link(&mut self, address: &str) {
        let start = self.current.text.len();
        let address = Some(address.trim().to_owned());
        self.open_link = Some(DraftLink { bytes: start..start, line: self.line, form: LinkForm::Worded, address });
    }

    pub fn close_link(&mut self) {
        let Some(mut link) = self.open_link.take() else { return };
        if !link.address.as_deref().is_some_and(is_on_the_web) {
            return;
        }
        if self.current.text[link.bytes.start..].trim().is_empty() {
            // A link needs some text to have a place in its sentence.
            self.add_text("↗");
        }
        link.bytes.end = self.current.text.len();
        let text = &self.current.text[link.bytes.clone()];
        if only_cites(text) {
            link.form = LinkForm::Mark;
        } else if starts_an_address(text) {
            link.form = LinkForm::Bare;
        }
        self.current.links.push(link);
    }

    pub fn end_paragraph(&mut self) {
        self.close_link();
        self.add_marks();
        self.lines.clear();
        let paragraph = mem::take(&mut self.current);
        if !paragraph.text.trim().is_empty() {
            self.paragraphs.push(paragraph);
        }
    }

    /// Those outside links and code. The Markdown library knows only the ones that it has a definition for.
    fn add_marks(&mut self) {
        let DraftParagraph { text, links, code, .. } = &mut self.current;
        let mut taken: Vec<_> = links.iter().map(|link| link.bytes.clone()).chain(code.iter().cloned()).collect();
        taken.sort_by_key(|bytes| bytes.start);
        taken.push(text.len()..text.len());
        let mut at = 0;
        for next_taken in taken {
            while at < next_taken.start {
                let Some(length) = mark_length(&text[..at], &text[at..next_taken.start]) else {
                    at = text.ceil_char_boundary(at + 1);
                    continue;
                };
                let (_, line) = self.lines[self.lines.partition_point(|(start, _)| *start <= at) - 1];
                links.push(DraftLink { bytes: at..at + length, line, form: LinkForm::Mark, address: None });
                at += length;
            }
            at = at.max(next_taken.end);
        }
        links.sort_by_key(|link| link.bytes.start);
    }
}
