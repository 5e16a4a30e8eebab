//! Cuts long text to the passages that best match the query, in their own order, with `…` at each gap.

use std::cmp::Reverse;
use std::ops::Range;

use crate::terms::Terms;

const GAP: char = '…';
/// Text is weighed in pieces of about a clause. Neighbours that are both kept join again without a mark.
const PIECE_CHARS: Range<usize> = 8..80;

struct Piece {
    bytes: Range<usize>,
    chars: usize,
    sentence: usize,
}

/// Holds texts to `budget` characters together: short ones stay whole, and the long ones share what is left.
/// Returns whether any was cut.
pub fn fit<'a>(texts: impl Iterator<Item = &'a mut String>, terms: &Terms, mut budget: usize) -> bool {
    let mut texts: Vec<_> = texts.map(|text| (text.chars().count(), text)).collect();
    texts.sort_by_key(|(length, _)| *length);
    let (count, mut was_cut) = (texts.len(), false);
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
    let pieces = pieces(text, (budget / 3).clamp(PIECE_CHARS.start, PIECE_CHARS.end));
    let mut kept = vec![false; pieces.len()];
    // With nothing kept the text is one gap. Keeping a piece makes, moves or closes a gap.
    let mut used = 1;
    for index in by_worth(text, &pieces, terms) {
        let gap_before = index > 0 && !kept[index - 1];
        let gap_after = kept.get(index + 1) == Some(&false);
        let with_piece = used + pieces[index].chars + usize::from(gap_before) + usize::from(gap_after) - 1;
        if with_piece > budget {
            break;
        }
        (kept[index], used) = (true, with_piece);
    }
    if !kept.contains(&true) {
        return text.chars().take(budget.saturating_sub(1)).chain((budget > 0).then_some(GAP)).collect();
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

/// Pieces that match come first, then what stands nearest to them; with no match, the text's own order.
fn by_worth(text: &str, pieces: &[Piece], terms: &Terms) -> Vec<usize> {
    // Reaching one character back finds a bigram that a break has split.
    let reach = |piece: &Piece| text.floor_char_boundary(piece.bytes.start.saturating_sub(1))..piece.bytes.end;
    let found: Vec<_> = pieces.iter().map(|piece| terms.found_in(&text[reach(piece)])).collect();
    let mut worth: Vec<i64> = (0..pieces.len())
        .map(|index| {
            let around =
                found[index.saturating_sub(1)..pieces.len().min(index + 2)].iter().fold(0, |all, set| all | set);
            let matches = i64::from(found[index].count_ones() + around.count_ones());
            if found[index] == 0 { i64::MIN / 2 } else { 4 * matches }
        })
        .collect();
    // Worth fades with distance: slowly within a sentence, and more slowly forwards than backwards.
    let fade =
        |a: usize, b: usize, across: i64| if pieces[a].sentence == pieces[b].sentence { across / 2 } else { across };
    for index in 1..pieces.len() {
        worth[index] = worth[index].max(worth[index - 1] - fade(index - 1, index, 6));
    }
    for index in (1..pieces.len()).rev() {
        worth[index - 1] = worth[index - 1].max(worth[index] - fade(index - 1, index, 10));
    }
    let mut order: Vec<_> = (0..pieces.len()).collect();
    order.sort_by_key(|&index| Reverse(worth[index]));
    order
}

/// Breaks after a sentence, else at the last space or comma within `longest`, else anywhere.
fn pieces(text: &str, longest: usize) -> Vec<Piece> {
    let mut pieces = Vec::new();
    let (mut start, mut sentence) = (0, 0);
    while start < text.len() {
        let (mut end, mut soft_end, mut ends_sentence, mut previous) = (start, None, false, ' ');
        for (count, c) in text[start..].chars().take(longest).enumerate() {
            end += c.len_utf8();
            let is_stop =
                matches!(c, '。' | '！' | '？' | '；' | '\n') || c == ' ' && matches!(previous, '.' | '!' | '?');
            if count + 1 >= PIECE_CHARS.start / 2 && (is_stop || matches!(c, ' ' | '，' | '、')) {
                soft_end = Some(end);
                ends_sentence = is_stop;
            }
            if ends_sentence {
                break;
            }
            previous = c;
        }
        let end = if end == text.len() { end } else { soft_end.unwrap_or(end) };
        pieces.push(Piece { bytes: start..end, chars: text[start..end].chars().count(), sentence });
        (start, sentence) = (end, sentence + usize::from(ends_sentence));
    }
    pieces
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn matching_passages_are_kept_in_order() {
        let filler = "Opening hours and parking. ".repeat(40);
        let text = format!("{filler}Fire the kiln slowly. {filler}A celadon glaze needs a hot kiln. {filler}");
        let passage = cut(&text, &Terms::of("kiln glaze"), 200);
        let (first, second) =
            (passage.find("Fire the kiln slowly."), passage.find("A celadon glaze needs a hot kiln."));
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
