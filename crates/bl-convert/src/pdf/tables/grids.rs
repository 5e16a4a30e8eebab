//! Rules that cross one another, as the grids that they make.

use std::collections::BTreeMap;

use crate::pdf::geometry::Bounds;
use crate::pdf::groups::Groups;
use crate::pdf::rules::{Parallels, Ruling, Rulings};

/// In points. Rules that come this near meet.
const REACH: f32 = 3.0;
/// Rules that are nearer are the two strokes of a double line.
pub const SAME_WALL: f32 = 4.0;

pub struct Grid {
    /// Only its own.
    pub rules: Rulings,
    /// Where its walls are, with its outer sides even if they are open.
    pub xs: Vec<f32>,
    pub ys: Vec<f32>,
}

impl Grid {
    pub fn area(&self) -> Bounds {
        Bounds {
            left: self.xs[0],
            top: self.ys[0],
            right: self.xs[self.xs.len() - 1],
            bottom: self.ys[self.ys.len() - 1],
        }
    }
}

/// Those with several columns, the smallest first, as one may lie inside another.
pub fn of(rules: &Rulings) -> Vec<Grid> {
    let (across, down) = (&rules.across.0, &rules.down.0);
    let mut groups = Groups::new(across.len() + down.len());
    for (number, wall) in down.iter().enumerate() {
        let first = across.partition_point(|rule| rule.at < wall.from - REACH);
        for (other, rule) in across.iter().enumerate().skip(first).take_while(|(_, rule)| rule.at <= wall.to + REACH) {
            if rule.from - REACH <= wall.at && wall.at <= rule.to + REACH {
                groups.join(other, across.len() + number);
            }
        }
    }
    let mut joined: BTreeMap<usize, Rulings> = BTreeMap::new();
    for (number, rule) in across.iter().chain(down).enumerate() {
        let own = joined.entry(groups.first_with(number)).or_default();
        if number < across.len() { &mut own.across } else { &mut own.down }.0.push(*rule);
    }
    let grid = |rules: Rulings| Grid { xs: walls(&rules.down, &rules.across), ys: floors(&rules), rules };
    let mut grids: Vec<_> =
        joined.into_values().filter(|rules| rules.across.0.len() >= 2 && !rules.down.0.is_empty()).map(grid).collect();
    grids.retain(|grid| grid.xs.len() > 2 && grid.ys.len() > 1);
    grids.sort_by(|a, b| (a.area().width() * a.area().height()).total_cmp(&(b.area().width() * b.area().height())));
    grids
}

fn walls(rules: &Parallels, crossing: &Parallels) -> Vec<f32> {
    let ends = |end: fn(&Ruling) -> f32| crossing.0.iter().map(end);
    let mut places: Vec<f32> = rules.0.iter().map(|rule| rule.at).collect();
    places.extend(ends(|rule| rule.from).reduce(f32::min));
    places.extend(ends(|rule| rule.to).reduce(f32::max));
    without_doubles(places)
}

/// A heading over several columns may have no rule below it, but their walls start there.
fn floors(rules: &Rulings) -> Vec<f32> {
    let mut places = walls(&rules.across, &rules.down);
    let is_new = |top: &f32| rules.across.between(top - 2.0 * SAME_WALL, top + 2.0 * SAME_WALL).next().is_none();
    places.extend(rules.down.0.iter().map(|wall| wall.from).filter(is_new));
    without_doubles(places)
}

fn without_doubles(mut places: Vec<f32>) -> Vec<f32> {
    places.sort_by(f32::total_cmp);
    places.chunk_by(|a, b| b - a <= SAME_WALL).map(|near| near[near.len() / 2]).collect()
}
