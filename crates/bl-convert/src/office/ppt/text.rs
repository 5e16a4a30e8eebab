//! The text of one shape, and its paragraphs.

use std::ops::Range;

use bl_document::{Inline, Style};

use super::deck::Deck;
use super::formats::{Formats, Numbering, numberings};
use crate::office::binary::ReadAt;
use crate::office::binary::art::Record;
use crate::office::builder::{Line, Role, RunLook};
use crate::office::symbols::SymbolFont;

const TEXT_HEAD: u16 = 0x0f9f;
const WIDE_TEXT: u16 = 0x0fa0;
const NARROW_TEXT: u16 = 0x0fa8;
const FORMATS: u16 = 0x0fa1;
const ACTION: u16 = 0x0ff2;
const ACTION_TARGET: u16 = 0x0ff3;
const ACTION_RANGE: u16 = 0x0fdf;
/// Each marks a `*` that stands for the slide's number, the date, the header or the footer.
const FIELDS: [u16; 6] = [0x0fd8, 0x0ff7, 0x0ff8, 0x0ff9, 0x0ffa, 0x1015];

const TITLES: [u16; 2] = [0, 6];
const BODY: u16 = 1;
const PARTS_OF_BODY: [u16; 2] = [7, 8];
const END_OF_PARAGRAPH: u16 = b'\r' as u16;
const LEVELS: usize = 10;

#[derive(Default)]
pub struct ShapeText {
    kind: u16,
    units: Vec<u16>,
    formats: Formats,
    /// In order, with the ids of their targets.
    links: Vec<(Range<usize>, u32)>,
    numberings: Vec<Option<Numbering>>,
}

/// The texts that these records make.
pub fn texts<'a>(records: impl IntoIterator<Item = Record<'a>>) -> Vec<ShapeText> {
    let mut all = Vec::new();
    let mut target = None;
    for record in records {
        let body = record.body;
        if record.kind == TEXT_HEAD {
            all.push(ShapeText { kind: body.u16_at(0).unwrap_or(BODY), ..ShapeText::default() });
        }
        let Some(text) = all.last_mut() else { continue };
        match record.kind {
            WIDE_TEXT => text.units = body.chunks(2).filter_map(|unit| unit.u16_at(0)).collect(),
            NARROW_TEXT => text.units = body.iter().map(|byte| u16::from(*byte)).collect(),
            FORMATS => text.formats = Formats::read(body, text.units.len()),
            ACTION => target = record.child(ACTION_TARGET).and_then(|action| action.body.u32_at(4)),
            ACTION_RANGE => {
                let range = body.size_at(0).zip(body.size_at(4)).map(|(start, end)| start..end);
                text.links.extend(range.zip(target.take()));
            }
            kind if FIELDS.contains(&kind) => {
                if let Some(unit) = body.size_at(0).and_then(|at| text.units.get_mut(at)) {
                    *unit = b' '.into();
                }
            }
            _ => {}
        }
    }
    all.iter_mut().for_each(|text| text.links.sort_by_key(|(range, _)| range.end));
    all
}

impl ShapeText {
    pub fn is_title(&self) -> bool {
        TITLES.contains(&self.kind)
    }

    pub fn set_numberings(&mut self, bytes: &[u8]) {
        self.numberings = numberings(bytes);
    }

    /// `master` is the id of its slide's master.
    pub fn paragraphs(&self, deck: &Deck<'_>, master: u32) -> Vec<(Role, Inline)> {
        if self.is_title() {
            return vec![(Role::Body, self.line(0..self.units.len(), deck))];
        }
        let kind = if PARTS_OF_BODY.contains(&self.kind) { BODY } else { self.kind };
        let bullets = deck.bullets.get(&(master, kind)).map_or(&[][..], Vec::as_slice);
        let mut all = Vec::new();
        let mut counts = [0; LEVELS];
        let mut start = 0;
        for units in self.units.split(|unit| *unit == END_OF_PARAGRAPH) {
            let (_, format) = stretch_at(&self.formats.paragraphs, start);
            let (_, first_run) = stretch_at(&self.formats.runs, start);
            let text = self.line(start..start + units.len(), deck);
            start += units.len() + 1;
            if text.text().trim().is_empty() {
                continue;
            }
            let depth = format.level.min(LEVELS - 1);
            let has_bullet = format.has_bullet.or(bullets.get(depth).or(bullets.last()).copied()) == Some(true);
            let numbering = self.numberings.get(first_run.numbering).copied().flatten().filter(|_| has_bullet);
            counts[depth + 1..].fill(0);
            counts[depth] = if numbering.is_some() { counts[depth] + 1 } else { 0 };
            let label = numbering.map(|list| list.numerals.write(list.start + counts[depth] - 1) + ".");
            all.push((
                if has_bullet { Role::Item { depth, label: label.unwrap_or_default() } } else { Role::Body },
                text,
            ));
        }
        all
    }

    fn line(&self, Range { mut start, end }: Range<usize>, deck: &Deck<'_>) -> Inline {
        let mut line = Line::default();
        while start < end {
            let (run_end, format) = stretch_at(&self.formats.runs, start);
            let (link_end, link) = match self.links.get(self.links.partition_point(|(range, _)| range.end <= start)) {
                Some((range, target)) if range.start <= start => (range.end, deck.links.get(target).cloned()),
                Some((range, _)) => (range.start, None),
                None => (end, None),
            };
            let stop = end.min(run_end).min(link_end);
            let font = |index: Option<u16>| *deck.fonts.get(usize::from(index?))?;
            let drawn = |c: char| match (c, font(format.font)) {
                ('\r' | '\u{b}', _) if self.is_title() => ' ',
                ('\u{b}', _) => '\n',
                (_, Some(font)) => font.draws(c),
                ('\u{f020}'..='\u{f0ff}', _) => font(format.font_of_signs).unwrap_or(SymbolFont::Symbol).draws(c),
                _ => c,
            };
            let text: String = String::from_utf16_lossy(&self.units[start..stop]).chars().map(drawn).collect();
            let style = Style { link, strong: format.is_bold, emphasis: format.is_italic, ..Style::PLAIN };
            line.push(&text, &RunLook { style, shift: format.shift, ..RunLook::default() });
            start = stop;
        }
        line.take()
    }
}

/// The format at this index, and where it ends.
fn stretch_at<T: Copy + Default>(stretches: &[(usize, T)], index: usize) -> (usize, T) {
    stretches.get(stretches.partition_point(|(end, _)| *end <= index)).copied().unwrap_or((usize::MAX, T::default()))
}
