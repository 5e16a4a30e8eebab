//! Lines to paragraphs. Steps and distances are in sizes.

use super::body::Body;
use super::code;
use super::geometry::{Bounds, quantile};
use super::lines::{TextLine, is_marker};
use super::signs::{ends_sentence, is_bullet, is_wide, starts_caption, starts_chinese_item};
use super::words::ScriptLevel;

/// Lines that are closer overlap, as the parts of a formula do.
const OVERLAPPING: f32 = 0.8;
const LEAST_INDENT: f32 = 0.7;
/// Lines that are all narrower are a label or an address, and have no margin to fill.
const NARROW: f32 = 12.0;

#[derive(Clone, Debug)]
pub struct Paragraph<'a> {
    /// Never empty.
    pub lines: Vec<TextLine<'a>>,
    pub is_code: bool,
    /// It runs another way than the page's text, like a stamp or a chart's label.
    pub is_aside: bool,
    /// Its last line is full, so it may go on elsewhere.
    pub is_cut_off: bool,
}

impl<'a> Paragraph<'a> {
    pub fn first(&self) -> &TextLine<'a> {
        &self.lines[0]
    }

    pub fn last(&self) -> &TextLine<'a> {
        &self.lines[self.lines.len() - 1]
    }
}

/// Whether `line`, which is drawn next, belongs to the same stack of lines as `above`.
pub fn is_stacked(above: &TextLine<'_>, line: &TextLine<'_>, body: &Body) -> bool {
    const LONGEST_STEP: f32 = 1.65;
    let step = line.step_from(above);
    let is_under = line.left < above.right + above.size && above.left < line.right + line.size;
    // A fraction or a sum's limits break a formula's line into pieces.
    let is_next_piece = step.abs() < LONGEST_STEP
        && (line.left - above.right).abs() < 1.2 * line.size
        && above.width_in_sizes().min(line.width_in_sizes()) < NARROW;
    is_next_piece || is_under && (0.0..LONGEST_STEP.max(1.15 * body.leading)).contains(&step)
}

/// What the lines of one stack have in common.
struct Stack<'b> {
    area: Bounds,
    usual_step: f32,
    /// They are short and each starts afresh, as in an address, so there is no margin that they fill.
    are_separate: bool,
    body: &'b Body,
}

pub fn of<'a>(lines: Vec<TextLine<'a>>, is_aside: bool, body: &Body) -> Vec<Paragraph<'a>> {
    if code::is_typewritten_code(&lines, body) {
        return vec![Paragraph { lines, is_code: true, is_aside, is_cut_off: false }];
    }
    let steps = lines.windows(2).map(|pair| pair[1].step_from(&pair[0])).filter(|step| *step > OVERLAPPING);
    let mut area = lines.iter().map(TextLine::area).reduce(Bounds::with).unwrap_or_default();
    // One line may stick out, or be a title across two columns.
    area.right = quantile(lines.iter().map(|line| line.right), 0.85).unwrap_or_default();
    let is_below = |width: f32| area.width() < width * lines[0].size;
    let starts_afresh = |line: &TextLine<'_>| {
        line.first().first_letter().is_uppercase() && line.words.iter().any(|word| word.first_letter().is_lowercase())
    };
    let are_separate = is_below(NARROW) || is_below(2.0 * NARROW) && lines.len() > 2 && lines.iter().all(starts_afresh);
    let stack = Stack { area, are_separate, usual_step: quantile(steps, 0.3).unwrap_or(body.leading), body };

    let mut paragraphs: Vec<Paragraph<'a>> = Vec::new();
    for line in lines {
        let is_code = code::is_code(&line, paragraphs.last().is_some_and(|above| above.is_code), body);
        let is_cut_off = !is_code && line.is_prose() && stack.room_after(&line) < 4.0 && !line.has_leader();
        match paragraphs.last_mut() {
            Some(above) if stack.goes_on(above, &line, is_code) => {
                // A sentence may start with a whole line of code.
                above.is_code &= is_code;
                above.is_cut_off = is_cut_off;
                above.lines.push(line);
            }
            _ => paragraphs.push(Paragraph { lines: vec![line], is_code, is_aside, is_cut_off }),
        }
    }
    paragraphs
}

