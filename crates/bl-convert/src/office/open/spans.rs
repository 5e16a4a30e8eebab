//! The text of one paragraph, and what is attached to it.

use bl_types::Failure;

use super::objects;
use super::styles::{OpenStyles, SpanSetting, is_white};
use crate::office::builder::{Builder, Line};
use crate::office::package::{Element, Node, Package};

/// Only code keeps a run of spaces, and none is indented further.
const MAX_SPACES: usize = 200;
const SHAPES: [&str; 14] = [
    "frame",
    "g",
    "custom-shape",
    "rect",
    "ellipse",
    "circle",
    "polygon",
    "regular-polygon",
    "polyline",
    "path",
    "line",
    "connector",
    "caption",
    "measure",
];

pub fn is_shape(element: &Element) -> bool {
    SHAPES.contains(&element.name())
}

/// A frame of a picture, a formula or a chart.
pub fn is_object(shape: &Element) -> bool {
    shape.name() == "frame" && shape.child("text-box").or(shape.child("table")).is_none()
}

pub struct Spans<'a, 'xml, 'file> {
    pub styles: &'a OpenStyles<'xml>,
    pub package: &'a Package<'file>,
    pub builder: &'a mut Builder,
    /// The bodies of all the document's notes so far.
    pub notes: &'a mut Vec<&'xml Element>,
    pub line: Line,
    /// These two are read after the paragraph: shapes and comments, and the roots of charts.
    pub attached: Vec<&'xml Element>,
    pub charts: Vec<Element>,
}

impl<'xml> Spans<'_, 'xml, '_> {
    pub fn add(&mut self, parent: &'xml Element, setting: &SpanSetting) -> Result<(), Failure> {
        for node in parent.nodes() {
            match node {
                Node::Element(child) => self.add_element(child, setting)?,
                Node::Text(_) if self.styles.hides(setting) => {}
                Node::Text(text) => {
                    let spaced = text.chars().map(|c| if c.is_ascii_whitespace() { ' ' } else { c });
                    let drawn = spaced.map(|c| setting.font.map_or(c, |font| font.draws(c)));
                    self.line.push(&String::from_iter(drawn), &setting.look);
                }
            }
        }
        Ok(())
    }

    fn add_element(&mut self, element: &'xml Element, setting: &SpanSetting) -> Result<(), Failure> {
        match element.name() {
            "span" => self.add(element, &self.styles.setting_of("text", element, setting))?,
            "a" => {
                let mut linked = setting.clone();
                linked.look.style.link = element.attr("href").map(str::to_owned);
                self.add(element, &linked)?;
            }
            "annotation" => self.attached.push(element),
            _ if setting.look.hidden || element.flag("is-hidden") == Some(true) => {}
            "s" => self.line.push(&" ".repeat(element.number("c").unwrap_or(1).min(MAX_SPACES)), &setting.look),
            "tab" => self.line.push_plain("\t"),
            "line-break" => self.line.push_plain("\n"),
            "bookmark" | "bookmark-start" => {
                element.attr("name").into_iter().for_each(|name| self.builder.anchor(name))
            }
            "note" => {
                self.notes.extend(element.child("note-body"));
                self.line.push_note_mark(self.notes.len());
            }
            // A copy of a list's number, a reading aid, a macro and a link's events.
            "number" | "ruby-text" | "script" | "event-listeners" => {}
            // On a slide this holds only a prompt.
            "page-number" if element.text().starts_with('<') => {}
            _ if is_object(element) => {
                self.charts.extend(objects::add_to_line(element, self.package, &mut self.line, self.builder)?);
            }
            _ if is_shape(element) => self.attached.push(element),
            _ => self.add(element, setting)?,
        }
        Ok(())
    }
}

/// Whether all the words of a paragraph or a span that is set so are in a typewriter's font.
pub fn is_all_monospaced<'a>(element: &'a Element, setting: &SpanSetting, styles: &OpenStyles<'a>) -> bool {
    element.nodes().iter().all(|node| match node {
        Node::Text(text) => setting.is_monospaced || text.trim().is_empty(),
        Node::Element(child) if is_shape(child) => false,
        Node::Element(child) => is_all_monospaced(child, &styles.setting_of("text", child, setting), styles),
    })
}

/// Whether it holds a colour, a picture or a shape that text could stand on.
pub fn has_backdrop(element: &Element) -> bool {
    let is_coloured =
        element.attr("background-color").is_some_and(|colour| colour != "transparent" && !is_white(colour));
    let is_filled = element.flag("fill") == Some(true) || element.attr("href").is_some() && element.name() != "a";
    is_coloured || is_filled || is_shape(element) || element.children().any(has_backdrop)
}
