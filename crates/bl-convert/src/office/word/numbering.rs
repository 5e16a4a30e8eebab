//! Word's lists, and the numbers of their items.

use std::collections::HashMap;

use super::styles::{ParagraphFormat, WordStyles};
use crate::office::builder::Role;
use crate::office::lists::{Counters, LEVELS, Level, Levels};
use crate::office::numerals::Numerals;
use crate::office::package::Element;

/// Word indents by this many twentieths of a point for each step.
const INDENT_STEP: usize = 360;

#[derive(Default)]
pub struct WordLists<'a> {
    lists: HashMap<u32, WordList<'a>>,
    /// Lists of one definition count on from one another.
    counters: HashMap<&'a str, Counters>,
}

#[derive(Default)]
struct WordList<'a> {
    definition: &'a str,
    levels: Levels,
    elements: [Option<&'a Element>; LEVELS],
    /// The number of its first item at each level, if it does not count on.
    restarts: [Option<u32>; LEVELS],
    /// How far its outermost level is indented, in steps. A list is often nested in another by that alone.
    indent: Option<usize>,
}

impl<'a> WordLists<'a> {
    pub fn of(root: &'a Element, styles: &WordStyles<'_>) -> Self {
        let definitions: HashMap<_, _> =
            root.children_named("abstractNum").map(|one| (one.attr("abstractNumId"), one)).collect();
        let lists: HashMap<u32, _> =
            root.children_named("num").filter_map(|list| Some((list.number("numId")?, list))).collect();
        let definition_of = |list: &'a Element| definitions.get(&list.value_of("abstractNumId")).copied();
        // A definition may only name a style, whose own list has the levels.
        let linked = |definition: &Element| {
            definition_of(lists.get(&styles.format_of_style(definition.value_of("numStyleLink")?)?.list?)?)
        };
        let mut numbering = Self::default();
        for (id, list) in &lists {
            if let Some(definition) = definition_of(list) {
                numbering.lists.insert(*id, WordList::of(list, linked(definition).unwrap_or(definition)));
            }
        }
        numbering
    }

    /// Counts the paragraph, if it is in a list. `properties` is its `pPr`.
    pub fn role_of(&mut self, format: ParagraphFormat, properties: &Element) -> Role {
        let Some(list) = format.list.and_then(|id| self.lists.get_mut(&id)) else { return format.role };
        let level = format.list_level.or_else(|| list.level_of_style(properties.value_of("pStyle")?));
        let level = level.unwrap_or(0).min(LEVELS - 1);
        let counters = self.counters.entry(list.definition).or_default();
        let label = counters.next(&list.levels, level, list.restarts[level].take());
        let is_bullet = list.elements[level].is_none_or(|element| numerals_name(element) == "bullet");
        match format.role {
            Role::Heading { level, .. } => Role::Heading { level, label },
            role if role == Role::Code || label.trim().is_empty() && !is_bullet => role,
            _ => Role::Item { depth: list.indent(properties, level) + level, label },
        }
    }
}

impl<'a> WordList<'a> {
    fn of(list: &'a Element, definition: &'a Element) -> Self {
        let mut own = Self { definition: definition.attr("abstractNumId").unwrap_or_default(), ..Self::default() };
        for entry in definition.children_named("lvl").chain(list.children_named("lvlOverride")) {
            let Some(level) = entry.number("ilvl").filter(|level: &usize| *level < LEVELS) else { continue };
            if let Some(element) = if entry.name() == "lvl" { Some(entry) } else { entry.child("lvl") } {
                own.levels[level] = level_of(element);
                own.elements[level] = Some(element);
            }
            if let Some(start) = entry.value_of("startOverride").and_then(|start| start.parse().ok()) {
                own.levels[level].start = start;
                own.restarts[level] = Some(start);
            }
        }
        own
    }

    fn level_of_style(&self, id: &str) -> Option<usize> {
        self.elements.iter().position(|level| level.is_some_and(|level| level.value_of("pStyle") == Some(id)))
    }

    fn indent(&mut self, properties: &Element, level: usize) -> usize {
        let left = |properties: &Element| {
            let indent = properties.child("ind")?;
            indent.number::<u16>("left").or(indent.number("start")).map(usize::from)
        };
        let own = left(properties).filter(|_| level == 0);
        let defined = self.elements[0].and_then(|outermost| left(outermost.child("pPr")?));
        *self.indent.get_or_insert((own.or(defined).unwrap_or(0) + INDENT_STEP / 2) / INDENT_STEP)
    }
}

fn numerals_name(level: &Element) -> &str {
    level.value_of("numFmt").unwrap_or("decimal")
}

fn level_of(element: &Element) -> Level {
    let name = numerals_name(element);
    let numerals = match name {
        "decimalZero" => Numerals::TwoDigits,
        "lowerLetter" => Numerals::LowerLetters,
        "upperLetter" => Numerals::UpperLetters,
        "lowerRoman" => Numerals::LowerRoman,
        "upperRoman" => Numerals::UpperRoman,
        "ideographTraditional" => Numerals::Stems,
        _ if name.contains("Counting") || name == "ideographDigital" => Numerals::Chinese,
        _ if name.starts_with("decimalEnclosedCircle") => Numerals::Circled,
        _ => Numerals::Decimal,
    };
    let written = element.value_of("lvlText").unwrap_or_default();
    let pattern = match name {
        "bullet" => String::new(),
        "none" => written.replace(&format!("%{}", u32::from(element.number::<u8>("ilvl").unwrap_or(0)) + 1), ""),
        _ => written.to_owned(),
    };
    Level {
        numerals,
        start: element.value_of("start").and_then(|start| start.parse().ok()).unwrap_or(0),
        pattern,
        never_restarts: element.value_of("lvlRestart") == Some("0"),
        is_legal: element.child("isLgl").is_some_and(|legal| legal.flag("val") != Some(false)),
    }
}
