//! Paragraphs, lists, tables and shapes, wherever they stand.

use std::collections::HashMap;

use bl_document::{Block, Inline};
use bl_types::Failure;

use super::objects;
use super::rows::{CellCopies, OpenRow};
use super::spans::{Spans, is_object};
use super::styles::{ListStyle, OUTLINE, OpenStyles, SpanSetting};
use crate::office::builder::{Builder, Line, Role, one_line};
use crate::office::lists::{Counters, LEVELS};
use crate::office::package::{Element, Package};

pub struct OpenBody<'a, 'file> {
    pub styles: OpenStyles<'a>,
    pub builder: &'a mut Builder,
    /// The bodies of the notes that the text has referred to.
    pub notes: Vec<&'a Element>,
    package: &'a Package<'file>,
    /// Each list has one, which those that continue it share. The first is the headings'.
    counters: Vec<Counters>,
    /// Places among the counters: of the last list of each style, and of each list that has an id.
    last_of_style: HashMap<&'a str, usize>,
    by_id: HashMap<&'a str, usize>,
    copies: CellCopies,
}

#[derive(Clone, Copy)]
struct OpenList<'a> {
    style: &'a str,
    counters: usize,
    depth: usize,
}

impl<'a, 'file> OpenBody<'a, 'file> {
    pub fn new(styles: OpenStyles<'a>, package: &'a Package<'file>, builder: &'a mut Builder) -> Self {
        let (last_of_style, by_id) = Default::default();
        let counters = vec![Counters::default()];
        Self {
            styles,
            builder,
            notes: Vec::new(),
            package,
            counters,
            last_of_style,
            by_id,
            copies: CellCopies::default(),
        }
    }

    pub fn add(&mut self, element: &'a Element) -> Result<(), Failure> {
        match element.name() {
            _ if element.attr("display") == Some("none") || element.flag("is-hidden") == Some(true) => {}
            "p" | "h" => self.add_paragraph(element, None)?,
            "list" => self.add_list(element, None)?,
            "table" => self.add_table(element)?,
            "annotation" => {
                let text = one_line(&self.blocks_of(element)?);
                self.builder.comment(&element.child("creator").map(Element::text).unwrap_or_default(), &text);
            }
            // The text is read as if every change were accepted.
            "tracked-changes" | "forms" => {}
            _ if is_object(element) => {
                let mut line = Line::default();
                let chart = objects::add_to_line(element, self.package, &mut line, self.builder)?;
                self.builder.paragraph(Role::Body, &line.take());
                chart.inspect(|root| objects::add_chart(root, self.builder));
                // A picture may have text on it.
                self.add_children(element)?;
            }
            _ => self.add_children(element)?,
        }
        Ok(())
    }

    /// The blocks of a cell or a note.
    pub fn blocks_of(&mut self, parent: &'a Element) -> Result<Vec<Block>, Failure> {
        let outer = self.builder.begin_nested();
        let outcome = self.add_children(parent);
        let blocks = self.builder.end_nested(outer);
        outcome.map(|()| blocks)
    }

    fn add_children(&mut self, parent: &'a Element) -> Result<(), Failure> {
        parent.children().try_for_each(|child| self.add(child))
    }

    /// `in_list` is its role in the list that it stands in.
    fn add_paragraph(&mut self, paragraph: &'a Element, in_list: Option<Role>) -> Result<(), Failure> {
        let mut fields = paragraph.children().chain(paragraph.children_named("span").flat_map(Element::children));
        if fields.any(|field| field.name() == "hidden-paragraph" && field.flag("is-hidden") == Some(true)) {
            return Ok(());
        }
        let setting = self.styles.setting_of("paragraph", paragraph, &SpanSetting::default());
        let mut spans = Spans {
            styles: &self.styles,
            package: self.package,
            builder: self.builder,
            notes: &mut self.notes,
            line: Line::default(),
            attached: Vec::new(),
            charts: Vec::new(),
        };
        spans.add(paragraph, &setting)?;
        let (text, attached, charts): (Inline, _, _) = (spans.line.take(), spans.attached, spans.charts);
        let role = self.role_of(paragraph, in_list);
        self.builder.paragraph(role, &text);
        charts.iter().for_each(|root| objects::add_chart(root, self.builder));
        attached.into_iter().try_for_each(|element| self.add(element))
    }

