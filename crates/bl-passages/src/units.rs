//! Cuts a text into what must stay whole, and notes the heading and the labels that each such unit stands under.

use std::ops::Range;

use bl_document::{Part, Shape, Written};

use crate::markup::Unlinked;
use crate::sentences::{runs_of_code, sentences};

/// An item that has others under it is their label, if it is no longer than this.
const MAX_LABEL_ITEM_BYTES: usize = 120;
/// A short line that is all bold serves as a heading, below every real one.
const BOLD_LINE: u8 = 7;
/// A longer row is cut like prose, and loses its header.
const MAX_ROW_BYTES: usize = 4000;

pub struct Units<'a> {
    pub written: &'a Written,
    /// The text of each part.
    texts: Vec<Unlinked<'a>>,
    pub units: Vec<Unit>,
}

pub struct Unit {
    pub part: usize,
    /// Within its part's text.
    pub bytes: Range<usize>,
    pub form: Form,
    /// The unit that it stands directly under: a heading, a term or an item.
    pub label: Option<usize>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Heading,
    /// A term, or an item that has others under it.
    Label,
    Sentence,
    Row,
    Code,
}

impl Unit {
    pub fn is_label(&self) -> bool {
        matches!(self.form, Form::Heading | Form::Label)
    }
}

impl<'a> Units<'a> {
    /// A sentence of more than `most_chars` characters is cut, as a small budget could not hold it.
    pub fn of(written: &'a Written, most_chars: usize) -> Self {
        let mut cut = Self { written, texts: Vec::with_capacity(written.parts.len()), units: Vec::new() };
        // The open headings by their levels, and within the last of them the open labels by their depths.
        let mut headings: Vec<(u8, usize)> = Vec::new();
        let mut labels: Vec<(usize, usize)> = Vec::new();
        for (place, part) in written.parts.iter().enumerate() {
            let markdown = written.text_of(part);
            let has_markup = !matches!(part.shape, Shape::Code | Shape::Verbatim | Shape::Formula);
            let text = if has_markup { Unlinked::of(markdown) } else { Unlinked::as_it_is(markdown) };
            // Several terms in a row share one definition, so each stands under the one before.
            let follows_its_like = part.shape == Shape::Term && cut.follows_a_term(place);
            labels.retain(|(depth, _)| *depth < part.depth || follows_its_like && *depth == part.depth);
            let level = heading_level(part, markdown);
            if let Some(level) = level {
                headings.retain(|(above, _)| *above < level);
                labels.clear();
            }
            let label = labels.last().map(|(_, unit)| *unit).or(headings.last().map(|(_, unit)| *unit));
            let first = cut.units.len();
            let next = written.parts.get(place + 1);
            let own = if level == Some(BOLD_LINE) {
                vec![(0..text.text.len(), Form::Label)]
            } else {
                pieces(&text.text, part, next, most_chars)
            };
            for (bytes, form) in own {
                if let Some(level) = level {
                    headings.push((level, first));
                } else if form == Form::Label {
                    labels.push((part.depth, first));
                }
                cut.units.push(Unit { part: place, bytes, form, label });
            }
            cut.texts.push(text);
        }
        cut
    }

    fn follows_a_term(&self, place: usize) -> bool {
        let parts = &self.written.parts;
        place > 0 && parts[place - 1].shape == Shape::Term && parts[place - 1].depth == parts[place].depth
    }

    pub fn text(&self, unit: usize) -> &str {
        let Unit { part, bytes, .. } = &self.units[unit];
        &self.texts[*part].text[bytes.clone()]
    }

    /// All the text of the part that the unit is in.
    pub fn part_text(&self, unit: usize) -> &str {
        &self.texts[self.units[unit].part].text
    }

    pub fn part(&self, unit: usize) -> &Part {
        &self.written.parts[self.units[unit].part]
    }

    /// Where it begins in the Markdown. A part's first unit begins with the part's fence or header.
    pub fn source_byte(&self, unit: usize) -> usize {
        let Unit { part, bytes, .. } = &self.units[unit];
        self.part(unit).bytes.start
            + if self.is_first_of_its_part(unit) { 0 } else { self.texts[*part].source_of(bytes.start) }
    }

