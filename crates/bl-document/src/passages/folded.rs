//! Text as `find` compares it: without case, spacing, or the shapes of quotation marks and dashes.

use std::ops::RangeInclusive;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use unicode_normalization::char::decompose_compatible;

use super::units::Units;
use crate::block::{Content, Marker};

/// All of a document from some unit on, and where each unit begins in that.
pub struct FoldedText {
    text: String,
    starts: Vec<usize>,
    first_unit: usize,
}

impl FoldedText {
    pub fn of(units: &Units<'_>, first_unit: usize) -> Self {
        let mut text = String::new();
        let mut starts = Vec::new();
        for unit in first_unit..units.units.len() {
            starts.push(text.len());
            // A reader sees these too, but they are no unit's text.
            if units.is_first_of_its_block(unit) {
                match units.block(unit).content {
                    Content::Table(_) if units.units[unit].bytes.start > 0 => add_folded(&mut text, units.header(unit)),
                    Content::Item { marker: Marker::Number(number), .. } => {
                        add_folded(&mut text, &format!("{number}."))
                    }
                    _ => {}
                }
            }
            add_folded(&mut text, units.text(unit));
        }
        Self { text, starts, first_unit }
    }

    /// For each match, the units that hold it.
    pub fn places_of(&self, wanted: &str) -> Vec<RangeInclusive<usize>> {
        let unit_at = |byte: usize| self.first_unit + self.starts.partition_point(|start| *start <= byte) - 1;
        let matches = self.text.match_indices(wanted).filter(|_| !wanted.is_empty());
        matches.map(|(at, _)| unit_at(at)..=unit_at(at + wanted.len() - 1)).collect()
    }
}

/// What a reader would see of a caller's text, if it is Markdown.
pub fn without_markup(markdown: &str) -> String {
    let mut text = String::new();
    let options = Options::ENABLE_STRIKETHROUGH | Options::ENABLE_MATH | Options::ENABLE_TABLES;
    for event in Parser::new_ext(markdown, options) {
        match event {
            Event::Text(part) | Event::Code(part) | Event::InlineMath(part) | Event::DisplayMath(part) => text += &part,
            // Ours has no HTML, so what looks like it is text.
            Event::Html(part) | Event::InlineHtml(part) => text += &part,
            Event::SoftBreak | Event::HardBreak | Event::End(TagEnd::Paragraph | TagEnd::TableCell | TagEnd::Item) => {
                text.push(' ');
            }
            // A number that is dropped with its marker would let any other pass for it.
            Event::Start(Tag::List(Some(number))) => text += &format!("{number}. "),
            _ => {}
        }
    }
    text
}

pub fn fold(text: &str) -> String {
    let mut folded = String::new();
    add_folded(&mut folded, text);
    folded
}

/// In lower case, with plain quotation marks and dashes, and without white space and the lines between cells. Only two
/// numbers stay apart, so that the cells 4 and 12 are not 412.
fn add_folded(folded: &mut String, text: &str) {
    let mut follows_a_space = true;
    let mut in_exponent = false;
    for c in text.chars() {
        let is_raised = matches!(c, '⁰' | '¹' | '²' | '³' | '⁴'..='⁹');
        if is_raised && !in_exponent && folded.ends_with(char::is_numeric) {
            folded.push('^');
        }
        in_exponent = is_raised;
        if c.is_whitespace() || c == '|' {
            follows_a_space = true;
            continue;
        }
        if follows_a_space && c.is_ascii_digit() && folded.ends_with(|last: char| last.is_ascii_digit()) {
            folded.push(' ');
        }
        follows_a_space = false;
        match c {
            '‘' | '’' => folded.push('\''),
            '“' | '”' => folded.push('"'),
            '‐' | '‑' | '–' | '—' | '−' => folded.push('-'),
            'ς' => folded.push('σ'),
            // `mc^2` is also found as "mc2", but `10^6` never as "106".
            '^' if folded.ends_with(char::is_alphabetic) => {}
            _ if c.is_ascii() => folded.push(c.to_ascii_lowercase()),
            _ => decompose_compatible(c, |part| folded.extend(part.to_lowercase())),
        }
    }
}