    fn role_of(&mut self, paragraph: &'a Element, in_list: Option<Role>) -> Role {
        let own = match paragraph.name() {
            "h" => Role::heading(paragraph.number("outline-level").unwrap_or(1).max(1)),
            _ => self.styles.role_of(paragraph),
        };
        match (own, in_list) {
            (Role::Heading { level, .. }, Some(Role::Item { label, .. })) => Role::Heading { level, label },
            (Role::Heading { level, .. }, None) if paragraph.name() == "h" => {
                Role::Heading { level, label: self.heading_label(paragraph, level) }
            }
            (own @ (Role::Heading { .. } | Role::Code), _) => own,
            (own, in_list) => in_list.unwrap_or(own),
        }
    }

    fn heading_label(&mut self, heading: &'a Element, level: u8) -> String {
        let own_list = self.styles.chain("paragraph", heading).iter().find_map(|style| style.attr("list-style-name"));
        let is_numbered = own_list != Some("") && heading.flag("is-list-header") != Some(true);
        let Some(outline) = self.styles.list(OUTLINE).filter(|_| is_numbered) else { return String::new() };
        self.counters[0].next(&outline.levels, usize::from(level - 1), heading.number("start-value"))
    }

    fn add_list(&mut self, list: &'a Element, outer: Option<OpenList<'a>>) -> Result<(), Failure> {
        let open = match outer {
            Some(outer) => {
                OpenList { style: list.attr("style-name").unwrap_or(outer.style), depth: outer.depth + 1, ..outer }
            }
            None => self.begin_list(list),
        };
        for item in list.children() {
            for (place, child) in item.children().filter(|child| child.name() != "soft-page-break").enumerate() {
                match child.name() {
                    "list" => self.add_list(child, Some(open))?,
                    "p" | "h" if place == 0 && item.name() == "list-item" => {
                        let role = self.count_item(item, open);
                        self.add_paragraph(child, Some(role))?;
                    }
                    "p" | "h" => self.add_paragraph(child, Some(Role::InItem { depth: open.depth }))?,
                    _ => self.add(child)?,
                }
            }
        }
        Ok(())
    }

    fn begin_list(&mut self, list: &'a Element) -> OpenList<'a> {
        let first_paragraph = || {
            self.styles
                .chain("paragraph", list.find("p").or(list.find("h"))?)
                .into_iter()
                .find_map(|style| style.attr("list-style-name"))
        };
        let style = list.attr("style-name").or_else(first_paragraph).unwrap_or("none");
        let named = list.attr("continue-list").and_then(|id| self.by_id.get(id));
        let last = self.last_of_style.get(style).filter(|_| list.flag("continue-numbering") == Some(true));
        let counters = named.or(last).copied().unwrap_or(self.counters.len());
        if counters == self.counters.len() {
            self.counters.push(Counters::default());
        }
        self.last_of_style.insert(style, counters);
        self.by_id.extend(list.attr("id").map(|id| (id, counters)));
        OpenList { style, counters, depth: 0 }
    }

    fn count_item(&mut self, item: &Element, OpenList { style, counters, depth }: OpenList<'a>) -> Role {
        let bullets = ListStyle::default();
        let style = self.styles.list(item.attr("style-override").unwrap_or(style)).unwrap_or(&bullets);
        let label = self.counters[counters].next(&style.levels, depth, item.number("start-value"));
        if style.is_unmarked[depth.min(LEVELS - 1)] { Role::InItem { depth } } else { Role::Item { depth, label } }
    }

    fn add_table(&mut self, table: &'a Element) -> Result<(), Failure> {
        let mut rows = Vec::new();
        for element in table.find_all("table-row") {
            let mut row = OpenRow::default();
            for cell in element.children() {
                let blocks = if cell.name() == "table-cell" { self.blocks_of(cell)? } else { Vec::new() };
                row.add(cell, blocks, &mut self.copies)?;
            }
            let count = self.copies.count(&row.cells, element.number("number-rows-repeated"))?;
            rows.extend(std::iter::repeat_n(row.cells, count));
        }
        self.builder.table(rows);
        Ok(())
    }
}
