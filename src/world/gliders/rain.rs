//! Dots that gliders build and erase.
//!
//! A dot is a beehive. Two gliders make one, from the upper left and the upper right, and one from the
//! upper left takes it away. They fly along the diagonals of the dots, which are called lanes here.
//! So rows are built from the bottom up, and erased from the top down.
//!
//! All gliders sink at the same speed, so two can meet only if they fly at about the same height.
//! A dot's `turn` is the generation in which its gliders pass the height of row 0. The spacings of
//! turns below come from stepping each pair of dots at each spacing, and have a few generations
//! to spare.

use super::glider::{GENERATIONS_A_CELL, Glider};
use crate::world::grid::{Bounds, Cell, Placement, picture};
use crate::world::life::Additions;
use rustc_hash::FxHashSet;
use std::collections::BTreeSet;
use std::ops::Range;

/// Cells from one dot to the next. Any closer, and gliders would graze a dot in the same row.
pub const PITCH: i64 = 7;
const DOT: &str = ".OO. O..O .OO.";

/// For each glider: its orientation, its place by the dot's top left, and its delay after the turn.
type Recipe = [(Placement, [i64; 2], i64)];
const BUILDING: &Recipe = &[(Placement::SAME, [-7, -8], 0), (Placement::MIRRORED, [8, -8], 12)];
const ERASING: &Recipe = &[(Placement::SAME, [-1, -8], 0)];
/// The generations from a turn until the gliders have done their work in row 0.
const REACTION: i64 = 32;

/// How much later a dot's turn is than that of one whose left or right glider flies through its place.
const AFTER_LEFT_GLIDER: i64 = 16;
const AFTER_RIGHT_GLIDER: i64 = 33;
/// The gliders of two dots side by side cross. They collide if the right dot's turn is so much later.
const CROSSING: Range<i64> = -8..33;
/// From one row of erasers to the next, and from the last to the builders.
const AFTER_ERASER: i64 = 24;
/// So far from the view, no glider has been added yet.
const UNSEEN: i64 = 20;
/// Gliders appear so far outside the view that not even their glow is seen.
const MARGIN: i64 = 4;

/// Each by its column and its row.
pub type Dots = BTreeSet<Cell>;

/// Where the dots stand in a world, and the side that their gliders come from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DotGrid {
    /// From the frame in which gliders come from above.
    placement: Placement,
}

impl DotGrid {
    pub const FROM_ABOVE: Self = Self { placement: Placement::SAME };
    pub const FROM_THE_RIGHT: Self = Self { placement: Placement::QUARTER_TURN };
    pub const FROM_BELOW: Self = Self { placement: Placement::HALF_TURN };

    pub fn moved(self, dx: i64, dy: i64) -> Self {
        Self { placement: self.placement.moved(dx, dy) }
    }

    /// Of the dots as they stand.
    pub fn cells(self, dots: &Dots) -> Vec<Cell> {
        let shape = picture(DOT);
        let mut cells: Vec<Cell> = Vec::new();
        for dot in self.upright(dots) {
            let moved = shape.iter().map(|cell| cell.moved(dot.x * PITCH, dot.y * PITCH));
            cells.extend(moved.map(|cell| self.placement.of(cell)));
        }
        cells.sort_unstable();
        cells
    }

    fn upright(self, dots: &Dots) -> Dots {
        let back = self.placement.inverse();
        dots.iter().map(|&dot| back.of_step(dot)).collect()
    }

    /// Adds the gliders that change the dots, each just outside `view`, from generation `first` on.
    /// Returns the generation in which they are done.
    pub fn change(
        self,
        [from, to]: [&Dots; 2],
        view: Bounds,
        first: u64,
        additions: &mut Additions,
    ) -> u64 {
        let dots = Bounds::around(self.cells(from)).union(Bounds::around(self.cells(to)));
        let view = self.placement.inverse().of_bounds(view.union(dots.grown(2 * PITCH)));
        let rain = Rain::new(&self.upright(from), &self.upright(to), Some(view.grown(UNSEEN)));
        let entry = |glider: &Glider| glider.last_outside(view.grown(MARGIN));
        let Some(earliest) = rain.gliders.iter().map(entry).min() else { return first };
        for glider in &rain.gliders {
            let cells = glider.placed(self.placement).cells_at(entry(glider));
            additions.add(first + (entry(glider) - earliest) as u64, cells);
        }
        first + (rain.ends - earliest) as u64
    }

