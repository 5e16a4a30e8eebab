//! The text that is drawn in SVG, such as a diagram's labels.

use bl_text::html::tag::Tag;
use bl_text::html::{self, Visit};

use crate::html::unseen::Unseen;

#[rustfmt::skip]
const NEVER_DRAWN: [&str; 11] =
    ["defs", "symbol", "clipPath", "mask", "pattern", "marker", "title", "desc", "metadata", "style", "script"];

fn holds_text(name: &str) -> bool {
    matches!(name, "text" | "foreignObject")
}

pub fn has_text(svg: &Tag<'_>) -> bool {
    // An inner one has been searched with the outer.
    svg.parent().is_some_and(|parent| parent.is_in_svg())
        || svg.element.descendent_elements().any(|inner| holds_text(inner.value().name()))
}

/// Its labels in the markup's order, with a space between them.
pub fn text(svg: &Tag<'_>, unseen: &Unseen) -> String {
    let mut text = String::new();
    if !has_text(svg) {
        return text;
    }
    let mut open_texts = 0;
    unseen.walk(svg, |visit| {
        match visit {
            Visit::Enter(element) => {
                let tag = Tag::of(element);
                if !is_drawn(&tag) {
                    return false;
                }
                open_texts += usize::from(holds_text(tag.name));
                text.extend(starts_a_line(&tag).then_some(' '));
            }
            Visit::Leave(element) => open_texts -= usize::from(holds_text(element.value().name())),
            Visit::Text(part) if open_texts > 0 => text.push_str(part),
            Visit::Text(_) => {}
        }
        true
    });
    text
}

/// Of a `<switch>`, which holds a label and its stand-in for older programs, only the first child is.
fn is_drawn(tag: &Tag<'_>) -> bool {
    let is_a_stand_in = tag.parent().is_some_and(|parent| parent.name == "switch") && tag.previous_sibling().is_some();
    let has_no_text = !tag.is_in_svg() && html::hidden::has_no_text(tag.name);
    !NEVER_DRAWN.contains(&tag.name) && !is_a_stand_in && !has_no_text
}

fn starts_a_line(tag: &Tag<'_>) -> bool {
    let is_placed_anew = tag.name == "tspan" && ["x", "y", "dy"].iter().any(|key| tag.attr(key).is_some());
    holds_text(tag.name) || is_placed_anew || html::is_block(tag.name)
}
