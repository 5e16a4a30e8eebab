//! The device that hayro draws on. It keeps a list of what is drawn, and decodes no picture.

use hayro_interpret::font::GlyphRun;
use hayro_interpret::hayro_syntax::object::Dict;
use hayro_interpret::kurbo::{BezPath, Rect, Shape};
use hayro_interpret::{BlendMode, ClipPath, Device, DrawMode, DrawProps, Image, ImageDrawProps, Paint, SoftMask};

use super::fonts::Fonts;
use super::glyphs::Glyphs;
use super::marks::{Ink, Shapes};
use super::paths::{self, Pen};
use crate::pdf::file::strings;
use crate::pdf::geometry::Bounds;

/// hayro stops in silence at an operand that it cannot parse, so a page is given this mark at its end.
pub const END_TAG: &str = "EndOfPageForBl";
/// Ink that is fainter leaves no mark.
const FAINTEST: f32 = 0.02;

pub struct MarkRecorder<'f> {
    pub glyphs: Glyphs,
    pub shapes: Shapes,
    pub has_reached_end: bool,
    fonts: &'f mut Fonts,
    step: u32,
    /// Each clip and each group adds one. The first is the page's, and stays.
    layers: Vec<Layer>,
    /// For each marked span that is open, its first glyph and what the file says that it spells.
    spellings: Vec<Option<(usize, String)>>,
}

#[derive(Clone, Copy)]
struct Layer {
    clip: Bounds,
    opacity: f32,
    is_blended: bool,
    /// A mask, or a clip of an odd shape, leaves out some of what is drawn.
    is_masked: bool,
}

impl<'f> MarkRecorder<'f> {
    pub fn new(page: Bounds, fonts: &'f mut Fonts) -> Self {
        Self {
            glyphs: Glyphs::default(),
            shapes: Shapes::default(),
            has_reached_end: false,
            fonts,
            step: 0,
            layers: vec![Layer { clip: page, opacity: 1.0, is_blended: false, is_masked: false }],
            spellings: Vec::new(),
        }
    }

    fn layer(&self) -> Layer {
        self.layers[self.layers.len() - 1]
    }

    fn pop_layer(&mut self) {
        if self.layers.len() > 1 {
            self.layers.pop();
        }
    }

    fn next_pen(&mut self, props: &DrawProps<'_>) -> Pen {
        self.step = self.step.saturating_add(1);
        let layer = self.layer();
        let (ink, opacity) = match &props.paint {
            Paint::Color(colour) => {
                let [red, green, blue, alpha] = colour.to_rgba().to_rgba8();
                (Ink::Plain([red, green, blue]), layer.opacity * f32::from(alpha) / 255.0)
            }
            Paint::Pattern(_) => (Ink::Mixed, layer.opacity),
        };
        let is_blended = layer.is_blended || props.blend_mode != BlendMode::Normal;
        let is_solid =
            opacity > 0.99 && ink != Ink::Mixed && !is_blended && !layer.is_masked && props.soft_mask.is_none();
        let ink = match ink {
            _ if opacity < FAINTEST => Ink::Clear,
            _ if is_blended => Ink::Mixed,
            ink => ink,
        };
        Pen { ink, step: self.step, line_width: None, clip: layer.clip, is_solid }
    }
}

impl<'a> Device<'a> for MarkRecorder<'_> {
    fn draw_glyph_run(&mut self, run: &GlyphRun<'_, 'a>, props: DrawProps<'a>, mode: &DrawMode) {
        let pen = self.next_pen(&props);
        let ink = if matches!(mode, DrawMode::Invisible) { Ink::Clear } else { pen.ink };
        let start = self.glyphs.list.len();
        self.glyphs.add_run(run, props.transform, ink, pen.step, self.fonts);
        // A clip that only cuts a run short, as a narrow cell does, hides no text.
        if !self.glyphs.list[start..]
            .iter()
            .any(|glyph| pen.clip.grown(glyph.width / 2.0 + 1.0).contains(glyph.middle()))
        {
            self.glyphs.list.truncate(start);
        }
    }

    fn draw_path(&mut self, path: &BezPath, props: DrawProps<'a>, mode: &DrawMode) {
        let mut pen = self.next_pen(&props);
        if let DrawMode::Stroke(line) = mode {
            pen.line_width = Some(line.line_width * props.transform.determinant().abs().sqrt() as f32);
        }
        if pen.ink != Ink::Clear {
            paths::add(path, props.transform, &pen, &mut self.shapes);
        }
    }

    fn draw_image(&mut self, image: Image<'a, '_>, props: ImageDrawProps<'a>) {
        self.step = self.step.saturating_add(1);
        let pixels = Rect::new(0.0, 0.0, image.width().into(), image.height().into());
        let pen = Pen { ink: Ink::Mixed, step: self.step, line_width: None, clip: self.layer().clip, is_solid: false };
        paths::add_picture(props.transform.transform_rect_bbox(pixels).into(), &pen, &mut self.shapes);
    }

    fn push_clip_rect(&mut self, rect: &Rect) {
        let layer = self.layer();
        self.layers.push(Layer { clip: layer.clip.within((*rect).into()), ..layer });
    }

    fn push_clip_path(&mut self, clip: &ClipPath) {
        let (layer, bounds) = (self.layer(), clip.path.bounding_box());
        let is_rectangle = clip.path.elements().len() <= 6 && clip.path.area().abs() > 0.99 * bounds.area();
        self.layers.push(Layer {
            clip: layer.clip.within(bounds.into()),
            is_masked: layer.is_masked || !is_rectangle,
            ..layer
        });
    }

    fn pop_clip(&mut self) {
        self.pop_layer();
    }

    fn push_transparency_group(
        &mut self,
        opacity: f32,
        mask: Option<SoftMask<'a>>,
        blend: BlendMode,
        _: bool,
        _: bool,
    ) {
        let layer = self.layer();
        self.layers.push(Layer {
            clip: layer.clip,
            opacity: layer.opacity * opacity,
            is_blended: layer.is_blended || blend != BlendMode::Normal,
            is_masked: layer.is_masked || mask.is_some(),
        });
    }

    fn pop_transparency_group(&mut self) {
        self.pop_layer();
    }

    fn begin_marked_content(&mut self, tag: &[u8], properties: Option<&Dict<'_>>) {
        self.has_reached_end |= tag == END_TAG.as_bytes();
        let spelling = properties.and_then(|properties| strings::text_at(properties, "ActualText"));
        self.spellings.push(spelling.map(|text| (self.glyphs.list.len(), text)));
    }

    fn end_marked_content(&mut self) {
        if let Some((start, text)) = self.spellings.pop().flatten() {
            self.glyphs.respell(start, &text, self.fonts);
        }
    }
}