    /// All the gliders that build the dots, in one pattern, and the generation in which they are done.
    pub fn builders(self, dots: &Dots) -> (Vec<Cell>, u64) {
        let rain = Rain::new(&Dots::new(), &self.upright(dots), None);
        let first = rain.gliders.iter().map(|glider| glider.start).min().unwrap_or(rain.ends);
        let cells =
            rain.gliders.iter().flat_map(|glider| glider.placed(self.placement).cells_at(first));
        (cells.collect(), (rain.ends - first) as u64)
    }
}

/// The lane of a glider from the left, and of one from the right.
fn lanes_of(dot: Cell) -> [i64; 2] {
    [dot.x - dot.y, dot.x + dot.y]
}

/// Gliders from above.
struct Rain {
    gliders: Vec<Glider>,
    ends: i64,
}

impl Rain {
    /// Outside `flown_in`, their paths may cross.
    fn new(from: &Dots, to: &Dots, flown_in: Option<Bounds>) -> Self {
        let mut rain = Self { gliders: Vec::new(), ends: i64::MIN };
        let staying = staying(from, to);
        let mut turn: i64 = 0;
        let erased: Vec<Cell> = from.difference(&staying).copied().collect();
        for row in erased.chunk_by(|a, b| a.y == b.y) {
            row.iter().for_each(|&dot| rain.send(ERASING, dot, turn));
            turn += AFTER_ERASER;
        }
        // From the right, as the left one of two dots can follow sooner than the right one.
        let mut built: Vec<(Cell, i64)> = Vec::new();
        for &dot in to.iter().rev().filter(|dot| !staying.contains(dot)) {
            let own_turn = earliest_turn(dot, turn, &built, flown_in);
            rain.send(BUILDING, dot, own_turn);
            built.push((dot, own_turn));
        }
        rain
    }

    fn send(&mut self, recipe: &Recipe, dot: Cell, turn: i64) {
        let start = turn + dot.y * PITCH * GENERATIONS_A_CELL;
        for &(orientation, [dx, dy], delay) in recipe {
            let placement = orientation.moved(dot.x * PITCH + dx, dot.y * PITCH + dy);
            self.gliders.push(Glider { placement, start: start + delay });
        }
        self.ends = self.ends.max(start + REACTION);
    }
}

/// The dots that are wanted before and after, and are in no glider's way.
fn staying(from: &Dots, to: &Dots) -> Dots {
    let mut staying = Dots::new();
    let [mut left_lanes, mut right_lanes]: [FxHashSet<i64>; 2] = Default::default();
    let all: Vec<Cell> = from.union(to).copied().collect();
    for row in all.chunk_by(|a, b| a.y == b.y).rev() {
        let stays = |dot: &&Cell| {
            let [left, right] = lanes_of(**dot);
            let is_in_the_way = left_lanes.contains(&left) || right_lanes.contains(&right);
            from.contains(dot) && to.contains(dot) && !is_in_the_way
        };
        staying.extend(row.iter().filter(stays));
        // An eraser and a builder from the right each graze the next lane too.
        for dot in row.iter().filter(|dot| !staying.contains(dot)) {
            let [left, right] = lanes_of(*dot);
            left_lanes.insert(left);
            if from.contains(dot) {
                left_lanes.insert(left + 1);
            }
            if to.contains(dot) {
                right_lanes.extend([right, right - 1]);
            }
        }
    }
    staying
}

/// `built` are in the same row or below it, each with its turn.
fn earliest_turn(dot: Cell, mut turn: i64, built: &[(Cell, i64)], flown_in: Option<Bounds>) -> i64 {
    let is_flown_through = |left_lane: i64, right_lane: i64| {
        let crossing =
            Cell::new((right_lane + left_lane) * PITCH / 2, (right_lane - left_lane) * PITCH / 2);
        flown_in.is_none_or(|area| area.contains(crossing))
    };
    let [left, right] = lanes_of(dot);
    let mut collisions: Vec<Range<i64>> = Vec::new();
    for &(other, its_turn) in built {
        let [its_left, its_right] = lanes_of(other);
        let is_below = other.y > dot.y;
        if is_below && (right == its_right || right == its_right - 1) {
            turn = turn.max(its_turn + AFTER_RIGHT_GLIDER);
        } else if left == its_left {
            turn = turn.max(its_turn + AFTER_LEFT_GLIDER);
        } else if left < its_left && is_flown_through(its_left, right) {
            collisions.push(its_turn - CROSSING.end + 1..its_turn - CROSSING.start + 1);
        } else if right > its_right && is_flown_through(left, its_right) {
            collisions.push(its_turn + CROSSING.start..its_turn + CROSSING.end);
        }
    }
    collisions.retain(|turns| turns.end > turn);
    collisions.sort_unstable_by_key(|turns| turns.start);
    for turns in collisions {
        if turns.contains(&turn) {
            turn = turns.end;
        }
    }
    turn
}
