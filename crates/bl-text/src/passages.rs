//! Cuts long text to the passages that best match the query, in their own order, with `…` at each gap.

use std::cmp::Reverse;
use std::ops::Range;

use crate::terms::{Terms, union};

const GAP: char = '…';
/// Text is weighed in pieces of about a clause. Neighbours that are both kept join again without a mark.
const PIECE_CHARS: Range<usize> = 8..80;
/// Below any score that has faded, with room to subtract from.
const NO_MATCH: i64 = i64::MIN / 2;

struct ScoredPiece {
    bytes: Range<usize>,
    chars: usize,
    sentence: usize,
}

/// Holds texts to `budget` characters together: short ones stay whole, and the long ones share what is left.
/// Returns whether any was cut.
pub fn fit<'a>(texts: impl Iterator<Item = &'a mut String>, terms: &Terms, mut budget: usize) -> bool {
    let mut texts: Vec<_> = texts.map(|text| (text.chars().count(), text)).collect();
    texts.sort_by_key(|(length, _)| *length);
    let count = texts.len();
    let mut was_cut = false;
    for (index, (length, text)) in texts.into_iter().enumerate() {
        let share = budget / (count - index);
        if length > share {
            *text = cut(text, terms, share);
            was_cut = true;
        }
        budget -= text.chars().count();
    }
    was_cut
}

/// At most `budget` characters, the marks included.
pub fn cut(text: &str, terms: &Terms, budget: usize) -> String {
    if text.chars().nth(budget).is_none() {
        return text.to_owned();
    }
    if budget == 0 {
        return String::new();
    }
    let pieces = pieces(text, (budget / 3).clamp(PIECE_CHARS.start, PIECE_CHARS.end));
    let kept = choose(&pieces, &best_first(text, &pieces, terms), budget);
    if !kept.contains(&true) {
        return text.chars().take(budget - 1).chain([GAP]).collect();
    }
    let mut passage = String::new();
    for (index, piece) in pieces.iter().enumerate() {
        if kept[index] {
            passage.push_str(&text[piece.bytes.clone()]);
        } else if index == 0 || kept[index - 1] {
            passage.push(GAP);
        }
    }
    passage
}

/// For each piece, whether it is kept. They are taken in `order` until one does not fit.
fn choose(pieces: &[ScoredPiece], order: &[usize], budget: usize) -> Vec<bool> {
    let mut kept = vec![false; pieces.len()];
    // With nothing kept, the text is one gap.
    let mut used = 1;
    for &index in order {
        // The piece takes the place of the gap that it was in, and may leave one on either side.
        used += pieces[index].chars - 1;
        if index > 0 && !kept[index - 1] {
            used += 1;
        }
        if index + 1 < pieces.len() && !kept[index + 1] {
            used += 1;
        }
        if used > budget {
            break;
        }
        kept[index] = true;
    }
    kept
}

/// Pieces that match come first, then what stands nearest to them; with no match, the text's own order.
fn best_first(text: &str, pieces: &[ScoredPiece], terms: &Terms) -> Vec<usize> {
    let mut scores = match_scores(text, pieces, terms);
    // A score fades with distance: slowly within a sentence, and more slowly forwards than backwards.
    let is_one_sentence = |index: usize| pieces[index - 1].sentence == pieces[index].sentence;
    for index in 1..pieces.len() {
        let loss = if is_one_sentence(index) { 3 } else { 6 };
        scores[index] = scores[index].max(scores[index - 1] - loss);
    }
    for index in (1..pieces.len()).rev() {
        let loss = if is_one_sentence(index) { 5 } else { 10 };
        scores[index - 1] = scores[index - 1].max(scores[index] - loss);
    }
    let mut order: Vec<_> = (0..pieces.len()).collect();
    order.sort_by_key(|&index| Reverse(scores[index]));
    order
}

