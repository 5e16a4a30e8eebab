//! Whether a page bears out a quotation, with the changes that writers make to one.

use bl_text::terms::is_unspaced;

use super::folded::{FoldedText, fold};
use super::searched::SearchedText;
use super::sought::{GAP, pieces, without_markup};
use super::tokens::Strictness;

/// A gap or an insertion that has one of these may turn the sense round.
#[rustfmt::skip]
const NEGATIONS: [&str; 21] = [
    "not", "no", "never", "cannot", "neither", "nor", "none", "without", "hardly", "rarely", "non", "un", "dis",
    "不", "没", "未", "无", "非", "勿", "禁", "無",
];
/// A negation further inside a gap belongs to a clause that was left out whole.
const GAP_EDGE_TOKENS: usize = 2;

/// From the least to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Presence {
    Absent,
    /// The page has something that may be meant.
    Doubtful,
    Present,
}

/// `quotation` is without its quotation marks. It is doubtful if only its punctuation or its paragraphs differ from the
/// page's, or if what it leaves out or puts in may change the sense.
pub fn presence_of(quotation: &str, text: &SearchedText<'_>) -> Presence {
    // American style puts the sentence's own punctuation inside the marks.
    let quotation = quotation.trim().trim_end_matches(['!', '?', '！', '？', '—']);
    let mut readings = vec![quotation.to_owned(), without_markup(quotation), quotation.replace(['[', ']'], "")];
    let edited = Edited::of(quotation);
    if !edited.may_change_the_sense {
        readings.push(edited.with_gaps);
    }
    let mut readings: Vec<_> = readings.iter().map(|reading| pieces(reading, Strictness::WithNotes)).collect();
    readings.dedup();
    for pieces in &readings {
        if text.exact_forms().any(|form| bears_out(form, pieces)) {
            return Presence::Present;
        }
        if let [whole] = &pieces[..]
            && [" . ", " ! ", " ? ", " : ", " ; "].iter().any(|end| whole.contains(end))
            && bears_out(text.across_paragraphs(), pieces)
        {
            return Presence::Present;
        }
    }
    let has_the_words = |reading: &str| {
        let pieces = pieces(reading, Strictness::WordsOnly);
        pieces.is_empty() || text.words_only().matches(&pieces).next().is_some()
    };
    // The marks of a formula are not in the page's text.
    let is_doubtful = has_the_words(&quotation.replace('$', " ")) && quotation.matches('$').count() > 1
        || has_the_words(quotation)
        || edited.without_changed_words != quotation && has_the_words(&edited.without_changed_words);
    if is_doubtful { Presence::Doubtful } else { Presence::Absent }
}

fn bears_out(text: &FoldedText, pieces: &[String]) -> bool {
    text.matches(pieces).any(|bytes| !text.gaps_of(pieces, bytes).into_iter().any(hides_a_negation))
}

fn hides_a_negation(gap: &str) -> bool {
    let first = gap.split(' ').take(GAP_EDGE_TOKENS);
    first.chain(gap.rsplit(' ').take(GAP_EDGE_TOKENS)).any(is_a_negation)
}

fn is_a_negation(token: &str) -> bool {
    NEGATIONS.contains(&token) || token.ends_with("n't")
}

/// A quotation with its writer's words in brackets, as in "[t]he office [in Leith] open[s]".
struct Edited {
    /// "the office … open…"
    with_gaps: String,
    /// "… office … …"
    without_changed_words: String,
    may_change_the_sense: bool,
}

impl Edited {
    fn of(quotation: &str) -> Self {
        let is_a_letter = |c: char| c.is_alphabetic() && !is_unspaced(c);
        let mut parts = quotation.split('[');
        let start = parts.next().unwrap_or_default();
        let mut edited =
            Self { with_gaps: start.into(), without_changed_words: start.into(), may_change_the_sense: false };
        for part in parts {
            let (inside, after) = part.split_once(']').unwrap_or(("", part));
            let is_a_change_of_case = inside.chars().count() == 1
                && after.starts_with(is_a_letter)
                && !edited.with_gaps.ends_with(is_a_letter);
            edited.with_gaps.extend([if is_a_change_of_case { inside } else { GAP }, after]);

            let kept = edited.without_changed_words.trim_end_matches(is_a_letter).len();
            edited.without_changed_words.truncate(kept);
            edited.without_changed_words.extend([GAP, after.trim_start_matches(is_a_letter)]);

            let added = fold(inside, Strictness::WordsOnly).unwrap_or_default();
            let is_a_prefix = !is_a_change_of_case && inside.ends_with(is_a_letter) && after.starts_with(is_a_letter);
            edited.may_change_the_sense |=
                is_a_prefix || added.contains(|c: char| c.is_ascii_digit()) || added.split(' ').any(is_a_negation);
        }
        edited
    }
}
