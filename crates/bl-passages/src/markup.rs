//! Takes the link targets and the bold marks out of our own Markdown.

use std::borrow::Cow;
use std::ops::Range;

/// A link's text is no longer, so the search for its start ends.
const MAX_LINK_TEXT_BYTES: usize = 2000;

pub struct Unlinked<'a> {
    pub text: Cow<'a, str>,
    /// At each place in `text` where something was taken out, how many bytes have been by then.
    removed: Vec<(usize, usize)>,
}

impl<'a> Unlinked<'a> {
    pub fn as_it_is(text: &'a str) -> Self {
        Self { text: text.into(), removed: Vec::new() }
    }

    pub fn of(markdown: &'a str) -> Self {
        let marks = marks_in(markdown);
        if marks.is_empty() {
            return Self::as_it_is(markdown);
        }
        let mut text = String::with_capacity(markdown.len());
        let mut removed = Vec::new();
        let mut from = 0;
        for mark in marks {
            text.push_str(&markdown[from..mark.start]);
            from = mark.end;
            removed.push((text.len(), from - text.len()));
        }
        text.push_str(&markdown[from..]);
        Self { text: text.into(), removed }
    }

    /// The place in the Markdown of this byte, before any mark that opens there.
    pub fn source_of(&self, at: usize) -> usize {
        let earlier = self.removed.partition_point(|(place, _)| *place < at);
        at + self.removed[..earlier].last().map_or(0, |(_, bytes)| *bytes)
    }
}

/// In order, and apart.
fn marks_in(markdown: &str) -> Vec<Range<usize>> {
    let bytes = markdown.as_bytes();
    let mut marks = Vec::new();
    let mut opening = None;
    let mut at = 0;
    while at < bytes.len() {
        let mut length = 1;
        match bytes[at] {
            b'\\' => length = 2,
            b'`' => length = code_length(&markdown[at..]),
            b'[' => opening = Some(at),
            b'*' if bytes.get(at + 1) == Some(&b'*') => {
                length = 2;
                marks.push(at..at + 2);
            }
            b']' if markdown[at..].starts_with("](http") => {
                if let Some(start) = opening.take().filter(|start| at - start < MAX_LINK_TEXT_BYTES)
                    && let Some(end) = markdown[at..].find(')')
                {
                    length = end + 1;
                    marks.extend([start..start + 1, at..at + length]);
                }
            }
            _ => {}
        }
        at += length;
    }
    marks.sort_by_key(|mark| mark.start);
    marks
}

/// Of the code span that `text` starts with.
pub fn code_length(text: &str) -> usize {
    let ticks = text.bytes().take_while(|byte| *byte == b'`').count();
    text[ticks..].find(&text[..ticks]).map_or(ticks, |end| end + 2 * ticks)
}

/// The characters that a reader would see of unlinked Markdown, each with its place.
pub fn shown_chars(text: &str, mut visit: impl FnMut(usize, char)) {
    let mut code_end = 0;
    let mut is_escaped = false;
    let mut before = ' ';
    for (at, c) in text.char_indices() {
        let after = text[at + c.len_utf8()..].chars().next().unwrap_or(' ');
        let is_mark = match c {
            _ if is_escaped => false,
            '`' if at >= code_end => {
                code_end = at + code_length(&text[at..]);
                true
            }
            '`' => true,
            _ if at < code_end => false,
            '\\' => after.is_ascii_punctuation(),
            '*' => before != ' ' || after != ' ',
            '~' => before == '~' || after == '~',
            _ => false,
        };
        is_escaped = is_mark && c == '\\';
        if !is_mark {
            visit(at, c);
        }
        before = c;
    }
}

/// A heading's words alone.
pub fn title_of(heading: &str) -> String {
    let mut title = String::new();
    shown_chars(Unlinked::of(heading).text.trim_start_matches('#').trim(), |_, c| title.push(c));
    title
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_our_own_marks_go() {
        let markdown = r"See a[0] and [the **`b[1]`** map](https://a.test/x), `[c](http://d)` or \*\*e\](http://f).";
        let unlinked = Unlinked::of(markdown);
        assert_eq!(unlinked.text, r"See a[0] and the `b[1]` map, `[c](http://d)` or \*\*e\](http://f).");
        assert!(markdown[unlinked.source_of(unlinked.text.find("the").unwrap())..].starts_with("[the"));
        assert!(markdown[unlinked.source_of(unlinked.text.find(" or").unwrap())..].starts_with(" or"));
        assert_eq!(title_of(r"## *a* `b*` c\_"), "a b* c_");
    }
}
