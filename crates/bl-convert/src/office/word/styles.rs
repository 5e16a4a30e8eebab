//! Word's styles, each with what it inherits.

use std::collections::HashMap;

use crate::office::builder::{Role, RunLook, Shift, is_monospaced};
use crate::office::package::Element;
use crate::office::symbols::SymbolFont;

/// Styles may be based on one another in a circle.
const MAX_ANCESTORS: usize = 20;
/// In half points. Text of this size is a speck.
const MAX_UNREADABLE_SIZE: u32 = 2;

/// How text is set. Each layer of styles changes some of it.
#[derive(Clone, Default)]
pub struct RunSetting {
    pub look: RunLook,
    pub font: Option<SymbolFont>,
    pub is_monospaced: bool,
    /// These two are in half points: the letters' size, and how far they are moved up.
    pub size: Option<u32>,
    pub height: i32,
    is_white: bool,
    is_shaded: bool,
}

/// What a paragraph's properties and its styles make of it.
#[derive(Clone, Default)]
pub struct ParagraphFormat {
    pub role: Role,
    pub list: Option<u32>,
    pub list_level: Option<usize>,
    pub setting: RunSetting,
}

#[derive(Default)]
pub struct WordStyles<'a> {
    /// Each style's ancestors, the furthest first, and then itself.
    chains: HashMap<&'a str, Vec<&'a Element>>,
    formats: HashMap<&'a str, ParagraphFormat>,
    default_id: &'a str,
}

impl<'a> WordStyles<'a> {
    pub fn of(root: &'a Element) -> Self {
        let id_of = |style: &'a Element| style.attr("styleId").unwrap_or_default();
        let by_id: HashMap<_, _> = root.children_named("style").map(|style| (id_of(style), style)).collect();
        let is_default =
            |style: &&Element| style.attr("type") == Some("paragraph") && style.flag("default") == Some(true);
        let mut styles = Self { default_id: root.children().find(is_default).map_or("", id_of), ..Self::default() };
        for (id, style) in &by_id {
            let parent = |style: &&'a Element| by_id.get(style.value_of("basedOn")?).copied();
            let mut chain: Vec<_> = std::iter::successors(Some(*style), parent).take(MAX_ANCESTORS).collect();
            chain.reverse();
            let mut format = ParagraphFormat::default();
            chain.iter().for_each(|style| format.apply_style(style));
            styles.formats.insert(id, format);
            styles.chains.insert(id, chain);
        }
        styles
    }

    pub fn format_of_style(&self, id: &str) -> Option<&ParagraphFormat> {
        self.formats.get(id)
    }

    /// `properties` is the paragraph's `pPr`.
    pub fn of_paragraph(&self, properties: &Element) -> ParagraphFormat {
        let id = properties.value_of("pStyle").unwrap_or(self.default_id);
        // A program may name one of Word's own styles without defining it.
        let by_name = || ParagraphFormat { role: Role::of_style(id).unwrap_or_default(), ..ParagraphFormat::default() };
        let mut format = self.formats.get(id).cloned().unwrap_or_else(by_name);
        format.apply(properties);
        format
    }

    pub fn of_run(&self, run: &Element, around: &RunSetting) -> RunSetting {
        let mut setting = around.clone();
        let Some(properties) = run.child("rPr") else { return setting };
        for style in properties.value_of("rStyle").and_then(|id| self.chains.get(id)).into_iter().flatten() {
            setting.look.style.code |= style.value_of("name").is_some_and(RunLook::is_style_for_code);
            style.children_named("rPr").for_each(|properties| setting.apply(properties));
        }
        setting.apply(properties);
        setting
    }
}

impl ParagraphFormat {
    fn apply_style(&mut self, style: &Element) {
        style.children_named("pPr").for_each(|properties| self.apply(properties));
        style.children_named("rPr").for_each(|properties| self.setting.apply(properties));
        if let Some(role) = style.value_of("name").and_then(Role::of_style) {
            self.role = role;
        }
    }

    fn apply(&mut self, properties: &Element) {
        match properties.value_of("outlineLvl").and_then(|level| level.parse::<u8>().ok()) {
            Some(level @ 0..9) => self.role = Role::heading(level + 1),
            Some(_) if matches!(self.role, Role::Heading { .. }) => self.role = Role::Body,
            _ => {}
        }
        if let Some(numbering) = properties.child("numPr") {
            self.list = numbering.value_of("numId").and_then(|id| id.parse().ok()).or(self.list);
            self.list_level = numbering.value_of("ilvl").and_then(|level| level.parse().ok()).or(self.list_level);
        }
        self.setting.is_shaded |= properties.child("shd").is_some_and(is_a_shade);
    }
}

impl RunSetting {
    /// White text is hidden only if it `is_on_paper`, with no cell, shape or picture that could lie behind it.
    pub fn is_hidden(&self, is_on_paper: bool) -> bool {
        let is_speck = self.size.is_some_and(|size| (1..=MAX_UNREADABLE_SIZE).contains(&size));
        self.look.hidden || is_speck || self.is_white && !self.is_shaded && is_on_paper
    }

    fn apply(&mut self, properties: &Element) {
        let mut is_struck = None;
        for property in properties.children() {
            let is_on = || property.flag("val") != Some(false);
            let value = || property.attr("val").unwrap_or_default();
            match property.name() {
                "b" => self.look.style.strong = is_on(),
                "i" => self.look.style.emphasis = is_on(),
                "strike" | "dstrike" => is_struck = is_struck.max(Some(is_on())),
                "vanish" => self.look.hidden = is_on(),
                "vertAlign" => self.look.shift = Shift::of_offset(value()),
                "color" => self.is_white = value().eq_ignore_ascii_case("ffffff"),
                "highlight" => self.is_shaded |= !matches!(value(), "none" | "white"),
                "shd" => self.is_shaded |= is_a_shade(property),
                // Word's effects can draw the edges of white letters.
                "textOutline" | "textFill" | "shadow" | "outline" | "emboss" | "imprint" | "glow" => {
                    self.is_shaded = true
                }
                "sz" => self.size = value().parse().ok(),
                "position" => self.height = value().parse().unwrap_or(0),
                "rFonts" if property.attr("ascii").or(property.attr("asciiTheme")).is_some() => {
                    self.font = property.attr("ascii").and_then(SymbolFont::named);
                    self.is_monospaced = property.attr("ascii").is_some_and(is_monospaced);
                }
                _ => {}
            }
        }
        self.look.style.struck = is_struck.unwrap_or(self.look.style.struck);
    }
}

fn is_a_shade(shading: &Element) -> bool {
    let has_fill = shading.attr("fill").is_some_and(|fill| fill != "auto" && !fill.eq_ignore_ascii_case("ffffff"));
    has_fill || shading.attr("val").is_some_and(|pattern| !matches!(pattern, "clear" | "nil"))
}
