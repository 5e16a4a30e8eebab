//! What can be checked of one sentence: its quotations and its figures.

use std::ops::Range;

use bl_text::terms::is_unspaced;

use super::paragraph::{DraftSpan, LinkForm, ParagraphForm};
use super::quotations::Quotations;
use crate::claim::{Claim, ClaimedLiteral};
use crate::figures::{ClaimedFigure, LEFT_OUT, claimed_figures};

/// A shorter quotation in a list of sources is a title.
const LEAST_QUOTED_WORDS: usize = 6;
const CHARACTERS_A_WORD: usize = 4;

/// A claim that has no links yet. `citing` has the bytes of the marks that lead to a source.
pub fn claim_of(
    sentence: &DraftSpan<'_>,
    quotations: &Quotations,
    citing: &[Range<usize>],
    is_an_entry: bool,
) -> Claim {
    let own = quotations_of(sentence, quotations);
    let mut literals = Vec::new();
    for inside in own {
        let quotation = without(&DraftSpan { paragraph: sentence.paragraph, bytes: inside.clone() }, citing);
        if quotation.contains(char::is_alphanumeric) && !(is_an_entry && is_a_title(&quotation)) {
            literals.push(ClaimedLiteral::Quotation(quotation));
        }
    }
    if !is_an_entry {
        literals.extend(figures_of(sentence, own).into_iter().map(ClaimedLiteral::Figure));
    }
    let unworded = sentence.links().iter().filter(|link| link.form != LinkForm::Worded);
    let next_lone_mark = quotations.lone_marks.partition_point(|mark| *mark < sentence.bytes.start);
    Claim {
        text: sentence.text().trim_matches(|c: char| c.is_whitespace() || c == '|').to_owned(),
        words: without(sentence, &Vec::from_iter(unworded.map(|link| link.bytes.clone()))),
        literals,
        has_lone_quotation_mark: quotations
            .lone_marks
            .get(next_lone_mark)
            .is_some_and(|at| sentence.bytes.contains(at)),
        ..Claim::default()
    }
}

fn quotations_of<'a>(sentence: &DraftSpan<'_>, quotations: &'a Quotations) -> &'a [Range<usize>] {
    let before = |byte| quotations.inside.partition_point(|inside| inside.start < byte);
    &quotations.inside[before(sentence.bytes.start)..before(sentence.bytes.end)]
}

/// `left_out` is in order.
fn without(span: &DraftSpan<'_>, left_out: &[Range<usize>]) -> String {
    let mut text = span.text().to_owned();
    let first = left_out.partition_point(|bytes| bytes.end <= span.bytes.start);
    for bytes in left_out[first..].iter().take_while(|bytes| bytes.start < span.bytes.end) {
        span.hide(&mut text, bytes, LEFT_OUT);
    }
    text.replace(LEFT_OUT, "").replace('\n', " ").trim().to_owned()
}

fn is_a_title(quotation: &str) -> bool {
    let words = quotation.split_whitespace().count();
    let capitals = quotation.split_whitespace().filter(|word| word.starts_with(char::is_uppercase)).count();
    let unspaced_words = quotation.matches(is_unspaced).count() / CHARACTERS_A_WORD;
    words + unspaced_words < LEAST_QUOTED_WORDS || 2 * capitals > words
}

/// Those outside its quotations and its links.
fn figures_of(sentence: &DraftSpan<'_>, quotations: &[Range<usize>]) -> Vec<ClaimedFigure> {
    let mut text = sentence.text().to_owned();
    for bytes in quotations.iter().chain(sentence.links().iter().map(|link| &link.bytes)) {
        sentence.hide(&mut text, bytes, LEFT_OUT);
    }
    let mut in_examples = Vec::new();
    for code in sentence.code() {
        let own = code.start - sentence.bytes.start..code.end.min(sentence.bytes.end) - sentence.bytes.start;
        // `128MB` is a value, but the number in `head -n 20` may be the writer's own.
        if !text[own.clone()].starts_with(|c: char| c.is_ascii_digit()) {
            in_examples.extend(claimed_figures(&text[own]));
            sentence.hide(&mut text, code, LEFT_OUT);
        }
    }
    let mut figures = claimed_figures(after_own_number(&text, &sentence.paragraph.form));
    figures.extend(in_examples.into_iter().map(|figure| ClaimedFigure { may_be_the_writers: true, ..figure }));
    figures
}

/// Without a number that only counts the draft's own points or rows.
fn after_own_number<'a>(text: &'a str, form: &ParagraphForm) -> &'a str {
    let numbered = text.trim_start().trim_start_matches(['(', '（', '#']);
    let rest = numbered.trim_start_matches(|c: char| c.is_ascii_digit());
    let Ok(number) = numbered[..numbered.len() - rest.len()].parse::<u8>() else { return text };
    let counts_points = rest.starts_with([')', '）', '、']) || rest.starts_with(". ");
    let counts_rows = *form == ParagraphForm::Row { number: number.into() } && rest.starts_with(" |");
    if counts_points || counts_rows { rest } else { text }
}
