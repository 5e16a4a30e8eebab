//! Lines to the text of one block.

use bl_document::{Inline, Style, lowered, raised, without_dot_leaders};

use super::hyphens::{HYPHENS, Joint, Vocabulary};
use super::right_to_left;
use crate::pdf::lines::TextLine;
use crate::pdf::signs::{is_right_to_left, is_wide};
use crate::pdf::words::{ScriptLevel, Word, plain_text};

pub fn of(lines: &[TextLine<'_>], vocabulary: &Vocabulary) -> Inline {
    let mut text = Inline::default();
    for (at, line) in lines.iter().enumerate() {
        let next = lines.get(at + 1);
        let joint = next.map_or(Joint::Nothing, |next| joint(line, next, vocabulary));
        let mut written = written(line, joint == Joint::WithoutHyphen);
        if written.text().contains(is_right_to_left) {
            written = right_to_left::in_reading_order(&written, line.runs_leftwards());
        }
        if line.has_leader() {
            written.change_text(|text| without_dot_leaders(text.to_owned()));
        }
        text.append(&written);
        if let Some(next) = next.filter(|_| joint == Joint::Space) {
            text.push(" ", &style_between(line.last(), next.first()));
        }
    }
    text
}

fn written(line: &TextLine<'_>, drops_hyphen: bool) -> Inline {
    let mut text = Inline::default();
    let mut before: Option<&Word> = None;
    for part in line.words.chunk_by(|a, b| a.script != ScriptLevel::OnTheLine && a.script == b.script) {
        let word = part[0];
        if let Some(before) = before {
            // A digit just after an exponent would read as part of it, and so would a note's text after its mark.
            let would_run_in = before.script != ScriptLevel::OnTheLine
                && word.script == ScriptLevel::OnTheLine
                && (word.first_letter().is_numeric() || before.order == line.first().order && word.text.len() > 2);
            if word.has_space_after(before) || would_run_in {
                text.push(" ", &style_between(before, word));
            }
        }
        let style = style_of(word);
        match word.script {
            ScriptLevel::Raised => text.push(&raised(&plain_text(part)), &style),
            ScriptLevel::Lowered => text.push(&lowered(&plain_text(part)), &style),
            ScriptLevel::OnTheLine if drops_hyphen && word.order == line.last().order => {
                text.push(word.text.trim_end_matches(HYPHENS), &style)
            }
            ScriptLevel::OnTheLine => text.push(&word.text, &style),
        }
        before = part.last().copied();
    }
    text
}

fn style_of(word: &Word) -> Style {
    Style { link: word.link.as_ref().map(|target| target.as_str().to_owned()), struck: word.is_struck, ..Style::PLAIN }
}

fn style_between(before: &Word, after: &Word) -> Style {
    if before.link == after.link && before.is_struck == after.is_struck { style_of(before) } else { Style::PLAIN }
}

fn joint(line: &TextLine<'_>, next: &TextLine<'_>, vocabulary: &Vocabulary) -> Joint {
    let (last, first) = (line.last(), next.first());
    let (end, start) = (last.last_letter(), first.first_letter());
    if is_wide(end) || is_wide(start) {
        return Joint::Nothing;
    }
    // The last word, with the parts of it that are in other styles.
    let parts = line.words.iter().rev().take_while(|word| word.is_attached && !is_wide(word.first_letter())).count();
    let ending = plain_text(&line.words[line.words.len().saturating_sub(parts + 1)..]);
    let is_address =
        ending.contains("://") || ending.contains("www.") || ending.ends_with("http:") || ending.ends_with("https:");
    let is_one_link = last.link.is_some() && last.link == first.link;
    if is_one_link && (is_address || ending.contains('/'))
        || is_address && "/-_=?&#:".contains(end) && first.text.contains(['/', '.', '-', '_'])
    {
        return Joint::Nothing;
    }
    match ending.strip_suffix(HYPHENS) {
        Some(broken) if broken.ends_with(char::is_alphanumeric) && !line.runs_leftwards() => {
            vocabulary.joint(broken, &first.text)
        }
        _ if ending.len() > end.len_utf8()
            && matches!(end, '–' | '—' | '/')
            && start.is_alphanumeric()
            && !is_address =>
        {
            Joint::Nothing
        }
        _ => Joint::Space,
    }
}
