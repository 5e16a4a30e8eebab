//! Paragraphs, lists, tables and shapes, wherever they stand.

use bl_document::{Block, Inline};
use bl_types::Failure;

use super::numbering::{OpenList, OpenLists};
use super::objects;
use super::rows::{CellCopies, OpenRow};
use super::spans::{Spans, is_all_monospaced, is_object};
use super::styles::{OpenStyles, SpanSetting};
use crate::office::builder::{Builder, Line, Role, one_line};
use crate::office::package::{Element, Package};

pub struct OpenBody<'a, 'file> {
    pub styles: OpenStyles<'a>,
    pub builder: &'a mut Builder,
    /// The bodies of the notes that the text has referred to.
    pub notes: Vec<&'a Element>,
    pub lists: OpenLists<'a>,
    package: &'a Package<'file>,
    copies: CellCopies,
}

impl<'a, 'file> OpenBody<'a, 'file> {
    pub fn new(styles: OpenStyles<'a>, package: &'a Package<'file>, builder: &'a mut Builder) -> Self {
        let (notes, lists, copies) = Default::default();
        Self { styles, builder, notes, lists, package, copies }
    }

    pub fn add(&mut self, element: &'a Element) -> Result<(), Failure> {
        match element.name() {
            _ if element.attr("display") == Some("none") || element.flag("is-hidden") == Some(true) => {}
            "p" | "h" => {
                self.lists.interrupt();
                self.add_paragraph(element, None)?;
            }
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
        self.lists.interrupt();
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
        if is_all_monospaced(paragraph, &setting, &self.styles) {
            self.builder.monospaced_paragraph(role, &text);
        } else {
            self.builder.paragraph(role, &text);
        }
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
                Role::Heading { level, label: self.lists.heading_label(paragraph, level, &self.styles) }
            }
            (own @ (Role::Heading { .. } | Role::Code), _) => own,
            (own, in_list) => in_list.unwrap_or(own),
        }
    }

    fn add_list(&mut self, list: &'a Element, outer: Option<OpenList<'a>>) -> Result<(), Failure> {
        let open = match outer {
            Some(outer) => {
                OpenList { style: list.attr("style-name").unwrap_or(outer.style), depth: outer.depth + 1, ..outer }
            }
            None => self.lists.begin(list, &self.styles),
        };
        for item in list.children() {
            for (place, child) in item.children().filter(|child| child.name() != "soft-page-break").enumerate() {
                match child.name() {
                    "list" => self.add_list(child, Some(open))?,
                    "p" | "h" if place == 0 && item.name() == "list-item" => {
                        let role = self.lists.count_item(item, open, &self.styles);
                        self.add_paragraph(child, Some(role))?;
                    }
                    "p" | "h" => self.add_paragraph(child, Some(Role::InItem { depth: open.depth }))?,
                    _ => self.add(child)?,
                }
            }
        }
        Ok(())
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
