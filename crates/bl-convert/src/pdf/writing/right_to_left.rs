//! Hebrew and Arabic, from the order in which their letters stand to that in which they are read.

use bl_document::{Inline, Style};

use crate::pdf::signs::is_right_to_left;

const BRACKETS: [(char, char); 4] = [('(', ')'), ('[', ']'), ('{', '}'), ('«', '»')];

type Letter<'s> = (char, &'s Style);

/// `line` has its letters from the left. `runs_leftwards` says that most of it is read from the right.
pub fn in_reading_order(line: &Inline, runs_leftwards: bool) -> Inline {
    let mut letters: Vec<Letter<'_>> =
        line.spans().flat_map(|span| span.text.chars().map(move |c| (c, span.style))).collect();
    if runs_leftwards {
        turn_round(&mut letters);
    } else {
        for stretch in letters.split_mut(|(c, _)| is_latin(*c)) {
            turn_round(trimmed(stretch, is_right_to_left));
        }
    }
    let mut ordered = Inline::default();
    for (letter, style) in letters {
        ordered.push(letter.encode_utf8(&mut [0; 4]), style);
    }
    ordered
}

fn is_latin(c: char) -> bool {
    c.is_alphabetic() && !is_right_to_left(c)
}

/// From the first letter that passes the test to the last.
fn trimmed<'l, 's>(letters: &'l mut [Letter<'s>], test: fn(char) -> bool) -> &'l mut [Letter<'s>] {
    let start = letters.iter().position(|(c, _)| test(*c)).unwrap_or(letters.len());
    let end = letters.iter().rposition(|(c, _)| test(*c)).map_or(start, |last| last + 1);
    &mut letters[start..end]
}

/// Numbers and Latin words within it are still read from the left.
fn turn_round(letters: &mut [Letter<'_>]) {
    letters.reverse();
    for stretch in letters.split_mut(|(c, _)| is_right_to_left(*c)) {
        if stretch.iter().any(|(c, _)| is_latin(*c)) {
            trimmed(stretch, char::is_alphanumeric).reverse();
        } else {
            stretch.split_mut(|(c, _)| *c == ' ').for_each(|number| trimmed(number, char::is_numeric).reverse());
        }
    }
    // Some files name a bracket by its shape, and others by its meaning.
    for (opening, closing) in BRACKETS {
        if letters.iter().find(|(c, _)| *c == opening || *c == closing).is_some_and(|(c, _)| *c == closing) {
            for (c, _) in letters.iter_mut().filter(|(c, _)| *c == opening || *c == closing) {
                *c = if *c == opening { closing } else { opening };
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_and_latin_words_keep_their_order() {
        let read = |line: &str, runs_leftwards| in_reading_order(&line.into(), runs_leftwards).text().to_owned();
        assert_eq!(read(".(high tide) םי 12.5 למנ", true), "נמל 12.5 ים (high tide).");
        assert_eq!(read("the port םי למנ is shut", false), "the port נמל ים is shut");
    }
}
