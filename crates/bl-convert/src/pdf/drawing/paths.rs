//! hayro's paths to the strokes and patches that matter to text.

use hayro_interpret::kurbo::{Affine, BezPath, PathEl, Point, Shape};

use super::marks::{Ink, Patch, PatchKind, Shapes, Stroke};
use crate::pdf::geometry::Bounds;

/// A shape that is no thicker is a line.
const THIN: f32 = 3.2;
/// A line may stray this far from straight across or down.
const STRAY: f32 = 0.8;
/// Of each kind, on one page. Only a map has more, and it has no table.
const MAX_SHAPES: usize = 200_000;

/// How a path is painted.
pub struct Pen {
    pub ink: Ink,
    pub step: u32,
    /// `None` for a fill.
    pub line_width: Option<f32>,
    pub clip: Bounds,
    /// Nothing shows through, and the clip is a rectangle.
    pub is_solid: bool,
}

/// What is known of a path from one move to the next.
struct Subpath {
    area: Bounds,
    corners: usize,
    is_curved: bool,
    /// How much more of its length bends or slants than is straight.
    curved_excess: f32,
}

pub fn add(path: &BezPath, to_page: Affine, pen: &Pen, shapes: &mut Shapes) {
    let place = |point: Point| {
        let point = to_page * point;
        (point.x as f32, point.y as f32)
    };
    let parts: Vec<_> =
        path.elements().chunk_by(|_, next| !matches!(next, PathEl::MoveTo(_))).filter(|part| part.len() > 1).collect();
    let mut last_patch: Option<Bounds> = None;
    let mut has_hole = false;
    let first_patch = shapes.patches.len();
    let is_one_part = parts.len() == 1;
    for part in parts {
        let Some(start) = part[0].end_point().map(place) else { continue };
        let mut outline =
            Subpath { area: Bounds::between(start, start), corners: 0, is_curved: false, curved_excess: 0.0 };
        let mut from = start;
        for element in &part[1..] {
            let to = element.end_point().map_or(start, place);
            let side = Bounds::between(from, to);
            let is_straight =
                matches!(element, PathEl::LineTo(_) | PathEl::ClosePath) && side.width().min(side.height()) < STRAY;
            if is_straight && pen.line_width.is_some() {
                add_stroke(side, pen, shapes);
            }
            // A thick line may be what white text stands on, but the room within a frame is not.
            if let Some(width) = pen.line_width.filter(|width| is_straight && *width >= THIN) {
                add_patch(side.grown(width / 2.0), PatchKind::Figure, pen, shapes);
            }
            outline.area = outline.area.with(side);
            outline.corners += usize::from(side.width() + side.height() > STRAY);
            outline.is_curved |= !is_straight;
            outline.curved_excess += (side.width() + side.height()) * if is_straight { -1.0 } else { 1.0 };
            from = to;
        }
        let is_thin = outline.area.width().min(outline.area.height()) < THIN;
        if outline.curved_excess > 0.0 && shapes.curves.len() < MAX_SHAPES {
            shapes.curves.push(outline.area);
        }
        match pen.line_width {
            Some(width) if width >= THIN && outline.curved_excess > 0.0 => {
                add_patch(outline.area.grown(width / 2.0), PatchKind::Figure, pen, shapes)
            }
            Some(_) => {}
            None if is_thin => {
                add_stroke(outline.area, pen, shapes);
                add_patch(outline.area, PatchKind::Sliver, pen, shapes);
            }
            None => {
                let fills_its_bounds = || {
                    let filled = (path.area() * to_page.determinant()).abs() as f32;
                    filled > 0.97 * outline.area.width() * outline.area.height()
                };
                let is_closed = (from.0 - start.0).abs().max((from.1 - start.1).abs()) < STRAY;
                // A box may have round corners.
                let is_box = !outline.is_curved && outline.corners <= 4 && is_closed_squarely(from, start)
                    || is_one_part && is_closed && fills_its_bounds();
                has_hole |= last_patch.is_some_and(|last| last.within(outline.area).grown(-STRAY).exists());
                last_patch = Some(last_patch.map_or(outline.area, |last| last.with(outline.area)));
                let as_a_box = if pen.is_solid { PatchKind::Solid } else { PatchKind::Tint };
                add_patch(outline.area, if is_box { as_a_box } else { PatchKind::Figure }, pen, shapes);
            }
        }
    }
    // One part may cut a hole in another, as in a frame.
    if has_hole {
        for patch in shapes.patches[first_patch..].iter_mut().filter(|patch| patch.kind == PatchKind::Solid) {
            patch.kind = PatchKind::Tint;
        }
    }
}

/// A fill closes its path by itself, which makes a triangle of two sides.
fn is_closed_squarely(end: (f32, f32), start: (f32, f32)) -> bool {
    (end.0 - start.0).abs().min((end.1 - start.1).abs()) < STRAY
}

fn add_stroke(area: Bounds, pen: &Pen, shapes: &mut Shapes) {
    let area = area.within(pen.clip.grown(1.0));
    if area.exists() && shapes.strokes.len() < MAX_SHAPES {
        shapes.strokes.push(Stroke { area, ink: pen.ink });
    }
}

/// Some programs draw their lines as pictures.
pub fn add_picture(area: Bounds, pen: &Pen, shapes: &mut Shapes) {
    if area.width().min(area.height()) < THIN {
        add_stroke(area, pen, shapes);
    }
    add_patch(area, PatchKind::Picture, pen, shapes);
}

fn add_patch(area: Bounds, kind: PatchKind, pen: &Pen, shapes: &mut Shapes) {
    let area = area.within(pen.clip);
    if area.exists() && shapes.patches.len() < MAX_SHAPES {
        shapes.patches.push(Patch { area, step: pen.step, ink: pen.ink, kind });
    }
}
