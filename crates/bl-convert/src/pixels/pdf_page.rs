//! Draws a page of a PDF.

use std::sync::{Arc, OnceLock};

use bl_types::{Failure, PageCause};
use hayro::vello_cpu::color::palette::css::WHITE;
use hayro::{PixmapSettings, RenderCache, RenderSettings};
use hayro_interpret::font::{FallbackFontQuery, FontQuery};
use hayro_interpret::hayro_syntax::page::Page;
use hayro_interpret::hayro_syntax::{LoadPdfError, Pdf};
use hayro_interpret::{InterpreterSettings, InterpreterWarning};
use image::RgbImage;

use super::drawn::Drawn;
use super::stand_in_fonts::{FindFont, families_for, widest_families};

const NO_FONT: &str = "a font of the page is broken or not in the file, so its letters may be missing or wrong";
const NO_STAND_IN: &str = "Chinese, Japanese or Korean letters are missing, as their font is neither in the file nor on \
    this machine; install one, as with apt install fonts-noto-cjk";
const NO_PICTURE: &str = "a picture on the page could not be decoded, and is missing";

/// It has a page or more.
pub fn open_pdf(bytes: &[u8]) -> Result<Pdf, Failure> {
    let pdf = Pdf::new(bytes.to_vec()).map_err(|error| match error {
        LoadPdfError::Decryption(_) => Failure::of_page(PageCause::UnsupportedType, "the PDF needs a password"),
        error => Failure::of_page(PageCause::Damaged, format!("the PDF cannot be read: {error}")),
    })?;
    if pdf.pages().is_empty() {
        return Err(Failure::of_page(PageCause::Damaged, "the PDF has no pages"));
    }
    Ok(pdf)
}

/// `scale` is in pixels a point, and must leave each side under 65,536.
pub fn draw_page<'a>(page: &'a Page<'a>, scale: f32, find_font: Option<FindFont>) -> Drawn {
    let (width, height) = page.render_dimensions();
    // The renderer rounds down, and a side needs one pixel.
    let scale_of = |side: f32| ((side * scale).round().max(1.0) + 0.01) / side;
    let size = PixmapSettings { x_scale: scale_of(width), y_scale: scale_of(height), bg_color: WHITE };
    let gap = Arc::default();
    let settings = settings(find_font, &gap);
    let pixmap = hayro::render(page, &RenderCache::new(), &settings, &RenderSettings::default(), &size);

    let mut pixels = RgbImage::new(pixmap.width().into(), pixmap.height().into());
    for (from, to) in pixmap.data_as_u8_slice().chunks_exact(4).zip(pixels.chunks_exact_mut(3)) {
        to.copy_from_slice(&from[..3]);
    }
    Drawn { pixels, gap: gap.get().copied() }
}

/// They note in `gap` the first thing that cannot be drawn.
fn settings(find_font: Option<FindFont>, gap: &Arc<OnceLock<&'static str>>) -> InterpreterSettings {
    let usual = InterpreterSettings::default();
    let (font_gap, other_gap) = (Arc::clone(gap), Arc::clone(gap));
    let usual_font = Arc::clone(&usual.font_resolver);
    InterpreterSettings {
        font_resolver: Arc::new(move |query| {
            // The renderer's own fonts serve for all but those that have a collection, such as Chinese.
            let FontQuery::Fallback(FallbackFontQuery { character_collection: Some(collection), .. }) = query else {
                return usual_font(query);
            };
            let families = families_for(&collection.family).unwrap_or_else(|| {
                let _ = font_gap.set(NO_FONT);
                widest_families()
            });
            find_font.and_then(|find| find(&families)).or_else(|| {
                let _ = font_gap.set(NO_STAND_IN);
                usual_font(query)
            })
        }),
        warning_sink: Arc::new(move |warning| {
            let _ = match warning {
                InterpreterWarning::UnsupportedFont => other_gap.set(NO_FONT),
                InterpreterWarning::ImageDecodeFailure => other_gap.set(NO_PICTURE),
                _ => Ok(()),
            };
        }),
        ..usual
    }
}
