//! The text of one paragraph, and what is attached to it.

use bl_document::Style;

use super::drawings;
use super::styles::{RunSetting, WordStyles};
use crate::office::builder::{Builder, Line, RunLook, Shift};
use crate::office::package::{Element, PartSource};
use crate::office::symbols::SymbolFont;
use crate::office::{fields, math};

/// Fields within fields that go deeper give only their text.
const MAX_OPEN_FIELDS: usize = 32;
/// These two are in half points.
const USUAL_SIZE: u32 = 21;
const LEAST_SHIFT: u32 = 4;

/// A footnote or an endnote that the text refers to.
pub struct NoteReference {
    pub is_endnote: bool,
    pub id: String,
}

pub struct Runs<'a, 'xml> {
    pub styles: &'a WordStyles<'a>,
    pub builder: &'a mut Builder,
    /// All of the document's so far.
    pub notes: &'a mut Vec<NoteReference>,
    /// Nothing could lie behind the text.
    pub is_on_paper: bool,
    pub line: Line,
    /// Text boxes, charts and comments, which are read after the paragraph.
    pub attached: Vec<&'xml Element>,
    pub open_fields: Vec<OpenField>,
    /// The size and the height of the last words that were no exponent or index.
    pub last_on_line: Option<(u32, i32)>,
    /// Some of its words are in no typewriter's font.
    pub has_ordinary_font: bool,
}

#[derive(Default)]
pub struct OpenField {
    instruction: String,
    has_result: bool,
    link: Option<String>,
}