/// A piece that matches scores for its own terms, and again for those of itself and its neighbours together.
fn match_scores(text: &str, pieces: &[ScoredPiece], terms: &Terms) -> Vec<i64> {
    let mut found = Vec::with_capacity(pieces.len());
    for piece in pieces {
        // Reaching one character back finds a bigram that a break has split.
        let start = text.floor_char_boundary(piece.bytes.start.saturating_sub(1));
        found.push(terms.found_in(&text[start..piece.bytes.end]));
    }
    let mut scores = vec![NO_MATCH; pieces.len()];
    for (index, own) in found.iter().enumerate() {
        if *own != 0 {
            let nearby = union(&found[index.saturating_sub(1)..found.len().min(index + 2)]);
            scores[index] = 4 * i64::from(own.count_ones() + nearby.count_ones());
        }
    }
    scores
}

fn pieces(text: &str, longest: usize) -> Vec<ScoredPiece> {
    let mut pieces = Vec::new();
    let mut start = 0;
    let mut sentence = 0;
    while start < text.len() {
        let (length, ends_sentence) = first_piece(&text[start..], longest);
        let end = start + length;
        pieces.push(ScoredPiece { bytes: start..end, chars: text[start..end].chars().count(), sentence });
        start = end;
        if ends_sentence {
            sentence += 1;
        }
    }
    pieces
}

/// Breaks after a sentence, else at the last space or comma within `longest`, else anywhere.
/// Returns the piece's bytes, and whether it ends a sentence.
fn first_piece(text: &str, longest: usize) -> (usize, bool) {
    let mut end = 0;
    let mut last_break = None;
    let mut previous = ' ';
    for (index, c) in text.chars().take(longest).enumerate() {
        end += c.len_utf8();
        let is_long_enough = index + 1 >= PIECE_CHARS.start / 2;
        if is_long_enough && ends_sentence(previous, c) {
            return (end, true);
        }
        if is_long_enough && matches!(c, ' ' | '，' | '、') {
            last_break = Some(end);
        }
        previous = c;
    }
    match last_break {
        Some(last_break) if end < text.len() => (last_break, false),
        _ => (end, false),
    }
}

fn ends_sentence(previous: char, c: char) -> bool {
    matches!(c, '。' | '！' | '？' | '；' | '\n') || c == ' ' && matches!(previous, '.' | '!' | '?')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn matching_passages_are_kept_in_order() {
        let filler = "Opening hours and parking. ".repeat(40);
        let text = format!("{filler}Fire the kiln slowly. {filler}A celadon glaze needs a hot kiln. {filler}");
        let passage = cut(&text, &Terms::of("kiln glaze"), 200);
        let first = passage.find("Fire the kiln slowly.");
        let second = passage.find("A celadon glaze needs a hot kiln.");
        assert!(first.is_some() && first < second, "{passage}");
        assert!(passage.starts_with(GAP) && passage.ends_with(GAP) && passage.matches(GAP).count() == 3, "{passage}");
    }

    #[test]
    fn with_no_match_the_start_is_kept() {
        assert_eq!(
            cut("One two three. Four five six. Seven eight nine ten.", &Terms::of("kiln"), 32),
            "One two three. Four five six. …"
        );
    }

    #[test]
    fn no_budget_is_ever_exceeded() {
        let terms = Terms::of("汉字 kiln");
        for text in ["汉".repeat(90), format!("a{}", "汉字。".repeat(30)), "ab kiln. ".repeat(10)] {
            for budget in 0..100 {
                let length = cut(&text, &terms, budget).chars().count();
                assert!(length <= budget && 2 * length + 8 >= budget.min(90), "{length} of {budget}");
            }
        }
    }

    #[test]
    fn short_texts_leave_their_share_to_long_ones() {
        let mut texts = ["窑".repeat(1000), "short".to_owned(), "釉".repeat(1000)];
        assert!(fit(texts.iter_mut(), &Terms::of("窑"), 305));
        let total: usize = texts.iter().map(|text| text.chars().count()).sum();
        assert!(texts[1] == "short" && (230..=305).contains(&total), "{total}");
        assert!(!fit(texts.iter_mut(), &Terms::of("窑"), 305));
    }
}