    pub fn is_first_of_its_part(&self, unit: usize) -> bool {
        unit == 0 || self.units[unit - 1].part != self.units[unit].part
    }

    /// All that it stands under, innermost first.
    pub fn labels_above(&self, unit: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(self.units[unit].label, |label| self.units[*label].label)
    }

    /// The first unit that ends after this byte of the Markdown.
    pub fn first_from(&self, byte: usize) -> usize {
        let part = self.written.parts.partition_point(|part| part.bytes.end <= byte);
        let first = self.units.partition_point(|unit| unit.part < part);
        (first..self.units.len()).take_while(|unit| self.source_byte(*unit) <= byte).last().unwrap_or(first)
    }
}

fn heading_level(part: &Part, markdown: &str) -> Option<u8> {
    let is_bold_line = || {
        let inner = markdown.strip_prefix("**").and_then(|rest| rest.strip_suffix("**"));
        inner.is_some_and(|inner| {
            inner.len() <= MAX_LABEL_ITEM_BYTES && !inner.contains("**") && !inner.ends_with(['.', '!', '。', '！'])
        })
    };
    match part.shape {
        Shape::Heading(level) => Some(level),
        Shape::Paragraph if part.depth == 0 && is_bold_line() => Some(BOLD_LINE),
        _ => None,
    }
}

/// Struck-out text would pass for current without its marks, so it is not cut.
fn prose(text: &str, most_chars: usize) -> Vec<Range<usize>> {
    let mut whole: Vec<Range<usize>> = Vec::new();
    let mut is_struck = false;
    for sentence in sentences(text, true, most_chars) {
        let marks = text[sentence.clone()].matches("~~").count();
        match whole.last_mut() {
            Some(last) if is_struck => last.end = sentence.end,
            _ => whole.push(sentence),
        }
        is_struck ^= marks % 2 == 1;
    }
    whole
}

fn pieces(text: &str, part: &Part, next: Option<&Part>, most_chars: usize) -> Vec<(Range<usize>, Form)> {
    let of_form = |ranges: Vec<Range<usize>>, from: usize, form: Form| -> Vec<_> {
        ranges.into_iter().map(|bytes| (from + bytes.start..from + bytes.end, form)).collect()
    };
    let has_others_under_it = next.is_some_and(|next| next.depth > part.depth);
    match part.shape {
        Shape::Heading(_) => vec![(0..text.len(), Form::Heading)],
        Shape::Term => vec![(0..text.len(), Form::Label)],
        Shape::Item if has_others_under_it && text.len() <= MAX_LABEL_ITEM_BYTES => vec![(0..text.len(), Form::Label)],
        Shape::Formula => vec![(0..text.len(), Form::Sentence)],
        Shape::Code => {
            let start = text.find('\n').map_or(0, |at| at + 1);
            let end = text.rfind('\n').unwrap_or(text.len()).max(start);
            of_form(runs_of_code(&text[start..end], most_chars), start, Form::Code)
        }
        Shape::Table => {
            let mut start = header_of(text).len();
            let mut rows = Vec::new();
            for row in text[start..].split_inclusive('\n') {
                if row.len() > MAX_ROW_BYTES {
                    rows.extend(of_form(sentences(row, true, most_chars), start, Form::Sentence));
                } else {
                    rows.push((start..start + row.trim_end().len(), Form::Row));
                }
                start += row.len();
            }
            if rows.is_empty() { vec![(0..text.len(), Form::Sentence)] } else { rows }
        }
        Shape::Verbatim => of_form(sentences(text, false, most_chars), 0, Form::Sentence),
        Shape::Paragraph | Shape::Item => of_form(prose(text, most_chars), 0, Form::Sentence),
    }
}

/// A table's first two lines, with the line break after them.
pub fn header_of(table: &str) -> &str {
    &table[..table.split_inclusive('\n').take(2).map(str::len).sum()]
}

/// It leaves room for a label and the marks of gaps.
pub fn most_chars_of_a_unit(budget: usize) -> usize {
    (budget - budget / 6).max(60)
}
