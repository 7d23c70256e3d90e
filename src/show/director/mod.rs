//! The director turns what a pattern does into a camera, a board and a pace.

mod flash;
mod framing;
mod shot;
#[cfg(test)]
mod tests;

use super::scene::Pace;
use crate::grid::{Board, Bounds, Cell, Edges};
use crate::paint::{Camera, Rect, Size};
use crate::settings::Settings;
use crate::world::life::Life;
use crate::world::life::classify::{Behaviour, PatternKind};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use shot::{Shot, Timing};
use std::time::Duration;

pub struct ScenePlan {
    pub life: Life,
    pub camera: Camera,
    pub pace: Pace,
}

/// Whether running the world ahead, to classify or to frame it, would take too much time and memory.
pub fn is_too_large_to_look_ahead(life: &Life) -> bool {
    life.tile_ids().len() > 16_000 || life.population() > 1_000_000
}

pub fn plan(
    mut life: Life,
    behaviour: Behaviour,
    screen: Size,
    length: Duration,
    settings: &Settings,
    seed: u64,
) -> ScenePlan {
    let timing = Timing::new(length, settings);
    let mut random = Pcg64::seed_from_u64(seed);
    let jitter = [(); 2].map(|()| random.random_range(-1.0..1.0));

    let mut shot = Shot::of(&life, behaviour, &timing);
    let is_on_plane = life.board() == Board::PLANE;
    let is_spaceship = behaviour.kind == PatternKind::Spaceship && is_on_plane;
    let ship_shift = |shot: &Shot| if is_spaceship { shot.heading } else { None };
    if !is_on_plane {
        shot.must_see = whole_board(life.board(), shot.must_see);
    } else if framing::should_turn(&shot, screen) {
        life = Life::new(life.each_cell().map(Cell::turned), life.rule(), life.board());
        shot = shot.turned();
    }

    let mut cell_size =
        settings.cell_size.unwrap_or_else(|| framing::cell_size(&shot, ship_shift(&shot), screen));
    // What must get somewhere in its time is drawn smaller to stop it strobing; the rest is slowed.
    let may_shrink = (is_spaceship || behaviour.lifespan.is_some()) && settings.cell_size.is_none();
    let smallest = if may_shrink { cell_size.div_ceil(2) } else { cell_size };
    let frames_a_second = settings.frames_a_second();
    let mut slowing = 1.0;
    loop {
        let screen_cells = screen.sides().map(|side| side / f64::from(cell_size));
        let shot =
            ship_shift(&shot).map_or(shot, |shift| shot.crossing(shift, screen_cells, &timing));
        let camera = framing::camera(&life, &shot, cell_size, screen, jitter);
        let pace = Pace { rate: shot.pace.rate * slowing, ..shot.pace };
        let plan = ScenePlan { life: life.clone(), camera, pace }.with_edges(settings.edges);
        if settings.rate.is_some() || !flash::strobes(&plan, frames_a_second, shot.generations) {
            return plan;
        }
        if cell_size > smallest {
            cell_size = cell_size * 7 / 8;
        } else {
            slowing *= if pace.rate > frames_a_second { frames_a_second / pace.rate } else { 0.8 };
        }
    }
}

/// Along an endless side, what is seen of the pattern.
fn whole_board(board: Board, seen: Bounds) -> Bounds {
    let (left, right) =
        board.width.map_or((seen.left, seen.right), |width| (0, width.get().into()));
    let (top, bottom) =
        board.height.map_or((seen.top, seen.bottom), |height| (0, height.get().into()));
    Bounds { left, top, right, bottom }
}

impl ScenePlan {
    /// Makes the screen the board, if the user asked for edges.
    fn with_edges(self, edges: Option<Edges>) -> Self {
        let edges = match edges {
            Some(edges) if edges != Edges::Open || self.life.board() != Board::PLANE => edges,
            _ => return self,
        };
        let cell_size = self.camera.cell_size();
        let screen = self.camera.screen();
        let [columns, rows] = [screen.width, screen.height].map(|side| (side / cell_size).max(1));
        let origin = [screen.width, screen.height].map(|side| f64::from(side % cell_size / 2));
        let corner = self.camera.cell_at(origin.map(|at| at + f64::from(cell_size / 2)));
        let cells = self.life.each_cell().map(|cell| cell.moved(-corner.x, -corner.y));
        let life = Life::new(cells, self.life.rule(), Board::new(edges, columns, rows));
        Self { life, camera: Camera::with_origin(screen, origin, cell_size.into()), ..self }
    }

    /// The index of the one of `places` that the cells stay farthest from for so many seconds.
    /// Where several are well clear of them, the first of those.
    pub fn emptiest(&self, places: &[Rect], seconds: f64) -> usize {
        const SAMPLES: u64 = 12;
        const BUDGET: u64 = 300_000;
        let mut life = self.life.clone();
        let clearance = self.camera.screen().short_side() as i32 / 24;
        let stride = ((self.pace.rate * seconds) as u64).div_ceil(SAMPLES).min(2_000);
        // For each place, the cells seen in it and those near it.
        let mut counts = vec![[0; 2]; places.len()];
        for _ in 0..=SAMPLES {
            let count = |rect: Rect| life.cells_within(self.camera.cells_in(rect)).count();
            for ([inside, near], &place) in counts.iter_mut().zip(places) {
                *inside += count(place);
                *near += count(place.grown(clearance));
            }
            shot::step_within(&mut life, stride, BUDGET, &self.life);
        }
        (0..places.len()).min_by_key(|&index| counts[index]).unwrap_or(0)
    }
}
