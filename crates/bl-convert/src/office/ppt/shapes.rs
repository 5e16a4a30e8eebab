//! The shapes of one slide, in the order in which they are drawn.

use std::collections::{BTreeMap, BTreeSet};

use bl_document::Inline;

use super::deck::{NUMBERINGS, later_records};
use super::text::{ShapeText, texts};
use crate::office::binary::ReadAt;
use crate::office::binary::art::{self, Record};

const DRAWING: u16 = 0x040c;
const ALL_SHAPES: u16 = 0xf002;
const GROUP: u16 = 0xf003;
const TEXT_BOX: u16 = 0xf00d;
const OWN_DATA: u16 = 0xf011;
const TEXT_OF_OUTLINE: u16 = 0x0f9e;
const PLACEHOLDER: u16 = 0x0bc3;
/// PowerPoint 2007 marks a header or a footer so.
const NEWER_MARGIN: u16 = 0x0420;
const OBJECT: u16 = 0x0bc1;
const IS_A_TABLE: u16 = 0x039f;
/// The placeholders for the date, the slide's number, the footer and the header.
const IN_THE_MARGIN: [u8; 4] = [7, 8, 9, 10];
/// The shapes of deeper groups are read in a row, without looking for tables among them.
const MAX_GROUP_DEPTH: usize = 16;

pub enum Shape {
    Text {
        text: ShapeText,
        is_placeholder: bool,
    },
    Margin(ShapeText),
    /// Each cell has the index of its column. One that another covers is absent.
    Table(Vec<Vec<(usize, ShapeText)>>),
    /// Drawn lettering, or the mark for a picture.
    Words(Inline),
    /// One that has no description.
    Picture,
    /// With its id.
    Object(u32),
}

/// `outline` has the texts that the document keeps for this page. Those that no shape shows come last.
pub fn of(page: Record<'_>, outline: Vec<ShapeText>) -> Vec<Shape> {
    let mut finder = Finder { outline: outline.into_iter().map(Some).collect(), shapes: Vec::new() };
    if let Some(group) = page.child(DRAWING).and_then(|drawing| drawing.child(ALL_SHAPES)?.child(GROUP)) {
        finder.add_group(group, 0);
    }
    let left_over = finder.outline.into_iter().flatten().map(|text| Shape::Text { text, is_placeholder: true });
    finder.shapes.into_iter().chain(left_over).collect()
}

struct Finder {
    outline: Vec<Option<ShapeText>>,
    shapes: Vec<Shape>,
}

impl Finder {
    /// A group's first shape stands for all of it.
    fn add_group(&mut self, group: Record<'_>, depth: usize) {
        let whole = group.child(art::SHAPE).unwrap_or_default();
        if whole.is_hidden_shape() {
            return;
        }
        if whole.property(IS_A_TABLE).is_some_and(|(flags, _)| flags & 1 == 1) {
            return self.add_table(group);
        }
        for child in group.children() {
            match child.kind {
                GROUP if depth < MAX_GROUP_DEPTH => self.add_group(child, depth + 1),
                GROUP => art::shapes_in(child.body).for_each(|shape| self.add_shape(shape)),
                art::SHAPE => self.add_shape(child),
                _ => {}
            }
        }
    }

    fn add_shape(&mut self, shape: Record<'_>) {
        let own_data = shape.child(OWN_DATA).unwrap_or_default();
        let placeholder = own_data.child(PLACEHOLDER).and_then(|placeholder| placeholder.body.u8_at(4));
        let object = own_data.child(OBJECT).and_then(|object| object.body.u32_at(0));
        let is_margin =
            placeholder.is_some_and(|kind| IN_THE_MARGIN.contains(&kind)) || own_data.child(NEWER_MARGIN).is_some();
        let found = match self.text_of(shape) {
            _ if shape.is_hidden_shape() => None,
            Some(text) if is_margin => Some(Shape::Margin(text)),
            Some(text) => Some(Shape::Text { text, is_placeholder: placeholder.is_some() }),
            None => object.map(Shape::Object).or_else(|| shape.words().map(Shape::Words)),
        };
        self.shapes.extend(found.or(shape.is_a_picture().then_some(Shape::Picture)));
    }

    fn text_of(&mut self, shape: Record<'_>) -> Option<ShapeText> {
        let text_box = shape.child(TEXT_BOX)?;
        let mut text = match text_box.child(TEXT_OF_OUTLINE) {
            Some(reference) => self.outline.get_mut(reference.body.size_at(0)?)?.take()?,
            None => texts(text_box.children()).pop()?,
        };
        let own_data = shape.child(OWN_DATA).unwrap_or_default();
        if let Some(numberings) = later_records(own_data).find(|record| record.kind == NUMBERINGS) {
            text.set_numberings(numberings.body);
        }
        Some(text)
    }

    /// A table is only boxes and lines, and their places make its rows and columns.
    fn add_table(&mut self, group: Record<'_>) {
        let mut rows: BTreeMap<i32, Vec<(i32, ShapeText)>> = BTreeMap::new();
        for shape in art::shapes_in(group.body) {
            let bounds = shape.child(art::PLACE_IN_GROUP).unwrap_or_default().body;
            let edge = |at| bounds.u32_at(at).unwrap_or_default().cast_signed();
            if let Some(text) = self.text_of(shape) {
                rows.entry(edge(4)).or_default().push((edge(0), text));
            }
        }
        let lefts: BTreeSet<_> = rows.values().flatten().map(|(left, _)| *left).collect();
        let lefts = Vec::from_iter(lefts);
        let mut table = Vec::new();
        for mut row in rows.into_values() {
            row.sort_by_key(|(left, _)| *left);
            table.push(
                row.into_iter().map(|(left, text)| (lefts.partition_point(|other| *other < left), text)).collect(),
            );
        }
        self.shapes.push(Shape::Table(table));
    }
}
