//! Styles that are written as attributes.

use super::property::{CssSetting, add_settings};
use crate::html::declarations::Declared;
use crate::html::tag::Tag;

/// What old attributes such as `bgcolor` set, and those of SVG.
pub fn settings_by_markup<'a>(tag: &Tag<'a>) -> Vec<CssSetting<'a>> {
    let mut settings = Vec::new();
    let is_drawn = tag.is_in_svg();
    if !is_drawn && !matches!(tag.name, "font" | "body" | "table" | "thead" | "tbody" | "tr" | "td" | "th") {
        return settings;
    }
    for (key, value) in tag.element.value().attrs() {
        let (name, value) = match (tag.name, key) {
            ("font", "color") | ("body", "text") => ("color", value),
            (_, "bgcolor") => ("background-color", value),
            (_, "background") => ("background-image", value),
            (_, "display" | "visibility" | "opacity" | "fill" | "fill-opacity" | "font-size" | "stroke")
                if is_drawn =>
            {
                (key, value)
            }
            ("svg", "width" | "height") if matches!(value, "0" | "1") => ("display", "none"),
            ("text", "x") if value.parse::<f32>().is_ok_and(|place| place <= -9000.0) => ("display", "none"),
            _ => continue,
        };
        add_settings(name, Declared { value, is_important: false }, &mut settings);
    }
    settings
}
