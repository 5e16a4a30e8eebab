//! Headings that are known by their look, and the levels of all.

use super::body::Body;
use super::layout::LaidOut;
use super::paragraphs::Paragraph;
use super::signs::{is_bullet, is_label, starts_caption};

const MAX_LINES: usize = 3;
const MAX_WORDS: usize = 25;
/// A longer line that is only bold is an emphatic sentence.
const MAX_BOLD_WORDS: usize = 14;
const DEEPEST_LEVEL: u8 = 6;

/// It is short, and larger or bolder than the body.
pub fn stands_out(paragraph: &Paragraph<'_>, body: &Body) -> bool {
    let first = paragraph.first();
    if paragraph.is_code || paragraph.is_aside || paragraph.lines.len() > MAX_LINES || is_bullet(&first.first().text) {
        return false;
    }
    let words: usize = paragraph.lines.iter().map(|line| line.length_in_words()).sum();
    let end = paragraph.last().last().last_letter();
    let has_look = if body.is_below(first.size) {
        words <= MAX_WORDS && (words <= MAX_BOLD_WORDS / 2 || !".。:：".contains(end))
    } else {
        let is_bold = paragraph.lines.iter().all(|line| body.are_bold(&line.words));
        is_bold
            && first.size > 0.93 * body.size
            && words <= MAX_BOLD_WORDS
            && !".。:：".contains(end)
            && !first.first().first_letter().is_lowercase()
    };
    if !has_look || ",;，；".contains(end) {
        return false;
    }
    let text = first.text();
    let is_in_contents = paragraph.last().has_leader() || paragraph.last().has_tab() && end.is_ascii_digit();
    let letters = text.chars().filter(|c| c.is_alphabetic()).count();
    letters >= 2
        && 3 * letters >= text.chars().count()
        && !text.contains('=')
        && !is_in_contents
        && !starts_caption(&text)
}

/// `after` is what follows it. A label in a figure stands out too, but heads no text.
pub fn is_heading(paragraph: &Paragraph<'_>, after: &[(u32, LaidOut<'_>)], body: &Body) -> bool {
    const LOOKED_AT: usize = 6;
    let is_text = |unit: &LaidOut<'_>| match unit {
        LaidOut::Paragraph(next) => {
            next.is_code || next.first().length_in_words() > 1 && next.first().text().contains(char::is_alphabetic)
        }
        LaidOut::Table(_) | LaidOut::Bookmarked(..) => true,
        LaidOut::Running(_) | LaidOut::Added(_) => false,
    };
    let is_heading_too = |unit: &&LaidOut<'_>| matches!(unit, LaidOut::Paragraph(next) if stands_out(next, body));
    let mut next =
        after.iter().map(|(_, unit)| unit).take(LOOKED_AT).filter(|unit| !matches!(unit, LaidOut::Running(_)));
    let is_plainly_one = paragraph.first().size > 1.5 * body.size || depth_of_number(paragraph) > 0;
    stands_out(paragraph, body) && (is_plainly_one || next.find(|unit| !is_heading_too(unit)).is_some_and(is_text))
}

/// 2 for "3.1 Tides", and 0 for a heading with no number.
fn depth_of_number(paragraph: &Paragraph<'_>) -> usize {
    let number = &paragraph.first().first().text;
    let is_number = is_label(number) || number.len() <= 2 && number.parse::<u8>().is_ok();
    if is_number { number.split('.').filter(|part| !part.is_empty()).count() } else { 0 }
}

/// The headings that the text so far stands under, the outermost first.
#[derive(Default)]
pub struct OpenHeadings {
    open: Vec<OpenHeading>,
}

struct OpenHeading {
    level: u8,
    size: f32,
    depth_of_number: usize,
    is_bookmarked: bool,
}

impl OpenHeadings {
    /// Gives the level of the next heading. A bookmark states it.
    pub fn enter(&mut self, heading: &Paragraph<'_>, stated: Option<u8>) -> u8 {
        const SAME_SIZE: f32 = 0.04;
        let (size, depth) = (heading.first().size, depth_of_number(heading));
        let is_under = |open: &OpenHeading| match stated {
            Some(level) => open.is_bookmarked && open.level < level,
            None if (open.size - size).abs() > SAME_SIZE * size => open.size > size,
            None if depth == 0 => open.is_bookmarked || open.depth_of_number > 0,
            None => open.depth_of_number > 0 && depth > open.depth_of_number,
        };
        while self.open.last().is_some_and(|open| !is_under(open)) {
            self.open.pop();
        }
        let level = stated.unwrap_or_else(|| self.open.last().map_or(1, |open| DEEPEST_LEVEL.min(open.level + 1)));
        self.open.push(OpenHeading { level, size, depth_of_number: depth, is_bookmarked: stated.is_some() });
        level
    }
}
