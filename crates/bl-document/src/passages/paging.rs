//! A text in stretches that fit a budget, with nothing lost or repeated between them.

use std::ops::Range;

use super::marks::defused;
use super::sentences::byte_of;
use super::text_budget::TextBudget;

pub struct Stretch {
    pub content: String,
    /// Where to read on, unless the text has ended.
    pub next_offset: Option<usize>,
    /// Some of what was asked for is left out.
    pub is_cut: bool,
}

/// As much of these characters of `text` as the budget takes.
pub fn stretch(text: &str, offsets: Range<usize>, budget: TextBudget) -> Stretch {
    let rest = within(text, offsets.start..usize::MAX);
    let wanted = within(rest, 0..offsets.len());
    let part = budget.end_in(wanted).map_or(wanted, |end| up_to_a_break(&wanted[..end]));
    Stretch {
        content: if budget.has_marks { defused(part) } else { part.to_owned() },
        next_offset: (part.len() < rest.len()).then(|| offsets.start + part.chars().count()),
        is_cut: part.len() < wanted.len(),
    }
}

/// These characters of it.
pub fn within(text: &str, offsets: Range<usize>) -> &str {
    let rest = &text[byte_of(text, offsets.start).unwrap_or(text.len())..];
    if offsets.len() >= rest.len() {
        return rest;
    }
    &rest[..byte_of(rest, offsets.len()).unwrap_or(rest.len())]
}

/// Ends at the strongest break in the last quarter, if there is one.
fn up_to_a_break(text: &str) -> &str {
    for mark in ["\n\n", "\n", "。", " "] {
        if let Some(end) = text.rfind(mark).map(|at| at + mark.len())
            && 4 * end >= 3 * text.len()
        {
            return &text[..end];
        }
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paging_loses_and_repeats_nothing() {
        let mut random = fastrand::Rng::with_seed(5);
        for _ in 0..300 {
            let text: String =
                (0..random.usize(1..200)).map(|_| ["a", "汉", " ", "\n", "。", "🧑"][random.usize(..6)]).collect();
            let budget = random.usize(1..40);
            let mut offset = Some(0);
            let mut read = String::new();
            while let Some(from) = offset {
                let part = stretch(&text, from..usize::MAX, budget.into());
                assert!((1..=budget).contains(&part.content.chars().count()));
                read.push_str(&part.content);
                offset = part.next_offset;
            }
            assert_eq!(read, text);
        }
    }
}
