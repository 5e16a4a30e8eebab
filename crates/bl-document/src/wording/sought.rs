//! Reads a wording as its writer meant it: with gaps, with markup, or with punctuation of the writer's own.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use super::folded::fold;
use super::tokens::Strictness;

pub const GAP: &str = "…";
/// The longer ones first, as they hold the shorter.
const OTHER_GAPS: [&str; 8] = ["[…]", "(…)", "[...]", "(...)", "[. . .]", ". . .", "...", "⋯"];

/// The folded pieces between its gaps. Punctuation beside a gap, or at either end, is the writer's.
pub fn pieces(wording: &str, strictness: Strictness) -> Vec<String> {
    let mut wording = wording.to_owned();
    for gap in OTHER_GAPS {
        wording = wording.replace(gap, GAP);
    }
    let is_the_writers = |c: char| c.is_whitespace() || ".,;:。，、；：\"“”「」".contains(c);
    let mut pieces = Vec::new();
    for piece in wording.split(GAP) {
        let piece = piece.trim_end_matches(is_the_writers);
        // The dot of `.env` or `.5` is not.
        let has_own_dot = piece.trim_start().strip_prefix('.').is_some_and(|on| on.starts_with(char::is_alphanumeric));
        pieces.extend(fold(if has_own_dot { piece } else { piece.trim_start_matches(is_the_writers) }, strictness));
    }
    pieces
}

/// What a reader would see of a caller's text, if it is Markdown.
pub fn without_markup(markdown: &str) -> String {
    let mut text = String::new();
    let options = Options::ENABLE_STRIKETHROUGH | Options::ENABLE_MATH | Options::ENABLE_TABLES;
    for event in Parser::new_ext(markdown, options) {
        match event {
            Event::Text(part) | Event::Code(part) | Event::InlineMath(part) | Event::DisplayMath(part) => text += &part,
            // Ours has no HTML, so what looks like it is text.
            Event::Html(part) | Event::InlineHtml(part) => text += &part,
            Event::SoftBreak | Event::HardBreak | Event::End(TagEnd::Paragraph | TagEnd::TableCell | TagEnd::Item) => {
                text.push(' ');
            }
            // A number that is dropped with its marker would let any other pass for it.
            Event::Start(Tag::List(Some(number))) => text += &format!("{number}. "),
            _ => {}
        }
    }
    text
}
