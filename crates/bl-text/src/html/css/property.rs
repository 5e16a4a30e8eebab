//! The properties that can hide text or show it. All others are passed over.

use cssparser::match_ignore_ascii_case;

use super::colour::Rgba;
use super::values;
use crate::html::declarations::Declared;

/// A longer value is taken as unknown, as it is read again for each element.
const MAX_VALUE_BYTES: usize = 200;
const SIDES: [Property; 4] = [Property::Top, Property::Right, Property::Bottom, Property::Left];
#[rustfmt::skip]
const DISPLAYS: [&str; 24] = [
    "none", "block", "inline", "inline-block", "flex", "inline-flex", "grid", "inline-grid", "contents", "flow-root",
    "list-item", "table", "inline-table", "table-row", "table-cell", "table-caption", "table-row-group",
    "table-header-group", "table-footer-group", "-webkit-box", "inherit", "initial", "unset", "revert",
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Property {
    Display,
    Visibility,
    ContentVisibility,
    Opacity,
    Filter,
    FontSize,
    LineHeight,
    LetterSpacing,
    TextColour,
    TextFill,
    /// The colour of text in SVG.
    Fill,
    BackgroundColour,
    BackgroundImage,
    ColourScheme,
    Position,
    Left,
    Top,
    Right,
    Bottom,
    MarginLeft,
    MarginTop,
    TextIndent,
    Transform,
    Translate,
    Scale,
    Width,
    Height,
    MaxWidth,
    MaxHeight,
    Overflow,
    Clip,
    ClipPath,
    TextDecoration,
    /// Only as an exponent or an index.
    VerticalAlign,
    // Each of the rest stands for several properties, of which it matters only whether one is set.
    /// Padding or a least size, which gives a flat box room.
    Room,
    /// A transition or an animation.
    Motion,
    /// Letters are drawn by a shadow, an outline or a background.
    TextEffect,
    /// It may lie over something other than its parent, or change that one's colour.
    Layering,
}

#[derive(Clone, Copy)]
pub struct CssSetting<'a> {
    pub property: Property,
    pub declared: Declared<'a>,
}

/// Adds what a declaration sets. A shorthand sets several properties.
pub fn add_settings<'a>(name: &str, declared: Declared<'a>, settings: &mut Vec<CssSetting<'a>>) {
    let mut set = |property, value: &'a str| {
        let value = if value.len() > MAX_VALUE_BYTES { "" } else { value };
        settings.push(CssSetting { property, declared: Declared { value, ..declared } });
    };
    let value = declared.value;
    match_ignore_ascii_case! { name,
        // A browser passes over a word that it does not know, so that an earlier `none` still holds.
        "display" => if values::is_one_of(value, &DISPLAYS) || value.contains('(') {
            set(Property::Display, value);
        },
        "background" => {
            let parts = values::parts(value);
            let is_a_colour = |part: &&str| Rgba::parse(part).is_some();
            let colour = parts.iter().copied().find(is_a_colour);
            let has_more = parts.iter().any(|part| part.contains('(') && !is_a_colour(part));
            match parts[..] {
                [only] if !values::is_one_of(only, &["none"]) => set(Property::BackgroundColour, only),
                _ => set(Property::BackgroundColour, colour.unwrap_or("transparent")),
            }
            set(Property::BackgroundImage, if has_more && parts.len() > 1 { value } else { "none" });
        },
        "font" => set(Property::FontSize, size_of_font(value)),
        "inset" => for (side, value) in SIDES.into_iter().zip(values::sides(&values::parts(value))) {
            set(side, value);
        },
        "margin" => {
            let [top, _, _, left] = values::sides(&values::parts(value));
            set(Property::MarginTop, top);
            set(Property::MarginLeft, left);
        },
        "background-clip" | "-webkit-background-clip" => if values::is_one_of(value, &["text"]) {
            set(Property::TextEffect, value);
        },
        "vertical-align" => if values::is_one_of(value, &["super", "sub"]) {
            set(Property::VerticalAlign, value);
        },
        "transition" | "-webkit-transition" | "transition-property" => if !only_recolours(value) {
            set(Property::Motion, value);
        },
        _ => if let Some(property) = property_named(name) {
            set(property, value);
        },
    }
}

/// Such a transition brings nothing into view.
fn only_recolours(transitions: &str) -> bool {
    const WORDS: [&str; 4] = ["color", "background", "border", "shadow"];
    let recolours = |one: &str| WORDS.iter().any(|word| one.contains(word));
    transitions.split(',').all(recolours)
}

/// The first length in `font`. A number before it is the weight.
fn size_of_font(value: &str) -> &str {
    let is_a_size = |part: &&str| part.contains('(') || values::fraction(part).is_some();
    let is_a_weight = |part: &&str| part.parse::<u16>().is_ok_and(|number| number > 0);
    values::parts(value).into_iter().filter(is_a_size).find(|part| !is_a_weight(part)).unwrap_or_default()
}

fn property_named(name: &str) -> Option<Property> {
    use Property::*;
    Some(match_ignore_ascii_case! { name,
        "visibility" => Visibility,
        "content-visibility" => ContentVisibility,
        "opacity" | "fill-opacity" => Opacity,
        "filter" => Filter,
        "font-size" => FontSize,
        "line-height" => LineHeight,
        "letter-spacing" => LetterSpacing,
        "color" => TextColour,
        "-webkit-text-fill-color" => TextFill,
        "fill" => Fill,
        "background-color" => BackgroundColour,
        "background-image" => BackgroundImage,
        "color-scheme" => ColourScheme,
        "position" => Position,
        "left" | "inset-inline-start" => Left,
        "top" | "inset-block-start" => Top,
        "right" | "inset-inline-end" => Right,
        "bottom" | "inset-block-end" => Bottom,
        "margin-left" | "margin-inline-start" => MarginLeft,
        "margin-top" | "margin-block-start" => MarginTop,
        "text-indent" => TextIndent,
        "transform" | "-webkit-transform" => Transform,
        "translate" => Translate,
        "scale" | "zoom" => Scale,
        "width" | "inline-size" => Width,
        "height" | "block-size" => Height,
        "max-width" | "max-inline-size" => MaxWidth,
        "max-height" | "max-block-size" => MaxHeight,
        "overflow" | "overflow-x" | "overflow-y" => Overflow,
        "clip" => Clip,
        "clip-path" | "-webkit-clip-path" => ClipPath,
        "text-decoration" | "text-decoration-line" => TextDecoration,
        "padding" | "padding-top" | "padding-bottom" | "padding-left" => Room,
        "min-height" | "min-width" | "flex" | "flex-grow" => Room,
        "transition-duration" | "will-change" => Motion,
        "animation" | "animation-name" | "-webkit-animation" => Motion,
        "text-shadow" | "-webkit-text-stroke" | "-webkit-text-stroke-width" | "stroke" => TextEffect,
        "grid-area" | "grid-row" | "box-shadow" | "mix-blend-mode" | "backdrop-filter" | "border-image" => Layering,
        _ => return None,
    })
}
