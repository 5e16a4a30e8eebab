//! From a page's instructions to the glyphs and shapes that its reader sees.

pub mod backdrop;
mod copies;
pub mod fonts;
mod glyphs;
pub mod marks;
mod paths;
mod recorder;
mod visibility;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use hayro_interpret::hayro_syntax::content::TypedIter;
use hayro_interpret::hayro_syntax::object::Object;
use hayro_interpret::hayro_syntax::page::Page;
use hayro_interpret::kurbo::Rect;
use hayro_interpret::{Context, InterpreterCache, InterpreterSettings, InterpreterWarning, TransformExt, interpret};

use self::backdrop::Backdrop;
use self::fonts::{Fonts, NO_FONT};
use self::glyphs::{Glyphs, MAX_GLYPHS};
use self::marks::{FILLED_IN, Glyph, Ink, Shapes};
use self::recorder::{END_TAG, MarkRecorder};
use super::file::annotations::FormField;
use super::geometry::{Bounds, Direction};

pub struct Drawing {
    pub page: Bounds,
    /// In the order in which they are drawn.
    pub glyphs: Vec<Glyph>,
    pub shapes: Shapes,
    /// How many letters are only guessed from their codes.
    pub guessed: usize,
    /// Some of the page's instructions, or one of its fonts, could not be read.
    pub is_damaged: bool,
}

/// What the pages of one file share, so that each font is read once.
#[derive(Default)]
pub struct Painter<'a> {
    cache: InterpreterCache<'a>,
    pub fonts: Fonts,
}

impl<'a> Painter<'a> {
    pub fn draw(&mut self, page: &Page<'a>, fields: &[FormField]) -> Drawing {
        let (width, height) = page.render_dimensions();
        let bounds = Rect::new(0.0, 0.0, width.into(), height.into());
        let lacks_a_font = Arc::new(AtomicBool::new(false));
        let noted = Arc::clone(&lacks_a_font);
        let warning_sink = Arc::new(move |warning| {
            noted.fetch_or(matches!(warning, InterpreterWarning::UnsupportedFont), Ordering::Relaxed);
        });
        let settings = InterpreterSettings { warning_sink, ..InterpreterSettings::default() };
        let mut context =
            Context::new(page.initial_transform(true).to_kurbo(), bounds, &self.cache, page.xref(), settings);

        let (instructions, is_whole) = instructions(page);
        let mut recorder = MarkRecorder::new(bounds.into(), &mut self.fonts);
        interpret(TypedIter::new(&instructions), page.resources(), &mut context, &mut recorder);
        let MarkRecorder { mut glyphs, shapes, has_reached_end, .. } = recorder;
        let is_damaged =
            !is_whole || !has_reached_end || lacks_a_font.load(Ordering::Relaxed) || glyphs.list.len() >= MAX_GLYPHS;

        let page = Bounds::from(bounds);
        glyphs.size_unsized_fonts();
        visibility::keep_visible(&mut glyphs.list, page, &shapes, &Backdrop::new(page, &shapes.patches));
        copies::remove(&mut glyphs.list);
        glyphs.turn_stacked_characters();
        for field in fields {
            self.write_value(field, &mut glyphs);
        }
        Drawing { page, glyphs: glyphs.list, shapes, guessed: glyphs.guessed, is_damaged }
    }

    /// A form's value is text that the viewer puts in its box.
    fn write_value(&self, field: &FormField, glyphs: &mut Glyphs) {
        const SIZE: f32 = 9.0;
        let width = (field.value.chars().count() as f32 * SIZE / 2.0).min(field.area.width());
        let baseline = (field.area.middle().1 + 0.3 * SIZE).min(field.area.top + 2.0 * SIZE);
        let glyph = Glyph {
            letter: ' ',
            origin: (field.area.left, baseline),
            width,
            size: SIZE,
            turn: Direction::UPRIGHT,
            font: NO_FONT,
            step: FILLED_IN,
            ink: Ink::Clear,
            is_thickened: false,
        };
        glyphs.list.push(Glyph { width: 0.0, ..glyph });
        glyphs.add_text(&field.value, glyph, self.fonts.get(NO_FONT));
    }
}

/// A page's instructions, and whether all could be decoded. hayro's own method would keep those of every page to the end,
/// and pass over a stream that is lost.
fn instructions(page: &Page<'_>) -> (Vec<u8>, bool) {
    let (streams, expected) = match page.raw().get::<Object<'_>>("Contents") {
        Some(Object::Stream(stream)) => (vec![stream], 1),
        Some(Object::Array(parts)) => (parts.filter_iter().collect(), parts.raw_iter().count()),
        _ => (Vec::new(), usize::from(page.raw().get_ref("Contents").is_some())),
    };
    let mut instructions = Vec::new();
    let mut decoded = 0;
    for data in streams.iter().filter_map(|stream| stream.decoded_data().ok()) {
        instructions.extend_from_slice(&data);
        instructions.push(b'\n');
        decoded += 1;
    }
    // `n` draws nothing, and takes any operands that are left over.
    instructions.extend_from_slice(format!("n /{END_TAG} BMC").as_bytes());
    (instructions, decoded == expected)
}
