//! What no reader of the page would see.

use cssparser::color::{parse_hash_color, parse_named_color};
use scraper::ElementRef;

use super::style_sheet::StyleSheet;
use super::tag::Tag;

const HIDING_CLASSES: [&str; 4] = ["hidden", "hide", "d-none", "is-hidden"];
#[rustfmt::skip]
const FOR_SCREEN_READERS: [&str; 7] = [
    "sr-only", "visually-hidden", "visuallyhidden", "screen-reader-text", "element-invisible", "screen-reader-only",
    "show-for-sr",
];

/// Text no more opaque than this cannot be made out.
const FAINTEST: f32 = 0.05;
const PIXELS_AN_EM: f32 = 16.0;

#[derive(PartialEq)]
pub enum Visibility {
    Shown,
    /// Pages do this to their whole content too, until a script has laid it out or while a pop-up is open.
    Veiled,
    Hidden,
}

#[rustfmt::skip]
pub fn has_no_text(name: &str) -> bool {
    matches!(
        name,
        "head" | "script" | "style" | "noscript" | "template" | "svg" | "iframe" | "select" | "textarea" | "object"
            | "video" | "audio" | "canvas" | "title" | "noframes" | "noembed" | "datalist" | "rp" | "rt"
    )
}

/// For an element within a title or a snippet, which no script would unveil.
pub fn is_unread(element: ElementRef<'_>, sheet: &StyleSheet<'_>) -> bool {
    let tag = Tag::of(element);
    has_no_text(tag.name) || waits_to_be_shown(&tag) || visibility(&tag, sheet) != Visibility::Shown
}

/// On a page a script or a search may show it. Within a line of a result nothing will.
pub fn waits_to_be_shown(tag: &Tag<'_>) -> bool {
    tag.attr("hidden").is_some() || is_at_most(tag, "opacity", FAINTEST)
}

pub fn visibility(tag: &Tag<'_>, sheet: &StyleSheet<'_>) -> Visibility {
    if matches!(tag.name, "html" | "body") {
        return Visibility::Shown;
    }
    let is_gone = is_switched_off(tag)
        || is_off_screen(tag)
        || is_too_small_to_read(tag)
        || has_unseen_colour(tag)
        || is_clipped_away(tag)
        || is_for_screen_readers(tag)
        || has_no_room(tag)
        || is_squeezed_for_good(tag)
        || has_hiding_class(tag);
    if is_gone {
        return Visibility::Hidden;
    }
    let is_veiled = tag.is_styled("visibility", &["hidden", "collapse"])
        || is_at_most(tag, "opacity", FAINTEST) && !fades_in(tag)
        || tag.attr("aria-hidden") == Some("true") && !is_only_for_the_eye(tag)
        || sheet.hides(tag) && tag.style("display").is_none();
    if is_veiled { Visibility::Veiled } else { Visibility::Shown }
}

fn is_at_most(tag: &Tag<'_>, property: &str, most: f32) -> bool {
    tag.style(property).is_some_and(|value| pixels(value) <= most)
}

fn is_switched_off(tag: &Tag<'_>) -> bool {
    let is_marked = tag.attr("hidden").is_some_and(|how| how != "until-found");
    let is_closed_dialog = tag.name == "dialog" && tag.attr("open").is_none();
    is_marked || is_closed_dialog || tag.is_styled("display", &["none"])
}

fn is_off_screen(tag: &Tag<'_>) -> bool {
    let offsets = ["left", "top", "right", "margin-left", "margin-top", "text-indent"];
    let is_far = |length: &str| pixels(length) * if length.ends_with("em") { PIXELS_AN_EM } else { 1.0 } <= -999.0;
    offsets.iter().any(|offset| tag.style(offset).is_some_and(is_far))
}

fn is_too_small_to_read(tag: &Tag<'_>) -> bool {
    let may_set_a_size = |inner: &Tag<'_>| !inner.class.is_empty() || inner.style("font-size").is_some();
    has_no_legible_size(tag) && tag.find_within(30, may_set_a_size).is_none()
}

