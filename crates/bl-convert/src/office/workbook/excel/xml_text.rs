//! Texts and fonts as the XML of a workbook has them.

use crate::office::builder::Shift;
use crate::office::package::Element;
use crate::office::workbook::styles::{CellFont, RichText};

pub fn font(font: &Element) -> CellFont {
    let is_on = |name| font.child(name).is_some_and(|switch| switch.flag("val") != Some(false));
    let shift = match font.value_of("vertAlign") {
        Some("superscript") => Shift::Raised,
        Some("subscript") => Shift::Lowered,
        _ => Shift::None,
    };
    CellFont { is_bold: is_on("b"), is_struck: is_on("strike"), shift }
}

/// The readings that Japanese texts have beside their runs are left out.
pub fn rich_text(text: &Element) -> RichText {
    let mut runs = Vec::with_capacity(1);
    for child in text.children() {
        match (child.name(), child.child("t")) {
            ("t", _) => runs.push((unescaped(&child.text()), None)),
            ("r", Some(words)) => runs.push((unescaped(&words.text()), child.child("rPr").map(font))),
            _ => {}
        }
    }
    RichText(runs)
}

/// Excel writes a character that XML cannot hold as `_x000D_`.
pub fn unescaped(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    let mut rest = text;
    while let Some((before, after)) = rest.split_once("_x") {
        plain.push_str(before);
        let code = after.get(..5).and_then(|code| u32::from_str_radix(code.strip_suffix('_')?, 16).ok());
        match code.and_then(char::from_u32) {
            Some(c) => {
                plain.push(c);
                rest = &after[5..];
            }
            None => {
                plain.push_str("_x");
                rest = after;
            }
        }
    }
    plain + rest
}
