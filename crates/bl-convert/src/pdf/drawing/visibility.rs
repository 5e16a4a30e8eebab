//! Leaves out the glyphs that no reader sees.

use super::backdrop::Backdrop;
use super::marks::{Glyph, Ink, PatchKind, Shapes, look_alike};
use crate::pdf::geometry::Bounds;

/// In points, on a page of a usual size.
const LEAST_SIZE: f32 = 1.0;
const USUAL_HEIGHT: f32 = 800.0;

pub fn keep_visible(glyphs: &mut Vec<Glyph>, page: Bounds, shapes: &Shapes, backdrop: &Backdrop<'_>) {
    let least_size = LEAST_SIZE.min(page.height() / USUAL_HEIGHT);
    // Letters that were turned into curves may have their text behind them, as a scan does.
    let is_all_clear = glyphs.iter().all(|glyph| glyph.ink == Ink::Clear);
    let is_drawn_otherwise = is_all_clear && shapes.curves.len() >= glyphs.len() / 2;
    glyphs.retain(|glyph| {
        let middle = glyph.middle();
        let shows = match glyph.ink {
            Ink::Clear if is_drawn_otherwise => true,
            _ => glyph.letter == ' ' || stands_out(glyph, middle, backdrop),
        };
        shows && page.contains(middle) && glyph.size >= least_size
    });
}

/// Where that cannot be known, it does.
fn stands_out(glyph: &Glyph, middle: (f32, f32), backdrop: &Backdrop<'_>) -> bool {
    let differs_from = |behind: Ink| match (glyph.ink, behind) {
        (Ink::Clear, _) => false,
        (Ink::Plain(own), Ink::Plain(behind)) => !look_alike(own, behind),
        _ => true,
    };
    for patch in backdrop.at(middle) {
        let is_behind = patch.step < glyph.step;
        match patch.kind {
            // A scan may be drawn before its text or after.
            PatchKind::Picture if is_behind || glyph.ink == Ink::Clear || is_scan_over(patch.area, glyph) => {
                return true;
            }
            PatchKind::Solid if is_behind => return differs_from(patch.ink),
            PatchKind::Solid if patch.area.width().min(patch.area.height()) > 0.6 * glyph.size => return false,
            PatchKind::Tint | PatchKind::Figure if is_behind && differs_from(patch.ink) => return true,
            _ => {}
        }
    }
    differs_from(backdrop.lowest_ink(middle))
}

fn is_scan_over(picture: Bounds, glyph: &Glyph) -> bool {
    picture.height() > 20.0 * glyph.size
}
