//! The part of a page's text that fits its budget.

use bl_text::passages;
use bl_text::terms::Terms;
use bl_wire::{Failure, Outcome, Page};

/// Gives the page at most `budget` characters of `text`, from `offset` on.
pub fn fill_page(
    page: &mut Page,
    text: &str,
    offset: usize,
    budget: usize,
    focus: Option<&Terms>,
) -> Result<(), Failure> {
    let Some(start) = byte_of(text, offset) else {
        let reason = format!("offset must be below {}, the length of its text, not {offset}", text.chars().count());
        return Err(Failure::new(Outcome::InvalidRequest, reason));
    };
    let rest = &text[start..];
    let end = byte_of(rest, budget);
    page.truncated = end.is_some();
    page.content = Some(match (end, focus) {
        (None, _) => rest.to_owned(),
        (Some(_), Some(focus)) => passages::cut(rest, focus, budget),
        (Some(end), None) => {
            let part = up_to_a_break(&rest[..end]);
            page.next_offset = Some(offset + part.chars().count());
            part.to_owned()
        }
    });
    Ok(())
}

fn byte_of(text: &str, chars: usize) -> Option<usize> {
    text.char_indices().nth(chars).map(|(at, _)| at)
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
    use bl_wire::blank_page;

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
                let mut page = blank_page(String::new());
                fill_page(&mut page, &text, from, budget, None).unwrap();
                let part = page.content.unwrap();
                assert!((1..=budget).contains(&part.chars().count()) && page.truncated == page.next_offset.is_some());
                read.push_str(&part);
                offset = page.next_offset;
            }
            assert_eq!(read, text);
        }
    }
}
