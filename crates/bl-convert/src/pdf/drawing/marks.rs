//! What a page draws.

use crate::pdf::geometry::{Bounds, Direction};

pub type Colour = [u8; 3];
pub const PAPER: Colour = [255; 3];
/// The step of a form's values, which the viewer draws last.
pub const FILLED_IN: u32 = u32::MAX;
/// The step of a fraction that has been put on one line.
pub const FLATTENED: u32 = FILLED_IN - 1;

/// No reader can tell them apart.
pub fn look_alike(a: Colour, b: Colour) -> bool {
    (0..3).all(|channel| a[channel].abs_diff(b[channel]) <= 6)
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ink {
    Plain(Colour),
    /// A pattern, a picture, or a blend with what is behind it.
    Mixed,
    /// It leaves no mark, like the text behind a scan.
    Clear,
}

#[derive(Clone, Copy, Debug)]
pub struct Glyph {
    pub letter: char,
    /// Where it starts on its baseline.
    pub origin: (f32, f32),
    pub width: f32,
    pub size: f32,
    pub turn: Direction,
    /// Its place in [`super::fonts::Fonts`].
    pub font: u32,
    /// Counts the page's acts of drawing. The glyphs of one run share a step.
    pub step: u32,
    pub ink: Ink,
    /// It is outlined or drawn twice, which stands in for a bold font.
    pub is_thickened: bool,
}

impl Glyph {
    /// For a glyph whose origin has been turned with the page.
    pub fn middle_when_upright(&self) -> (f32, f32) {
        Self { turn: Direction::UPRIGHT, ..*self }.middle()
    }

    pub fn middle(&self) -> (f32, f32) {
        let (right, down) = self.turn.back().point((self.width / 2.0, -0.3 * self.size));
        (self.origin.0 + right, self.origin.1 + down)
    }
}

/// A filled shape or a picture, by its bounds.
#[derive(Clone, Copy, Debug)]
pub struct Patch {
    pub area: Bounds,
    pub step: u32,
    pub ink: Ink,
    pub kind: PatchKind,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PatchKind {
    /// It fills all of its area, and hides what is behind.
    Solid,
    /// A box that lets some of what is behind through, or that a clip cuts.
    Tint,
    /// A box that is as thin as a line.
    Sliver,
    /// Any other shape.
    Figure,
    Picture,
}

/// A thin line across or down the page.
#[derive(Clone, Copy, Debug)]
pub struct Stroke {
    pub area: Bounds,
    pub ink: Ink,
}

#[derive(Debug, Default)]
pub struct Shapes {
    pub patches: Vec<Patch>,
    pub strokes: Vec<Stroke>,
    /// The bounds of each path that mostly bends or slants, as a chart's do. A box with round corners is none.
    pub curves: Vec<Bounds>,
}
