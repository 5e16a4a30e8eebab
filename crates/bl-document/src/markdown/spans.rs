//! Writes the text within a block, with its links and marks.

use super::escape;
use crate::inline::{Inline, Span, Style};

#[derive(Clone, Copy, PartialEq)]
pub enum TextPlace {
    Paragraph,
    Heading,
    Cell,
}

#[derive(Clone, Copy, PartialEq)]
enum Mark<'a> {
    Link(&'a str),
    Around(&'static str),
}

/// Outermost first.
fn marks(style: &Style) -> Vec<Mark<'_>> {
    let mut marks = Vec::from_iter(style.link.as_deref().map(Mark::Link));
    for (is_on, mark) in [(style.struck, "~~"), (style.strong, "**"), (style.emphasis, "*")] {
        if is_on {
            marks.push(Mark::Around(mark));
        }
    }
    marks
}

pub fn inline(text: &Inline, place: TextPlace) -> String {
    let mut writer = SpanWriter { place, written: String::new(), text: String::new(), open: Vec::new(), gap: None };
    for span in &text.spans {
        writer.add(span);
    }
    writer.close_down_to(0);
    writer.write_text(false);
    match place {
        TextPlace::Paragraph => writer.written,
        TextPlace::Heading => escape::heading_end(writer.written),
        TextPlace::Cell => writer.written.replace('|', "\\|"),
    }
}

struct SpanWriter<'a> {
    place: TextPlace,
    written: String,
    /// Plain text since the last mark. It is escaped as one, as what a character means depends on its neighbours.
    text: String,
    open: Vec<Mark<'a>>,
    /// White space that is due before the next word. It must stand outside the marks.
    gap: Option<char>,
}

impl<'a> SpanWriter<'a> {
    fn add(&mut self, span: &'a Span) {
        let words = span.text.trim();
        self.note_gap(&span.text[..span.text.len() - span.text.trim_start().len()]);
        if words.is_empty() {
            return;
        }
        let wanted = marks(&span.style);
        let kept = self.open.iter().take_while(|mark| wanted.contains(mark)).count();
        self.close_down_to(kept);
        if let Some(gap) = self.gap.take()
            && !(self.written.is_empty() && self.text.is_empty())
        {
            self.text.push(gap);
        }
        for mark in wanted {
            if !self.open.contains(&mark) {
                self.open_mark(mark);
            }
        }
        self.add_words(words, &span.style);
        self.note_gap(&span.text[span.text.trim_end().len()..]);
    }

    fn note_gap(&mut self, space: &str) {
        if space.contains('\n') && self.place == TextPlace::Paragraph {
            self.gap = Some('\n');
        } else if !space.is_empty() {
            self.gap = self.gap.or(Some(' '));
        }
    }

    fn add_words(&mut self, words: &str, style: &Style) {
        if style.formula {
            self.write_mark(&format!("${}$", escape::tex(words)));
        } else if style.code {
            // Two runs of backticks that touch would be read as one.
            if self.text.is_empty() && self.written.ends_with('`') {
                self.text.push(' ');
            }
            self.write_mark(&escape::code(words));
        } else {
            let line_break = if self.place == TextPlace::Paragraph { "\n" } else { " " };
            let lines: Vec<_> = words.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty()).collect();
            self.text.push_str(&lines.join(line_break));
        }
    }

    fn open_mark(&mut self, mark: Mark<'a>) {
        self.write_mark(match mark {
            Mark::Link(_) => "[",
            Mark::Around(sign) => sign,
        });
        self.open.push(mark);
    }

    fn close_down_to(&mut self, kept: usize) {
        while self.open.len() > kept {
            self.write_text(true);
            match self.open.pop() {
                Some(Mark::Link(target)) => self.written.extend(["](", &escape::link_target(target), ")"]),
                Some(Mark::Around(sign)) => self.written.push_str(sign),
                None => {}
            }
        }
    }

    fn write_mark(&mut self, mark: &str) {
        self.write_text(true);
        if mark == "[" && self.written.ends_with('!') {
            // It would make the link an image.
            self.written.insert(self.written.len() - 1, '\\');
        }
        self.written.push_str(mark);
    }

    fn write_text(&mut self, is_before_mark: bool) {
        let surroundings = escape::Surroundings {
            starts_line: self.place == TextPlace::Paragraph && self.written.is_empty(),
            is_in_link: self.open.iter().any(|mark| matches!(mark, Mark::Link(_))),
            is_after_mark: !self.written.is_empty(),
            is_before_mark,
        };
        escape::text(&std::mem::take(&mut self.text), surroundings, &mut self.written);
    }
}
