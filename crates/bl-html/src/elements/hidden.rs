//! What no reader of the page would see.

use super::style_sheet::StyleSheet;
use crate::tag::Tag;

const HIDING_CLASSES: [&str; 4] = ["hidden", "hide", "d-none", "is-hidden"];
#[rustfmt::skip]
const FOR_SCREEN_READERS: [&str; 7] = [
    "sr-only", "visually-hidden", "visuallyhidden", "screen-reader-text", "element-invisible", "screen-reader-only",
    "show-for-sr",
];

#[derive(PartialEq)]
pub enum Visibility {
    Shown,
    /// Pages do this to their whole content too, until a script has laid it out or while a pop-up is open.
    Veiled,
    Hidden,
}

#[rustfmt::skip]
pub fn has_no_text(tag: &Tag<'_>) -> bool {
    matches!(
        tag.name,
        "head" | "script" | "style" | "noscript" | "template" | "svg" | "iframe" | "select" | "textarea" | "object"
            | "video" | "audio" | "canvas" | "title" | "noframes" | "noembed" | "datalist" | "rp" | "rt"
    )
}

pub fn visibility(tag: &Tag<'_>, sheet: &StyleSheet<'_>) -> Visibility {
    if matches!(tag.name, "html" | "body") {
        return Visibility::Shown;
    }
    let is_off_screen = |property| tag.style(property).is_some_and(|value| pixels(value) <= -999.0);
    let is_zero = |property| tag.style(property).is_some_and(|value| pixels(value) == 0.0);
    let may_set_a_size = |inner: &Tag<'_>| !inner.class.is_empty() || inner.style("font-size").is_some();
    let is_gone = tag.attr("hidden").is_some_and(|how| how != "until-found")
        || tag.name == "dialog" && tag.attr("open").is_none()
        || tag.is_styled("display", &["none"])
        || ["left", "top", "text-indent"].into_iter().any(is_off_screen)
        || is_zero("font-size") && tag.find_within(30, may_set_a_size).is_none()
        || tag.is_styled("color", &["transparent"])
            && tag.class.is_empty()
            && tag.style("background-image").or(tag.style("background")).is_none()
        || tag.style("clip").is_some_and(|clip| clip.starts_with("rect(0") || clip.starts_with("rect(1px"))
        || tag.has_class(&FOR_SCREEN_READERS) && !names_what_is_drawn(tag)
        || (is_zero("height") || is_zero("width")) && tag.is_styled("overflow", &["hidden"])
        || has_hiding_class(tag);
    if is_gone {
        return Visibility::Hidden;
    }
    let is_veiled = tag.is_styled("visibility", &["hidden"])
        || is_zero("opacity") && !fades_in(tag)
        || tag.attr("aria-hidden") == Some("true") && !is_only_for_the_eye(tag)
        || sheet.hides(tag) && tag.style("display").is_none();
    if is_veiled { Visibility::Veiled } else { Visibility::Shown }
}

/// A price or a tick is often there twice: drawn for the eye, and in words for a screen reader. We take the words.
fn names_what_is_drawn(tag: &Tag<'_>) -> bool {
    let letters = |tag: &Tag<'_>| tag.short_text(200).map(|text| text.replace(|c: char| !c.is_alphanumeric(), ""));
    let is_its_copy = |beside: &Tag<'_>| beside.attr("aria-hidden") == Some("true") && letters(beside) == letters(tag);
    let has_a_drawn_copy = [tag.previous_sibling(), tag.next_sibling()].iter().flatten().any(is_its_copy);
    tag.name == "span" && (has_a_drawn_copy || tag.short_text(30).is_some() && is_all_of_a_cell(tag))
}

/// Whether a table's cell has no text but its own.
pub fn is_all_of_a_cell(tag: &Tag<'_>) -> bool {
    let cell = std::iter::successors(tag.parent(), Tag::parent).take(3).find(|outer| matches!(outer.name, "td" | "th"));
    cell.and_then(|cell| cell.short_text(200)).is_some_and(|text| Some(text) == tag.short_text(200))
}

/// It is hidden from screen readers, which have its parent's label, or must keep its place in a row.
fn is_only_for_the_eye(tag: &Tag<'_>) -> bool {
    let is_labelled = |parent: Tag<'_>| parent.attr("aria-label").is_some() && !matches!(parent.name, "a" | "button");
    matches!(tag.name, "td" | "th") || tag.name == "span" && tag.parent().is_some_and(is_labelled)
}

fn fades_in(tag: &Tag<'_>) -> bool {
    ["transform", "transition", "animation"].iter().any(|property| tag.style(property).is_some())
        || ["data-w-id", "data-aos"].iter().any(|key| tag.attr(key).is_some())
        || tag.has_word(&["fade", "animate", "reveal"])
}

/// The number in a length, whatever its unit. A keyword is not a number, and equals nothing.
fn pixels(length: &str) -> f32 {
    length.trim_end_matches(|c: char| c.is_ascii_alphabetic() || c == '%').parse().unwrap_or(f32::NAN)
}

/// `hidden md:block` and `d-none d-lg-block` show on a wide screen.
fn has_hiding_class(tag: &Tag<'_>) -> bool {
    let shows_again = |class: &str| {
        let is_conditional = class.contains(':') || class.starts_with("d-");
        let display = class.rsplit([':', '-']).next().unwrap_or_default();
        is_conditional && matches!(display, "block" | "flex" | "inline" | "grid" | "table" | "cell" | "contents")
    };
    tag.has_class(&HIDING_CLASSES) && !tag.classes().any(shows_again)
}
