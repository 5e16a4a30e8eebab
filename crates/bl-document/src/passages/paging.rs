//! A text in stretches that fit a budget, with nothing lost or repeated between them.

pub struct Stretch {
    pub content: String,
    /// Where to read on, unless the text has ended.
    pub next_offset: Option<usize>,
}

/// At most `budget` characters of `text`, from the character `offset` on.
pub fn stretch(text: &str, offset: usize, budget: usize) -> Stretch {
    let rest = &text[byte_of(text, offset).unwrap_or(text.len())..];
    match byte_of(rest, budget) {
        None => Stretch { content: rest.to_owned(), next_offset: None },
        Some(end) => {
            let part = up_to_a_break(&rest[..end]);
            Stretch { content: part.to_owned(), next_offset: Some(offset + part.chars().count()) }
        }
    }
}

/// `None` if the text has no more than so many characters.
pub fn byte_of(text: &str, chars: usize) -> Option<usize> {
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
                let part = stretch(&text, from, budget);
                assert!((1..=budget).contains(&part.content.chars().count()));
                read.push_str(&part.content);
                offset = part.next_offset;
            }
            assert_eq!(read, text);
        }
    }
}