impl<'xml> Runs<'_, 'xml> {
    pub fn add(&mut self, parent: &'xml Element, around: &RunSetting, source: &PartSource<'_, '_>) {
        for child in parent.children() {
            match child.name() {
                "r" => self.add_run(child, around, source),
                "hyperlink" | "fldSimple" => {
                    let mut setting = around.clone();
                    setting.look.style.link = link_of(child, source).or(setting.look.style.link);
                    self.add(child, &setting, source);
                }
                "oMath" => self.line.push_formula(&math::to_tex(child)),
                "oMathPara" => {
                    for formula in child.find_all("oMath") {
                        self.line.push_plain("\n");
                        self.line.push_formula(&math::to_tex(formula));
                    }
                    self.line.push_plain("\n");
                }
                "bookmarkStart" => child.attr("name").into_iter().for_each(|name| self.builder.anchor(name)),
                // The text is read as if every change were accepted.
                "pPr" | "sdtPr" | "del" | "moveFrom" => {}
                _ => self.add(child, around, source),
            }
        }
    }

    fn add_run(&mut self, run: &'xml Element, around: &RunSetting, source: &PartSource<'_, '_>) {
        let mut setting = self.styles.of_run(run, around);
        let is_text_hidden = setting.is_hidden(self.is_on_paper);
        let is_all_hidden = std::mem::replace(&mut setting.look.hidden, is_text_hidden);
        if let Some(link) = self.open_fields.iter().find_map(|field| field.link.as_ref()) {
            setting.look.style.link = Some(link.clone());
        }
        if !is_text_hidden && run.children_named("t").any(|text| !text.text().trim().is_empty()) {
            self.has_ordinary_font |= !setting.is_monospaced;
            self.shift_by_height(&mut setting);
        }
        let look = &setting.look;
        for child in run.children() {
            match child.name() {
                "fldChar" => self.mark_field(child, look),
                "instrText" => {
                    self.open_fields.iter_mut().rev().take(1).for_each(|field| field.instruction += &child.text())
                }
                "commentReference" => self.attached.push(child),
                _ if is_all_hidden || self.open_fields.iter().any(|field| !field.has_result) => {}
                "t" => match setting.font {
                    Some(font) => self.line.push(&String::from_iter(child.text().chars().map(|c| font.draws(c))), look),
                    // Only `br` breaks a line.
                    None => self.line.push(&child.text().replace('\n', " "), look),
                },
                "sym" | "symEx" => self.line.push(&symbol_of(child).to_string(), look),
                "noBreakHyphen" => self.line.push("-", look),
                "tab" | "ptab" => self.line.push_plain("\t"),
                "br" | "cr" => self.line.push_plain("\n"),
                "ruby" => child.children_named("rubyBase").for_each(|base| self.add(base, around, source)),
                "footnoteReference" | "endnoteReference" => {
                    let id = child.attr("id").unwrap_or_default().to_owned();
                    self.notes.push(NoteReference { is_endnote: child.name() == "endnoteReference", id });
                    self.line.push_note_mark(self.notes.len());
                }
                "object" | "pict" | "drawing" => {
                    for mark in drawings::marks_of(child, &mut self.attached, self.builder) {
                        self.line.push_mark(&mark);
                        self.has_ordinary_font = true;
                    }
                }
                _ => {}
            }
        }
    }

    /// Converted files have no superscripts, but make the letters smaller and move them.
    fn shift_by_height(&mut self, setting: &mut RunSetting) {
        if setting.look.shift != Shift::None {
            return;
        }
        let size = setting.size.unwrap_or(USUAL_SIZE);
        match self.last_on_line {
            Some((last_size, last_height))
                if size < last_size && setting.height.abs_diff(last_height) >= LEAST_SHIFT =>
            {
                setting.look.shift = if setting.height > last_height { Shift::Raised } else { Shift::Lowered };
            }
            _ => self.last_on_line = Some((size, setting.height)),
        }
    }

    fn mark_field(&mut self, mark: &Element, look: &RunLook) {
        match mark.attr("fldCharType") {
            Some("begin") if self.open_fields.len() < MAX_OPEN_FIELDS => {
                self.line.push(mark.child("ffData").and_then(choice_of).unwrap_or_default(), look);
                self.open_fields.push(OpenField::default());
            }
            Some("separate") => {
                if let Some(field) = self.open_fields.last_mut() {
                    field.has_result = true;
                    field.link = fields::link_of(&field.instruction);
                }
            }
            Some("end") => {
                let Some(OpenField { instruction, has_result: false, .. }) = self.open_fields.pop() else { return };
                // These two are drawn from their instructions.
                match instruction.trim().split_once(' ') {
                    Some((name, formula)) if name.eq_ignore_ascii_case("eq") => {
                        self.line
                            .push(formula, &RunLook { style: Style { code: true, ..Style::PLAIN }, ..look.clone() });
                    }
                    Some((name, rest)) if name.eq_ignore_ascii_case("macrobutton") => {
                        self.line.push(rest.trim_start().split_once(' ').unwrap_or_default().1, look);
                    }
                    _ => {}
                }
            }
            _ => {}
        }
    }
}

fn link_of(element: &Element, source: &PartSource<'_, '_>) -> Option<String> {
    match (source.link(element), element.attr("anchor")) {
        (Some(address), Some(fragment)) => Some(format!("{address}#{fragment}")),
        (Some(address), None) => Some(address.to_owned()),
        (None, _) => fields::link_of(element.attr("instr")?),
    }
}

fn symbol_of(symbol: &Element) -> char {
    let code = symbol.attr("char").and_then(|code| char::from_u32(u32::from_str_radix(code, 16).ok()?));
    let code = code.unwrap_or(char::REPLACEMENT_CHARACTER);
    symbol.attr("font").and_then(SymbolFont::named).map_or(code, |font| font.draws(code))
}

/// What a form's tick box or menu shows.
fn choice_of(form_field: &Element) -> Option<&str> {
    if let Some(tick_box) = form_field.child("checkBox") {
        let state = tick_box.child("checked").or(tick_box.child("default"));
        return Some(if state.is_some_and(|state| state.flag("val") != Some(false)) { "☒" } else { "☐" });
    }
    let menu = form_field.child("ddList")?;
    let place = menu.value_of("result").or(menu.value_of("default")).and_then(|place| place.parse().ok());
    menu.children_named("listEntry").nth(place.unwrap_or(0))?.attr("val")
}
