//! Writes the text within a block, with its links and marks.

use super::escape;
use super::output::MarkdownOutput;
use crate::inline::{PICTURE_WORD, Span, Style};

#[derive(Clone, Copy, PartialEq)]
pub enum TextPlace {
    Paragraph,
    Heading,
    Cell,
}

#[derive(Clone, Copy, PartialEq)]
enum Mark<'a> {
    Link(&'a str),
    /// With its address.
    Picture(Option<&'a str>),
    Around(&'static str),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Detail {
    Full,
    /// Without link targets and bold marks, which a passage's reader would pay for and not need.
    Lean,
    /// Without bold marks, for a text that is little use without its link.
    Linked,
}

/// Outermost first.
fn marks(style: &Style, detail: Detail) -> Vec<Mark<'_>> {
    let is_full = detail == Detail::Full;
    let link = style.link.as_deref();
    let outermost =
        if style.picture { Some(Mark::Picture(link)) } else { link.filter(|_| detail != Detail::Lean).map(Mark::Link) };
    let mut marks = Vec::from_iter(outermost);
    for (is_on, mark) in [(style.struck, "~~"), (style.strong && is_full, "**"), (style.emphasis, "*")] {
        if is_on {
            marks.push(Mark::Around(mark));
        }
    }
    marks
}

pub fn write<'a>(spans: impl Iterator<Item = Span<'a>>, place: TextPlace, detail: Detail, out: &mut MarkdownOutput) {
    let start = out.markdown.len();
    out.is_in_cell = place == TextPlace::Cell;
    let mut writer =
        SpanWriter { place, detail, out, start, text: String::new(), open: Vec::new(), gap: None, last_style: None };
    for span in spans {
        writer.add(span);
    }
    writer.close_down_to(0);
    writer.write_text(false);
    out.is_in_cell = false;
}

struct SpanWriter<'a, 'out> {
    place: TextPlace,
    detail: Detail,
    out: &'out mut MarkdownOutput,
    /// Where its own part of the output begins.
    start: usize,
    /// Plain text since the last mark. It is escaped as one, as what a character means depends on its neighbours.
    text: String,
    open: Vec<Mark<'a>>,
    /// White space that is due before the next word. It must stand outside the marks.
    gap: Option<char>,
    /// That of the last words.
    last_style: Option<&'a Style>,
}

impl<'a> SpanWriter<'a, '_> {
    fn written(&self) -> &str {
        &self.out.markdown[self.start..]
    }

    fn add(&mut self, span: Span<'a>) {
        let words = span.text.trim();
        self.note_gap(&span.text[..span.text.len() - span.text.trim_start().len()]);
        if words.is_empty() {
            return;
        }
        let wanted = marks(span.style, self.detail);
        let mut kept = self.open.iter().take_while(|mark| wanted.contains(mark)).count();
        // One picture's words in one style are one span, so a second is the next picture's.
        let is_repeated = self.last_style.replace(span.style) == Some(span.style) && !span.style.formula;
        if span.style.picture && (is_repeated || self.open.first() != wanted.first()) {
            kept = 0;
        }
        self.close_down_to(kept);
        if let Some(gap) = self.gap.take()
            && !(self.written().is_empty() && self.text.is_empty())
        {
            self.text.push(gap);
        }
        for mark in wanted {
            if !self.open.contains(&mark) {
                self.open_mark(mark, words);
            }
        }
        self.add_words(words, span.style);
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
            self.write_opening("$");
            self.out.text(&escape::tex(words));
            self.out.mark("$");
        } else if style.code {
            // Two runs of backticks that touch would be read as one.
            if self.text.is_empty() && self.written().ends_with('`') {
                self.text.push(' ');
            }
            self.write_text(true);
            escape::code(words, self.out);
        } else {
            let line_break = if self.place == TextPlace::Paragraph { "\n" } else { " " };
            let lines: Vec<_> = words.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty()).collect();
            self.text.push_str(&lines.join(line_break));
        }
    }

    fn open_mark(&mut self, mark: Mark<'a>, first_words: &str) {
        match mark {
            Mark::Picture(_) if first_words != PICTURE_WORD => self.write_opening(&format!("[{PICTURE_WORD}: ")),
            Mark::Picture(_) | Mark::Link(_) => self.write_opening("["),
            Mark::Around(sign) => self.write_opening(sign),
        }
        self.open.push(mark);
    }

    fn close_down_to(&mut self, kept: usize) {
        while self.open.len() > kept {
            self.write_text(true);
            match self.open.pop() {
                Some(Mark::Link(target)) => {
                    if self.written().strip_suffix(PICTURE_WORD).is_some_and(|before| before.ends_with('[')) {
                        // It would pass for a picture's mark.
                        self.out.mark(" ");
                    }
                    self.close_brackets(Some(target));
                }
                Some(Mark::Picture(address)) => {
                    self.close_brackets(address.filter(|_| self.detail == Detail::Full));
                    // A `(` that touched it could give it another address.
                    self.gap = self.gap.or(Some(' '));
                }
                Some(Mark::Around(sign)) => self.out.mark(sign),
                None => {}
            }
        }
    }

    fn close_brackets(&mut self, target: Option<&str>) {
        self.out.mark("]");
        if let Some(target) = target {
            self.out.mark(&format!("({})", escape::link_target(target, self.out.is_in_cell)));
        }
    }

    fn write_opening(&mut self, mark: &str) {
        self.write_text(true);
        if mark.starts_with('[') && self.written().ends_with('!') {
            // It would make the link an image.
            self.out.markdown.insert(self.out.markdown.len() - 1, '\\');
        }
        self.out.opening(mark);
    }

    fn write_text(&mut self, is_before_mark: bool) {
        let starts_a_link = matches!(self.open.last(), Some(Mark::Link(_))) && self.written().ends_with('[');
        if starts_a_link && self.text.strip_prefix(PICTURE_WORD).is_some_and(|rest| rest.starts_with(':')) {
            // It would pass for a picture's mark.
            self.out.text(self.text.drain(..PICTURE_WORD.len()).as_str());
            self.out.opening("\\");
        }
        let surroundings = escape::Surroundings {
            starts_line: self.place == TextPlace::Paragraph && self.written().is_empty(),
            is_in_link: self.open.iter().any(|mark| matches!(mark, Mark::Link(_) | Mark::Picture(_))),
            is_after_mark: !self.written().is_empty(),
            is_before_mark,
        };
        escape::text(&std::mem::take(&mut self.text), surroundings, self.out);
    }
}
