//! OpenDocument's styles for text, paragraphs and lists.

use std::collections::HashMap;

use crate::office::builder::{Role, RunLook, Shift, is_monospaced};
use crate::office::lists::{LEVELS, Level, Levels};
use crate::office::numerals::Numerals;
use crate::office::package::Element;
use crate::office::symbols::SymbolFont;

/// Styles may be based on one another in a circle.
const MAX_ANCESTORS: usize = 20;
const MAX_SPECK_POINTS: f64 = 1.0;
/// The list style that numbers headings goes by this name here.
pub const OUTLINE: &str = "";

#[derive(Clone, Default)]
pub struct SpanSetting {
    pub look: RunLook,
    pub font: Option<SymbolFont>,
    pub is_monospaced: bool,
    is_white: bool,
    is_speck: bool,
}

/// A level with no marker has an empty pattern, as a bullet has.
#[derive(Default)]
pub struct ListStyle {
    pub levels: Levels,
    pub is_unmarked: [bool; LEVELS],
}

#[derive(Default)]
pub struct OpenStyles<'a> {
    by_family_and_name: HashMap<(&'a str, &'a str), &'a Element>,
    lists: HashMap<&'a str, ListStyle>,
    /// Nothing in the document could lie behind its text, so white text is hidden.
    pub is_on_paper: bool,
}

impl<'a> OpenStyles<'a> {
    /// The styles of a later root beat those of an earlier one.
    pub fn of(roots: &[&'a Element]) -> Self {
        Self::of_groups(roots.iter().flat_map(|root| root.children()).filter(|group| group.name().ends_with("styles")))
    }

    pub fn of_groups(groups: impl Iterator<Item = &'a Element>) -> Self {
        let mut styles = Self::default();
        for style in groups.flat_map(Element::children) {
            let name = style.attr("name").unwrap_or_default();
            match style.name() {
                "style" => {
                    styles.by_family_and_name.insert((style.attr("family").unwrap_or_default(), name), style);
                }
                "list-style" => {
                    styles.lists.insert(name, list_style_of(style));
                }
                "outline-style" => {
                    styles.lists.insert(OUTLINE, list_style_of(style));
                }
                _ => {}
            }
        }
        styles
    }

    pub fn list(&self, name: &str) -> Option<&ListStyle> {
        self.lists.get(name)
    }

    /// The style that the element names, and then its ancestors.
    pub fn chain(&self, family: &'a str, element: &'a Element) -> Vec<&'a Element> {
        self.chain_from(family, element.attr("style-name"))
    }

    fn chain_from(&self, family: &'a str, name: Option<&'a str>) -> Vec<&'a Element> {
        let named = |name: Option<&'a str>| self.by_family_and_name.get(&(family, name?)).copied();
        let first = named(name);
        std::iter::successors(first, |style| named(style.attr("parent-style-name"))).take(MAX_ANCESTORS).collect()
    }

    pub fn hides(&self, setting: &SpanSetting) -> bool {
        setting.look.hidden || setting.is_speck || setting.is_white && self.is_on_paper
    }

    pub fn role_of(&self, paragraph: &'a Element) -> Role {
        let names = self.chain("paragraph", paragraph).into_iter().filter_map(|style| style.attr("name"));
        names.chain(paragraph.attr("style-name")).find_map(Role::of_style).unwrap_or_default()
    }

    /// How the text of a paragraph or a span is set.
    pub fn setting_of(&self, family: &'a str, element: &'a Element, around: &SpanSetting) -> SpanSetting {
        self.setting_named(family, element.attr("style-name"), around)
    }

    pub fn setting_named(&self, family: &'a str, name: Option<&'a str>, around: &SpanSetting) -> SpanSetting {
        let mut setting = around.clone();
        for style in self.chain_from(family, name).into_iter().rev() {
            setting.look.style.code |= family == "text" && style.attr("name").is_some_and(RunLook::is_style_for_code);
            style.children_named("text-properties").for_each(|properties| setting.apply(properties));
        }
        setting
    }
}

impl SpanSetting {
    fn apply(&mut self, properties: &Element) {
        let RunLook { style, shift, hidden } = &mut self.look;
        if let Some(weight) = properties.attr("font-weight") {
            style.strong = weight == "bold" || weight.parse().is_ok_and(|weight: u32| weight >= 600);
        }
        style.emphasis = properties.attr("font-style").map_or(style.emphasis, |slant| slant != "normal");
        style.struck = ["text-line-through-style", "text-line-through-type"]
            .iter()
            .find_map(|name| properties.flag(name))
            .unwrap_or(style.struck);
        *shift = properties.attr("text-position").map_or(*shift, Shift::of_offset);
        *hidden = properties.attr("display").map_or(*hidden, |display| display == "none");
        self.font = properties.attr("font-name").map_or(self.font, SymbolFont::named);
        self.is_monospaced = properties.attr("font-name").map_or(self.is_monospaced, is_monospaced);
        self.is_white = properties.attr("color").map_or(self.is_white, is_white);
        self.is_speck =
            properties.attr("font-size").and_then(points).map_or(self.is_speck, |size| size <= MAX_SPECK_POINTS);
    }
}

pub fn is_white(colour: &str) -> bool {
    colour.eq_ignore_ascii_case("#ffffff")
}

/// From a length such as `2.5cm`.
pub fn points(length: &str) -> Option<f64> {
    const POINTS_A_UNIT: [(&str, f64); 4] = [("pt", 1.0), ("in", 72.0), ("cm", 28.35), ("mm", 2.835)];
    POINTS_A_UNIT.iter().find_map(|(unit, points)| Some(length.strip_suffix(unit)?.parse::<f64>().ok()? * points))
}

fn list_style_of(style: &Element) -> ListStyle {
    let mut list = ListStyle::default();
    for element in style.children() {
        let Some(number @ 1..=LEVELS) = element.number("level") else { continue };
        let Some(sample) = element.attr("num-format") else { continue };
        list.is_unmarked[number - 1] = sample.is_empty();
        let shown = if sample.is_empty() { 0 } else { element.number("display-levels").unwrap_or(1).min(number) };
        let outer_levels = (number + 1 - shown..=number).filter(|level| !list.is_unmarked[level - 1]);
        let numbers: Vec<_> = outer_levels.map(|level| format!("%{level}")).collect();
        let [prefix, suffix] = ["num-prefix", "num-suffix"].map(|name| element.attr(name).unwrap_or_default());
        list.levels[number - 1] = Level {
            numerals: numerals_like(sample),
            start: element.number("start-value").unwrap_or(1),
            pattern: if sample.is_empty() { String::new() } else { format!("{prefix}{}{suffix}", numbers.join(".")) },
            ..Level::default()
        };
    }
    list
}

/// A style names its numerals by the first of them.
fn numerals_like(sample: &str) -> Numerals {
    match sample.chars().next() {
        Some('a') => Numerals::LowerLetters,
        Some('A') => Numerals::UpperLetters,
        Some('i') => Numerals::LowerRoman,
        Some('I') => Numerals::UpperRoman,
        Some('0') => Numerals::TwoDigits,
        Some('一') => Numerals::Chinese,
        Some('甲') => Numerals::Stems,
        Some('①') => Numerals::Circled,
        _ => Numerals::Decimal,
    }
}
