//! The numbers of OpenDocument's headings and items.

use std::collections::HashMap;

use super::styles::{ListStyle, OUTLINE, OpenStyles};
use crate::office::builder::Role;
use crate::office::lists::{Counters, LEVELS};
use crate::office::package::Element;

#[derive(Default)]
pub struct OpenLists<'a> {
    /// There a list counts on from the one just before it, as each change of style begins a new one.
    pub are_on_slides: bool,
    headings: Counters,
    /// Each list has one, which those that continue it share.
    counters: Vec<Counters>,
    /// Places among the counters: of the list just before, of the last of each style, and of each that has an id.
    adjacent: Option<usize>,
    last_of_style: HashMap<&'a str, usize>,
    by_id: HashMap<&'a str, usize>,
    /// The pattern of the last item's label at each depth.
    patterns: [String; LEVELS],
}

#[derive(Clone, Copy)]
pub struct OpenList<'a> {
    pub style: &'a str,
    pub counters: usize,
    pub depth: usize,
}

impl<'a> OpenLists<'a> {
    pub fn heading_label(&mut self, heading: &'a Element, level: u8, styles: &OpenStyles<'a>) -> String {
        let is_numbered = list_style_of(heading, styles) != Some("") && heading.flag("is-list-header") != Some(true);
        let Some(outline) = styles.list(OUTLINE).filter(|_| is_numbered) else { return String::new() };
        self.headings.next(&outline.levels, usize::from(level - 1), heading.number("start-value"))
    }

    /// For a list that lies in no other.
    pub fn begin(&mut self, list: &'a Element, styles: &OpenStyles<'a>) -> OpenList<'a> {
        let of_first_paragraph = || list_style_of(list.find("p").or(list.find("h"))?, styles);
        let style = list.attr("style-name").or_else(of_first_paragraph).unwrap_or("none");
        let named = list.attr("continue-list").and_then(|id| self.by_id.get(id));
        let last = self.last_of_style.get(style).filter(|_| list.flag("continue-numbering") == Some(true));
        let continued = if self.are_on_slides { self.adjacent } else { named.or(last).copied() };
        let counters = continued.unwrap_or(self.counters.len());
        if continued.is_none() {
            self.counters.push(Counters::default());
        }
        self.adjacent = Some(counters);
        self.last_of_style.insert(style, counters);
        self.by_id.extend(list.attr("id").map(|id| (id, counters)));
        OpenList { style, counters, depth: 0 }
    }

    /// Something stands between the last list and the next.
    pub fn interrupt(&mut self) {
        self.adjacent = None;
    }

    pub fn count_item(&mut self, item: &Element, list: OpenList<'a>, styles: &OpenStyles<'a>) -> Role {
        let bullets = ListStyle::default();
        let style = styles.list(item.attr("style-override").unwrap_or(list.style)).unwrap_or(&bullets);
        let depth = list.depth.min(LEVELS - 1);
        let level = &style.levels[depth];
        let restarts = self.are_on_slides && self.patterns[depth] != level.pattern;
        self.patterns[depth].clone_from(&level.pattern);
        let start = item.number("start-value").or(restarts.then_some(level.start));
        let label = self.counters[list.counters].next(&style.levels, depth, start);
        if style.is_unmarked[depth] { Role::InItem { depth } } else { Role::Item { depth, label } }
    }
}

fn list_style_of<'a>(paragraph: &'a Element, styles: &OpenStyles<'a>) -> Option<&'a str> {
    styles.chain("paragraph", paragraph).into_iter().find_map(|style| style.attr("list-style-name"))
}
