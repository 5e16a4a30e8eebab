//! Paragraphs and tables, wherever they stand: in the text, a cell, a text box, a note or a header.

use std::collections::BTreeMap;

use bl_document::{Block, Inline};
use bl_types::Failure;

use super::numbering::WordLists;
use super::runs::{NoteReference, Runs};
use super::styles::WordStyles;
use crate::office::builder::{Builder, Cell, Line, Role};
use crate::office::package::{Element, PartSource};
use crate::office::{drawing, math};

/// Reads an `altChunk`, which is a file of another format.
pub type ReadChunk = fn(&Element, &PartSource<'_, '_>, &mut Builder) -> Result<(), Failure>;

pub struct WordBody<'a> {
    pub styles: &'a WordStyles<'a>,
    pub numbering: WordLists<'a>,
    pub builder: &'a mut Builder,
    pub read_chunk: ReadChunk,
    /// Nothing could lie behind the text that is being read.
    pub is_on_paper: bool,
    /// Those that the text has not yet referred to, each with its author, by their ids.
    pub comments: BTreeMap<i64, (String, Inline)>,
    pub notes: Vec<NoteReference>,
    /// The ids of the headers and footers that some section shows.
    pub margins: Vec<String>,
}

impl WordBody<'_> {
    pub fn add(&mut self, element: &Element, source: &PartSource<'_, '_>) -> Result<(), Failure> {
        match element.name() {
            "p" => self.add_paragraph(element, source)?,
            "tbl" => self.add_table(element, source)?,
            "oMath" => self.builder.formula(&math::to_tex(element)),
            "altChunk" => {
                let outcome = (self.read_chunk)(element, source, self.builder);
                self.builder.or_gap("an inserted file", outcome)?;
            }
            "sectPr" => self.note_margins(element),
            "bookmarkStart" => element.attr("name").into_iter().for_each(|name| self.builder.anchor(name)),
            "del" | "moveFrom" | "sdtPr" | "tcPr" | "Fallback" => {}
            _ => self.add_children(element, source)?,
        }
        Ok(())
    }

    /// The blocks of a cell or a note.
    pub fn blocks_of(&mut self, parent: &Element, source: &PartSource<'_, '_>) -> Result<Vec<Block>, Failure> {
        let outer = self.builder.begin_nested();
        let outcome = self.add_off_paper(parent, source);
        let blocks = self.builder.end_nested(outer);
        outcome.map(|()| blocks)
    }

    fn add_children(&mut self, parent: &Element, source: &PartSource<'_, '_>) -> Result<(), Failure> {
        parent.children().try_for_each(|child| self.add(child, source))
    }

    fn add_off_paper(&mut self, parent: &Element, source: &PartSource<'_, '_>) -> Result<(), Failure> {
        let was_on_paper = std::mem::take(&mut self.is_on_paper);
        let outcome = self.add_children(parent, source);
        self.is_on_paper = was_on_paper;
        outcome
    }

    fn add_paragraph(&mut self, paragraph: &Element, source: &PartSource<'_, '_>) -> Result<(), Failure> {
        let plain = Element::default();
        let properties = paragraph.child("pPr").unwrap_or(&plain);
        let format = self.styles.of_paragraph(properties);
        let mut runs = Runs {
            styles: self.styles,
            builder: self.builder,
            notes: &mut self.notes,
            is_on_paper: self.is_on_paper,
            line: Line::default(),
            attached: Vec::new(),
            open_fields: Vec::new(),
            last_on_line: None,
            has_ordinary_font: false,
        };
        runs.add(paragraph, &format.setting, source);
        let (text, attached, has_ordinary_font) = (runs.line.take(), runs.attached, runs.has_ordinary_font);
        // A paragraph that is deleted or hidden with its end takes no number, but one that is only empty does.
        let is_deleted = ["del", "moveFrom"].iter().any(|change| properties.at(&["rPr", change]).is_some());
        let is_gone = is_deleted || self.styles.of_run(properties, &format.setting).look.hidden;
        let only_ends_a_section = properties.child("sectPr").is_some();
        if !text.text().trim().is_empty() || !(is_gone || only_ends_a_section) {
            let role = self.numbering.role_of(format, properties);
            if has_ordinary_font {
                self.builder.paragraph(role, &text);
            } else {
                self.builder.monospaced_paragraph(role, &text);
            }
        }
        properties.children_named("sectPr").for_each(|section| self.note_margins(section));
        attached.into_iter().try_for_each(|element| self.add_attached(element, source))
    }

    fn add_attached(&mut self, element: &Element, source: &PartSource<'_, '_>) -> Result<(), Failure> {
        match element.name() {
            "txbxContent" => self.add_off_paper(element, source)?,
            "txBody" => drawing::text::add(element, &[], source, self.builder),
            "textpath" => self.builder.paragraph(Role::Body, &element.attr("string").unwrap_or_default().into()),
            "commentReference" => {
                if let Some((author, text)) = element.number("id").and_then(|id| self.comments.remove(&id)) {
                    self.builder.comment(&author, &text);
                }
            }
            _ => drawing::add_graphic(element, source, self.builder)?,
        }
        Ok(())
    }

    fn add_table(&mut self, table: &Element, source: &PartSource<'_, '_>) -> Result<(), Failure> {
        let count = |owner: &Element, path: &[&str]| owner.at(path).and_then(|setting| setting.number("val"));
        let mut rows = Vec::new();
        // Content controls may stand around rows and cells.
        for row in table.find_all("tr").into_iter().filter(|row| is_shown(row)) {
            let before = count(row, &["trPr", "gridBefore"]).filter(|columns| *columns > 0);
            let mut cells = Vec::from_iter(before.map(|columns| Cell { blocks: Vec::new(), columns }));
            for cell in row.find_all("tc") {
                let is_covered = cell.at(&["tcPr", "vMerge"]).is_some_and(|merge| merge.attr("val") != Some("restart"));
                let blocks = if is_covered && !rows.is_empty() { Vec::new() } else { self.blocks_of(cell, source)? };
                cells.push(Cell { blocks, columns: count(cell, &["tcPr", "gridSpan"]).unwrap_or(1) });
            }
            rows.push(cells);
        }
        self.builder.table(rows);
        Ok(())
    }

    fn note_margins(&mut self, section: &Element) {
        let has_first_page = section.child("titlePg").is_some_and(|setting| setting.flag("val") != Some(false));
        for reference in
            section.children().filter(|child| matches!(child.name(), "headerReference" | "footerReference"))
        {
            if has_first_page || reference.attr("type") != Some("first") {
                self.margins.extend(reference.prefixed_attr("id").map(str::to_owned));
            }
        }
    }
}

fn is_shown(row: &Element) -> bool {
    let is_hidden = row.at(&["trPr", "hidden"]).is_some_and(|hidden| hidden.flag("val") != Some(false));
    !is_hidden && row.at(&["trPr", "del"]).is_none()
}