impl Stack<'_> {
    fn room_after(&self, line: &TextLine<'_>) -> f32 {
        let room = if line.runs_leftwards() { line.left - self.area.left } else { self.area.right - line.right };
        room / line.size
    }

    /// The first word of `next` would have fitted on `line`.
    fn ends_early(&self, line: &TextLine<'_>, next: &TextLine<'_>) -> bool {
        const RAGGEDNESS: f32 = 1.5;
        let word = if next.runs_leftwards() { next.last() } else { next.first() };
        let whole_word =
            next.words.iter().skip(1).take_while(|part| part.is_attached && !is_wide(part.first_letter())).last();
        let width = if is_wide(word.first_letter()) {
            1.0
        } else {
            (whole_word.map_or(word.right, |end| end.right.max(word.right)) - word.left) / next.size
        };
        self.room_after(line) > width + RAGGEDNESS
    }

    fn goes_on(&self, paragraph: &Paragraph<'_>, line: &TextLine<'_>, is_code: bool) -> bool {
        let above = paragraph.last();
        let step = line.step_from(above);
        let is_set_apart = step > 1.15 * self.usual_step + 0.05;
        let is_open = !ends_sentence(&above.last().text);
        let is_full = !self.ends_early(above, line);
        if paragraph.is_code || is_code {
            let is_same_prose = is_full
                && is_open
                && !is_set_apart
                && above.width_in_sizes() > NARROW
                && line.left < above.left + LEAST_INDENT * line.size;
            let starts_sentence = paragraph.lines.len() == 1
                && line.first().first_letter().is_lowercase()
                && self.room_after(above) < 1.0;
            return paragraph.is_code && is_code
                || is_same_prose && (is_code && above.is_prose() || starts_sentence && line.is_prose());
        }
        if is_bullet(&line.first().text) || above.has_leader() {
            return false;
        }
        if step < OVERLAPPING
            || self.is_piece_of_formula(above) && step < 1.65
            || self.is_piece_of_formula(line) && is_open && line.size < above.size
        {
            return true;
        }
        if above.has_tab() && line.has_tab() || starts_item(paragraph, line, is_full && is_open) {
            return false;
        }
        let is_mid_sentence = is_open && line.first().first_letter().is_lowercase();
        let is_bold = self.body.are_bold(&above.words);
        if !line.has_size_of(above) || is_bold != self.body.are_bold(&line.words) {
            let is_alike = line.size.min(above.size) > 0.8 * line.size.max(above.size);
            return is_alike
                && is_open
                && !is_set_apart
                && above.is_prose()
                && self.room_after(above) < 2.0
                && (is_mid_sentence || paragraph.lines.len() > 1);
        }
        if self.body.is_below(line.size)
            && paragraph.lines.len() < 3
            && is_open
            && !is_marker(paragraph.first().first())
        {
            // A title is broken where it reads best.
            return true;
        }
        let broken = above.last().text.strip_suffix('-');
        if broken.is_some_and(|start| start.ends_with(char::is_alphanumeric)) && above.is_prose() && !is_set_apart {
            return true;
        }
        if is_mid_sentence {
            return is_full || !is_set_apart && self.room_after(above) * above.size < 0.35 * self.area.width();
        }
        let is_separate = self.are_separate && !is_wide(line.first().first_letter()) && !is_bold;
        is_full && !is_set_apart && !is_separate && !changes_indent(paragraph, line, is_open)
    }

    /// It is short, and stands far from the margin.
    fn is_piece_of_formula(&self, line: &TextLine<'_>) -> bool {
        const LONGEST: f32 = 3.0;
        line.width_in_sizes() < LONGEST
            && line.left - self.area.left > LONGEST * line.size
            && line.words.iter().all(|word| word.text.chars().count() <= 3)
    }
}

/// A number or a dash may also chance to start a line in the middle of a sentence.
fn starts_item(paragraph: &Paragraph<'_>, line: &TextLine<'_>, sentence_runs_on: bool) -> bool {
    let (first, word) = (paragraph.first(), line.first());
    let is_note = word.script == ScriptLevel::Raised && first.first().script == ScriptLevel::Raised;
    if is_note
        || starts_chinese_item(&word.text) && !sentence_runs_on
        || !sentence_runs_on && starts_caption(&line.text()) && line.left != first.left
    {
        return true;
    }
    let is_next_of_a_list = is_marker(first.first()) && line.left < first.left + LEAST_INDENT * line.size;
    let has_tab = line.words.get(1).is_some_and(|next| next.gap_after(word) > LEAST_INDENT);
    is_marker(word) && line.words.len() > 1 && (!sentence_runs_on || is_next_of_a_list || has_tab)
}

/// A paragraph's first line may be indented, or hang out. Its other lines are aligned.
fn changes_indent(paragraph: &Paragraph<'_>, line: &TextLine<'_>, is_open: bool) -> bool {
    let above = paragraph.last();
    let indent = if line.runs_leftwards() { above.right - line.right } else { line.left - above.left } / line.size;
    let is_centred = (line.area().middle().0 - above.area().middle().0).abs() < line.size / 4.0;
    if indent.abs() < LEAST_INDENT || is_centred && is_open {
        return false;
    }
    paragraph.lines.len() > 1 && (!is_open || indent < 0.0)
        || indent > 0.0 && !is_open && !is_marker(above.first()) && !above.has_tab()
}
