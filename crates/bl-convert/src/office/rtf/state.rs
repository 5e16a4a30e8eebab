//! The formats that hold until their group ends.

use std::rc::Rc;

use bl_document::Style;

use super::head::{RtfFont, RtfHead};
use crate::office::builder::{RunLook, Shift};

/// Text of at most this many half points cannot be read.
const TINY: i32 = 2;
/// Text that is moved by fewer half points is only lined up with other text.
const LEAST_SHIFT: i32 = 4;

#[derive(Clone, Default)]
pub struct GroupState {
    pub run: RtfRun,
    pub paragraph: RtfParagraph,
    pub link: Option<Rc<str>>,
    /// How many bytes repeat each `\u`, if not one.
    pub fallback: Option<usize>,
    /// Its bytes are a picture's or an object's, and no text.
    pub is_data: bool,
    pub is_hidden_shape: bool,
}

#[derive(Clone, Copy, Default)]
pub struct RtfRun {
    is_bold: bool,
    is_italic: bool,
    is_struck: bool,
    is_struck_twice: bool,
    is_hidden: bool,
    is_deleted: bool,
    is_tiny: bool,
    is_white: bool,
    is_shaded: bool,
    shift: Shift,
    /// Its shift is a distance from the line, as older programs write an exponent.
    is_moved: bool,
    font: Option<i32>,
    /// A run may have further fonts for these two scripts.
    double_byte_font: Option<i32>,
    right_to_left_font: Option<i32>,
    script: Script,
}

#[derive(Clone, Copy, Default)]
enum Script {
    #[default]
    Plain,
    DoubleByte,
    RightToLeft,
}

#[derive(Clone, Copy, Default)]
pub struct RtfParagraph {
    pub style: i32,
    pub outline_level: Option<i32>,
    pub list: u16,
    pub list_level: usize,
    pub indent: i32,
    pub table_depth: usize,
    is_shaded: bool,
}

impl RtfRun {
    fn set_font_of_script(&mut self, font: Option<i32>) {
        match self.script {
            Script::Plain => {}
            Script::DoubleByte => self.double_byte_font = font,
            Script::RightToLeft => self.right_to_left_font = font,
        }
    }
}

impl GroupState {
    /// Any word that sets no format changes nothing.
    pub fn apply(&mut self, word: &str, number: Option<i32>, head: &RtfHead) {
        let (run, paragraph) = (&mut self.run, &mut self.paragraph);
        let (is_on, value) = (number != Some(0), number.unwrap_or_default());
        let is_a_colour = value != 0 && !head.is_white(value);
        match word {
            "plain" => *run = RtfRun::default(),
            "b" => run.is_bold = is_on,
            "i" => run.is_italic = is_on,
            "strike" => run.is_struck = is_on,
            "striked" => run.is_struck_twice = is_on,
            "v" => run.is_hidden = is_on,
            "deleted" => run.is_deleted = is_on,
            "fs" => run.is_tiny = (1..=TINY).contains(&value),
            "cf" => run.is_white = head.is_white(value),
            "highlight" | "cb" | "chcbpat" | "chshdng" => run.is_shaded |= is_a_colour,
            "super" if is_on => run.shift = Shift::Raised,
            "sub" if is_on => run.shift = Shift::Lowered,
            "super" | "sub" | "nosupersub" => run.shift = Shift::None,
            "up" if value >= LEAST_SHIFT => (run.shift, run.is_moved) = (Shift::Raised, true),
            "dn" if value >= LEAST_SHIFT => (run.shift, run.is_moved) = (Shift::Lowered, true),
            "up" | "dn" if value == 0 && run.is_moved => (run.shift, run.is_moved) = (Shift::None, false),
            "loch" | "hich" | "ltrch" => run.script = Script::Plain,
            "dbch" => run.script = Script::DoubleByte,
            "rtlch" => run.script = Script::RightToLeft,
            "af" => run.set_font_of_script(number),
            "f" => {
                run.font = number;
                run.set_font_of_script(number);
            }
            "uc" => self.fallback = usize::try_from(value).ok(),
            "pard" => *paragraph = RtfParagraph::default(),
            "s" => paragraph.style = value,
            "outlinelevel" => paragraph.outline_level = number,
            "ls" => paragraph.list = value.try_into().unwrap_or_default(),
            "ilvl" => paragraph.list_level = value.try_into().unwrap_or_default(),
            "li" => paragraph.indent = value,
            "intbl" => paragraph.table_depth = paragraph.table_depth.max(1),
            "itap" => paragraph.table_depth = value.try_into().unwrap_or_default(),
            "cbpat" | "shading" => paragraph.is_shaded |= is_a_colour,
            _ => {}
        }
    }

    pub fn font(&self, head: &RtfHead) -> RtfFont {
        let of_script = match self.run.script {
            Script::Plain => None,
            Script::DoubleByte => self.run.double_byte_font,
            Script::RightToLeft => self.run.right_to_left_font,
        };
        head.font(of_script.or(self.run.font))
    }

    /// Hidden or deleted, with all that is attached to it.
    pub fn is_gone(&self) -> bool {
        self.run.is_hidden || self.run.is_deleted || self.is_hidden_shape
    }

    /// White text is hidden only if it `is_on_paper`, with no shape or picture that could lie behind it.
    pub fn look(&self, is_on_paper: bool) -> RunLook {
        let (run, paragraph) = (self.run, self.paragraph);
        let has_backdrop = !is_on_paper || run.is_shaded || paragraph.is_shaded || paragraph.table_depth > 0;
        let style = Style {
            link: self.link.as_deref().map(str::to_owned),
            strong: run.is_bold,
            emphasis: run.is_italic,
            struck: run.is_struck || run.is_struck_twice,
            ..Style::PLAIN
        };
        RunLook { style, shift: run.shift, hidden: self.is_gone() || run.is_tiny || run.is_white && !has_backdrop }
    }
}
