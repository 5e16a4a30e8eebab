//! Joins a paragraph that goes on in the next column or on the next page, and code that blank lines have parted.

use super::body::Body;
use super::layout::LaidOut;
use super::lines::{TextLine, is_marker};
use super::paragraphs::Paragraph;
use super::signs::{ends_sentence, is_wide, starts_caption, starts_chinese_item};

/// So many notes, captions and running headers may stand between the two parts.
const MAX_BETWEEN: usize = 12;
/// A sentence that goes on for more lines of a new page stays there.
const MAX_LINES_MOVED: usize = 5;
/// In sizes: two blank lines.
const LONGEST_STEP_IN_CODE: f32 = 3.9;

/// Each unit has the number of its page.
pub fn join<'a>(units: Vec<(u32, LaidOut<'a>)>, body: &Body) -> Vec<(u32, LaidOut<'a>)> {
    let mut joined: Vec<(u32, LaidOut<'a>)> = Vec::new();
    for (page, unit) in units {
        let LaidOut::Paragraph(mut paragraph) = unit else {
            joined.push((page, unit));
            continue;
        };
        let mut earlier = joined.iter_mut().rev().take(MAX_BETWEEN).enumerate();
        match earlier.find(|(_, (_, unit))| !may_stand_between(unit, &paragraph)) {
            Some((0, (start_page, LaidOut::Paragraph(start))))
                if *start_page == page && is_same_code(start, &paragraph) =>
            {
                start.lines.append(&mut paragraph.lines);
            }
            Some((_, (start_page, LaidOut::Paragraph(start))))
                if goes_on(start, &paragraph, *start_page == page, body) =>
            {
                if *start_page == page {
                    start.lines.append(&mut paragraph.lines);
                    start.is_cut_off = paragraph.is_cut_off;
                } else if *start_page + 1 == page {
                    // Only the sentence moves, so that the rest is cited by its own page.
                    start
                        .lines
                        .extend(take_rest_of_sentence(&mut paragraph.lines, start.last().last().text.ends_with('-')));
                    start.is_cut_off = false;
                }
            }
            _ => {}
        }
        if !paragraph.lines.is_empty() {
            joined.push((page, LaidOut::Paragraph(paragraph)));
        }
    }
    joined
}

fn may_stand_between(unit: &LaidOut<'_>, rest: &Paragraph<'_>) -> bool {
    match unit {
        LaidOut::Running(_) | LaidOut::Table(_) => true,
        LaidOut::Added(block) => block.heading_level().is_none(),
        LaidOut::Bookmarked(..) => false,
        LaidOut::Paragraph(other) => {
            let is_smaller = other.first().size < rest.first().size && !other.first().has_size_of(rest.first());
            other.is_aside
                || !other.is_code && (is_smaller || starts_caption(&other.first().text()) && !other.is_cut_off)
        }
    }
}

fn is_same_code(start: &Paragraph<'_>, rest: &Paragraph<'_>) -> bool {
    start.is_code && rest.is_code && (0.0..LONGEST_STEP_IN_CODE).contains(&rest.first().step_from(start.last()))
}

fn goes_on(start: &Paragraph<'_>, rest: &Paragraph<'_>, is_same_page: bool, body: &Body) -> bool {
    const LONGEST_STEP: f32 = 2.7;
    let (last, first) = (start.last(), rest.first());
    let is_open = start.is_cut_off && !ends_sentence(&last.last().text);
    if !is_open
        || rest.is_code
        || rest.is_aside
        || !last.has_size_of(first)
        || is_marker(first.first())
        || first.has_tab()
    {
        return false;
    }
    let step = first.step_from(last);
    let is_elsewhere = !is_same_page || step < 0.0 && first.left > last.right;
    // Below it, only the next line of a widely spaced paragraph goes on with it.
    let is_next_line =
        (0.0..LONGEST_STEP).contains(&step) && first.left < last.left + first.size && last.width_in_sizes() > 20.0;
    if !is_elsewhere && !is_next_line || body.are_bold(&last.words) != body.are_bold(&first.words) {
        return false;
    }
    let letter = first.first().first_letter();
    let is_in_long_prose = start.lines.len() > 1 && first.is_prose() && is_elsewhere && !starts_caption(&first.text());
    let is_chinese_sentence = is_wide(letter) && last.words.iter().any(|word| word.text.contains(['，', '。', '、']));
    letter.is_lowercase() || (is_in_long_prose || is_chinese_sentence) && !starts_chinese_item(&first.first().text)
}

fn take_rest_of_sentence<'a>(lines: &mut Vec<TextLine<'a>>, is_word_broken: bool) -> Vec<TextLine<'a>> {
    let end_in = |line: &TextLine<'_>| {
        let is_end = |at: &usize| {
            let starts_afresh = line.words.get(at + 1).is_none_or(|next| {
                !next.first_letter().is_lowercase() && (!next.is_attached || is_wide(line.words[*at].last_letter()))
            });
            ends_sentence(&line.words[*at].text) && starts_afresh
        };
        (0..line.words.len()).find(is_end)
    };
    let end = lines.iter().take(MAX_LINES_MOVED).enumerate().find_map(|(at, line)| Some((at, end_in(line)?)));
    let Some((line, word)) = end.or(is_word_broken.then_some((0, 0))) else { return Vec::new() };
    let mut taken: Vec<_> = lines.drain(..=line).collect();
    let Some(mut words) = taken.pop().map(|line| line.words) else { return taken };
    lines.splice(..0, TextLine::new(words.split_off(word + 1)));
    taken.extend(TextLine::new(words));
    taken
}