/// Transparent letters may show a background through them, which a class may set too.
fn has_unseen_colour(tag: &Tag<'_>) -> bool {
    let Some(colour) = tag.style("color") else { return false };
    let may_have_background =
        !tag.class.is_empty() || tag.style("background-image").or(tag.style("background")).is_some();
    is_transparent(colour) && !may_have_background || is_own_background(tag, colour)
}

fn is_for_screen_readers(tag: &Tag<'_>) -> bool {
    tag.has_class(&FOR_SCREEN_READERS) && !names_what_is_drawn(tag)
}

fn has_no_room(tag: &Tag<'_>) -> bool {
    let is_flat = is_at_most(tag, "height", 0.0) || is_at_most(tag, "width", 0.0);
    is_flat && tag.is_styled("overflow", &["hidden"])
}

fn has_no_legible_size(tag: &Tag<'_>) -> bool {
    let in_shorthand = || tag.style("font")?.split(['/', ' ']).next();
    let Some(size) = tag.style("font-size").or_else(in_shorthand) else { return false };
    let is_absolute = size.ends_with("px") || size.ends_with("pt");
    pixels(size) <= if is_absolute || size.ends_with('%') { 1.0 } else { 0.01 }
}

/// Red, green, blue and opacity, if it is written in hexadecimal or by its name.
fn channels(colour: &str) -> Option<(u8, u8, u8, f32)> {
    match colour.strip_prefix('#') {
        Some(digits) => parse_hash_color(digits.as_bytes()).ok(),
        None => parse_named_color(colour).ok().map(|(red, green, blue)| (red, green, blue, 1.0)),
    }
}

fn is_transparent(colour: &str) -> bool {
    if let Some((.., opacity)) = channels(colour) {
        return opacity <= FAINTEST;
    }
    let parts = colour.strip_suffix(')').map(|function| function.split([',', '/']));
    let has_alpha = colour.contains('/') || colour.matches(',').count() == 3;
    let alpha = parts.and_then(Iterator::last).filter(|_| has_alpha);
    colour.eq_ignore_ascii_case("transparent") || alpha.is_some_and(|alpha| pixels(alpha.trim()) <= FAINTEST)
}

/// What lies within it may have a colour of its own, so it must be bare text.
fn is_own_background(tag: &Tag<'_>, colour: &str) -> bool {
    let is_a_colour = !matches!(colour, "inherit" | "initial" | "unset" | "revert" | "transparent");
    let is_like = |other: &str| {
        other.eq_ignore_ascii_case(colour) || channels(other).is_some_and(|other| Some(other) == channels(colour))
    };
    let is_same = ["background-color", "background"].iter().any(|property| tag.style(property).is_some_and(is_like));
    is_a_colour && is_same && tag.children().next().is_none()
}

fn is_clipped_away(tag: &Tag<'_>) -> bool {
    tag.style("clip").is_some_and(|clip| clip.starts_with("rect(0") || clip.starts_with("rect(1px"))
        || tag.is_styled("clip-path", &["inset(50%)", "inset(100%)", "circle(0)"])
}

/// A part that a click opens is squeezed so too, but a script needs a name to find it by.
fn is_squeezed_for_good(tag: &Tag<'_>) -> bool {
    let is_zero = |property| tag.style(property).is_some_and(|value| pixels(value) == 0.0);
    let is_dot = tag.is_styled("width", &["1px"]) && tag.is_styled("height", &["1px"]);
    let is_squeezed = (is_zero("max-height") || is_zero("max-width") || is_dot)
        && tag.is_styled("overflow", &["hidden"])
        || tag.is_styled("transform", &["scale(0)"])
        || tag.is_styled("content-visibility", &["hidden"]);
    is_squeezed && tag.class.is_empty() && tag.id.is_empty()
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
