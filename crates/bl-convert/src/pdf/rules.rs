//! The lines that a reader sees across and down a page: strokes, and the edges of shaded boxes.

use super::drawing::backdrop::Backdrop;
use super::drawing::marks::{Ink, PatchKind, Shapes, look_alike};
use super::geometry::{Bounds, Direction};

/// Strokes that are no further apart are one line. All lengths here are in points.
const SAME_LINE: f32 = 2.0;
/// A dashed line has breaks of this length.
const LONGEST_BREAK: f32 = 3.0;
/// Boxes of one shade that are nearer look like one.
const THINNEST_GAP: f32 = 0.3;
const SHORTEST: f32 = 6.0;
/// Each way. Only a drawing has more, and its longest are kept.
const MAX_RULES: usize = 1500;
/// No question looks at more rules than this.
const MAX_LOOKED_AT: usize = 256;

#[derive(Clone, Copy, Debug)]
pub struct Ruling {
    /// How far down the page a rule across it is, or how far to the right a rule down it.
    pub at: f32,
    pub from: f32,
    pub to: f32,
}

impl Ruling {
    pub fn length(&self) -> f32 {
        self.to - self.from
    }

    pub fn passes(&self, place: f32) -> bool {
        self.from <= place && place <= self.to
    }
}

/// Those that run one way, in the order of [`Ruling::at`].
#[derive(Debug, Default)]
pub struct Parallels(pub Vec<Ruling>);

impl Parallels {
    /// Those that may be the bar of a fraction, which may be shorter than any rule of a table.
    pub fn short_ones_across(lines: &[Bounds]) -> Self {
        const LONGEST: f32 = 250.0;
        let short = lines.iter().filter(|line| line.height() < line.width() && line.width() < LONGEST);
        let mut rules: Vec<_> =
            short.map(|line| Ruling { at: line.middle().1, from: line.left, to: line.right }).collect();
        rules.sort_unstable_by(|a, b| a.at.total_cmp(&b.at));
        Self(rules)
    }

    pub fn between(&self, least: f32, most: f32) -> impl Iterator<Item = &Ruling> {
        let start = self.0.partition_point(|rule| rule.at < least);
        self.0[start..].iter().take(MAX_LOOKED_AT).take_while(move |rule| rule.at <= most)
    }

    /// Whether one of them parts `least` from `most`, at this place along them.
    pub fn part(&self, least: f32, most: f32, place: f32) -> bool {
        self.between(least, most).any(|rule| rule.passes(place))
    }
}

#[derive(Debug, Default)]
pub struct Rulings {
    pub across: Parallels,
    pub down: Parallels,
}

/// The lines, each as a thin area.
pub fn visible_lines(page: Bounds, shapes: &Shapes) -> Vec<Bounds> {
    let backdrop = Backdrop::new(page, &shapes.patches);
    let sides = |line: Bounds, reach: f32| {
        let (x, y) = line.middle();
        let runs_across = line.width() >= line.height();
        let (right, down) = if runs_across { (0.0, reach) } else { (reach, 0.0) };
        [(x - right, y - down), (x + right, y + down)].map(|point| backdrop.shade_at(point, runs_across))
    };
    let are_alike = |a: Ink, b: Ink| matches!((a, b), (Ink::Plain(a), Ink::Plain(b)) if look_alike(a, b));
    let mut lines = Vec::new();
    for stroke in &shapes.strokes {
        if !sides(stroke.area, SAME_LINE).into_iter().all(|side| are_alike(side, stroke.ink)) {
            lines.push(stroke.area);
        }
    }
    for patch in shapes.patches.iter().filter(|patch| matches!(patch.kind, PatchKind::Solid | PatchKind::Tint)) {
        let Bounds { left, top, right, bottom } = patch.area;
        let all = patch.area;
        for edge in [
            Bounds { bottom: top, ..all },
            Bounds { top: bottom, ..all },
            Bounds { right: left, ..all },
            Bounds { left: right, ..all },
        ] {
            let [one, other] = sides(edge, THINNEST_GAP);
            if !are_alike(one, other) {
                lines.push(edge);
            }
        }
    }
    lines
}

impl Rulings {
    /// As they are when the page is held so that text of this turn is upright.
    pub fn of(lines: &[Bounds], turn: Direction) -> Self {
        let (mut across, mut down) = (Vec::new(), Vec::new());
        for line in lines.iter().map(|line| turn.area(*line)) {
            let (x, y) = line.middle();
            // A dot may be part of a line that runs either way.
            if line.height() <= line.width().max(SAME_LINE) {
                across.push(Ruling { at: y, from: line.left, to: line.right });
            }
            if line.width() <= line.height().max(SAME_LINE) {
                down.push(Ruling { at: x, from: line.top, to: line.bottom });
            }
        }
        Self { across: joined(across), down: joined(down) }
    }
}

fn joined(mut pieces: Vec<Ruling>) -> Parallels {
    pieces.sort_unstable_by(|a, b| a.at.total_cmp(&b.at));
    let mut rules: Vec<Ruling> = Vec::new();
    let mut rest = &mut pieces[..];
    while let Some(&Ruling { at: first, .. }) = rest.first() {
        let count = rest.partition_point(|piece| piece.at <= first + SAME_LINE).max(1);
        let (in_line, after) = rest.split_at_mut(count);
        in_line.sort_unstable_by(|a, b| a.from.total_cmp(&b.from));
        let start = rules.len();
        for piece in in_line {
            match rules[start..].last_mut() {
                Some(rule) if piece.from <= rule.to + LONGEST_BREAK => rule.to = rule.to.max(piece.to),
                _ => rules.push(*piece),
            }
        }
        rest = after;
    }
    rules.retain(|rule| rule.length() > SHORTEST);
    if rules.len() > MAX_RULES {
        rules.select_nth_unstable_by(MAX_RULES, |a, b| b.length().total_cmp(&a.length()));
        rules.truncate(MAX_RULES);
    }
    rules.shrink_to_fit();
    rules.sort_unstable_by(|a, b| a.at.total_cmp(&b.at));
    Parallels(rules)
}
