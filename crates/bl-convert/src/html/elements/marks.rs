//! Small marks within text: permalinks, footnotes, exponents and dot leaders.

use bl_document::{lowered, raised};
use bl_text::html::hidden;
use bl_text::html::tag::Tag;
use bl_text::plain::one_line;
use scraper::ElementRef;

const MAX_SMALL_PRINT_BYTES: usize = 80;

/// A mark that links to, or edits, the section that it stands in.
pub fn is_permalink(tag: &Tag<'_>) -> bool {
    if tag.name != "a" {
        return tag.name == "span" && tag.class.contains("editsection");
    }
    let is_mark = |text: String| matches!(text.trim_matches('\u{200b}'), "¶" | "#" | "§" | "🔗" | "⚓" | "↩" | "↩︎");
    tag.attr("href").is_some_and(|href| href.contains('#')) && tag.short_text(16).is_some_and(is_mark)
}

/// Whether its text stands above the line, or below it. `None` if it is on it.
fn is_raised(tag: &Tag<'_>) -> Option<bool> {
    match (tag.name, tag.style("vertical-align")) {
        ("sup", _) | ("span", Some("super")) => Some(true),
        ("sub", _) | ("span", Some("sub")) => Some(false),
        _ => None,
    }
}

/// An exponent may have one of its own.
fn text_with_marks(tag: &Tag<'_>) -> String {
    let mut text = String::new();
    for child in tag.element.children() {
        match ElementRef::wrap(child).map(Tag::of) {
            Some(inner) if is_raised(&inner) == Some(true) => text.push_str(&raised(&text_with_marks(&inner))),
            Some(inner) if is_raised(&inner) == Some(false) => text.push_str(&lowered(&text_with_marks(&inner))),
            Some(inner) if !hidden::has_no_text(inner.name) => text.push_str(&text_with_marks(&inner)),
            _ => text.extend(child.value().as_text().map(|part| &**part)),
        }
    }
    text
}

/// What a picture says, if it stands for a word: an emoji, or a tick in a table.
pub fn word_for_picture(tag: &Tag<'_>) -> Option<String> {
    let word = match tag.name {
        "img" => tag.attr("alt")?.to_owned(),
        "svg" => tag
            .attr("aria-label")
            .map(str::to_owned)
            .or_else(|| Some(tag.children().find(|child| child.name == "title")?.raw_text()))?,
        _ => return None,
    };
    let is_emoji = tag.has_word(&["emoji", "smiley"]);
    let is_in_a_link = tag.parent().is_some_and(|parent| parent.name == "a");
    (word.len() <= 30 && (is_emoji || !is_in_a_link && hidden::is_all_of_a_cell(tag))).then_some(word)
}

/// The plain form of an exponent or an index. `None` for any other text, and for small print that is set so.
pub fn raised_or_lowered(tag: &Tag<'_>) -> Option<String> {
    let is_raised = is_raised(tag)?;
    tag.short_text(MAX_SMALL_PRINT_BYTES)?;
    let text = one_line(&text_with_marks(tag));
    let is_link = |tag: &Tag<'_>| tag.name == "a" && tag.attr("href").is_some();
    let is_note = tag.find_within(8, is_link).is_some() || tag.parent().is_some_and(|parent| is_link(&parent));
    if text.matches(' ').count() > 3 {
        None
    } else if !is_raised {
        Some(lowered(&text))
    } else if is_note && tag.has_class(&["reference"]) {
        Some(String::new())
    } else if tag.find_within(8, is_link).is_some() && text.starts_with(char::is_alphanumeric) {
        Some(format!("[{text}]"))
    } else {
        Some(raised(&text))
    }
}

pub fn is_struck_out(tag: &Tag<'_>) -> bool {
    let decoration = tag.style("text-decoration").or(tag.style("text-decoration-line")).unwrap_or_default();
    // `hover:line-through` holds only at times.
    let has_utility_class = tag.class.contains("line-through") && !tag.class.contains(":line-through");
    decoration.contains("line-through") || has_utility_class || tag.has_class(&["strikethrough"])
}
