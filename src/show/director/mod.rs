//! The director turns what a pattern does into a cell size, a position, edges and a rate.

mod flash;
mod framing;
mod story;
#[cfg(test)]
mod tests;

use super::scene::Pace;
use crate::grid::{Board, Bounds, Cell, Edges};
use crate::paint::{Rect, Size, View};
use crate::settings::Settings;
use crate::world::life::Life;
use crate::world::life::study::{Behaviour, Kind};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use std::time::Duration;

/// A scene that is shorter is paced as the start of one this long.
const SHORTEST_STORY: f64 = 8.0;
const CALM_RATE: f64 = 30.0;

pub struct Staging {
    pub life: Life,
    pub view: View,
    pub pace: Pace,
}

/// What the settings ask of the pace.
struct Brief {
    seconds: f64,
    rate: Option<f64>,
    is_calm: bool,
}

impl Brief {
    /// The user's rate, or else `chosen` as the settings temper it.
    fn rate_or(&self, chosen: f64) -> f64 {
        self.rate.unwrap_or(if self.is_calm { (chosen / 2.0).min(CALM_RATE) } else { chosen })
    }
}

/// Whether running the world ahead, to study or to frame it, would take too much time and memory.
pub fn is_too_large_to_rehearse(life: &Life) -> bool {
    life.tile_ids().len() > 16_000 || life.population() > 1_000_000
}

pub fn direct(
    mut life: Life,
    behaviour: Behaviour,
    screen: Size,
    length: Duration,
    settings: &Settings,
    seed: u64,
) -> Staging {
    let brief = Brief {
        seconds: length.as_secs_f64().max(SHORTEST_STORY),
        rate: settings.rate,
        is_calm: settings.reduce_motion,
    };
    let mut random = Pcg64::seed_from_u64(seed);
    let luck = [(); 2].map(|()| random.random_range(-1.0..1.0));

    let mut story = story::of(&life, behaviour, &brief);
    let is_on_plane = life.board() == Board::PLANE;
    let is_spaceship = behaviour.kind == Kind::Spaceship && is_on_plane;
    if !is_on_plane {
        story.must_see = whole_board(life.board(), story.must_see);
    } else if framing::should_turn(&story, screen) {
        life = Life::new(life.each_cell().map(turned), life.rule(), life.board());
        story = turned_story(story);
    }

    let mut cell_size =
        settings.cell_size.unwrap_or_else(|| framing::cell_size(&story, is_spaceship, screen));
    // What must get somewhere in its time is drawn smaller to stop it strobing; the rest is slowed.
    let must_keep_pace = is_spaceship || behaviour.lifespan.is_some();
    let (smallest, mut slowing) = (
        if must_keep_pace && settings.cell_size.is_none() {
            cell_size.div_ceil(2)
        } else {
            cell_size
        },
        1.0,
    );
    loop {
        let (played, view) =
            framing::frame(&life, story, is_spaceship, cell_size, screen, luck, &brief);
        let pace = Pace { rate: played.pace.rate * slowing, ..played.pace };
        let staging = with_edges(Staging { life: life.clone(), view, pace }, settings.edges);
        let frames_a_second = settings.frames_a_second();
        if settings.rate.is_some()
            || !flash::strobes(
                &staging.life,
                staging.view,
                pace,
                frames_a_second,
                played.generations,
            )
        {
            return staging;
        }
        if cell_size > smallest {
            cell_size = cell_size * 7 / 8;
        } else {
            slowing *= if pace.rate > frames_a_second { frames_a_second / pace.rate } else { 0.8 };
        }
    }
}

fn turned(cell: Cell) -> Cell {
    Cell::new(-cell.y, cell.x)
}

fn turned_story(story: story::Story) -> story::Story {
    let Bounds { left, top, right, bottom } = story.must_see;
    let must_see =
        Bounds::around([Cell::new(left, top), Cell::new(right - 1, bottom - 1)].map(turned));
    let heading = story
        .heading
        .map(|heading| crate::world::life::study::Shift { dx: -heading.dy, dy: heading.dx });
    story::Story { must_see, heading, lean: [-story.lean[1], story.lean[0]], ..story }
}

/// Along an endless side, what is seen of the pattern.
fn whole_board(board: Board, seen: Bounds) -> Bounds {
    let (left, right) =
        board.width.map_or((seen.left, seen.right), |width| (0, width.get().into()));
    let (top, bottom) =
        board.height.map_or((seen.top, seen.bottom), |height| (0, height.get().into()));
    Bounds { left, top, right, bottom }
}

/// Makes the screen the board, if the user asked for edges.
fn with_edges(staging: Staging, edges: Option<Edges>) -> Staging {
    let Staging { life, view, pace } = staging;
    let Some(edges) = edges.filter(|&edges| edges != Edges::Open || life.board() != Board::PLANE)
    else {
        return Staging { life, view, pace };
    };
    let View { screen, cell_size, .. } = view;
    let board =
        Board::new(edges, (screen.width / cell_size).max(1), (screen.height / cell_size).max(1));
    let origin = [screen.width, screen.height].map(|side| side % cell_size / 2);
    let corner =
        view.cell_at((origin[0] + cell_size / 2) as i32, (origin[1] + cell_size / 2) as i32);
    let life = Life::new(
        life.each_cell().map(|cell| cell.moved(-corner.x, -corner.y)),
        life.rule(),
        board,
    );
    Staging { life, view: View { origin: (origin[0].into(), origin[1].into()), ..view }, pace }
}

impl Staging {
    /// The index of the one of `places` that the cells stay farthest from for so many seconds.
    /// Where several are well clear of them, the first of those.
    pub fn quietest(&self, places: &[Rect], seconds: f64) -> usize {
        const LOOKS: u64 = 12;
        const BUDGET: u64 = 300_000;
        let mut life = self.life.clone();
        let clearance = self.view.screen.short_side() as i32 / 24;
        let mut crowding = vec![[0; 2]; places.len()];
        for _ in 0..=LOOKS {
            for (crowd, &place) in crowding.iter_mut().zip(places) {
                for (count, rect) in crowd.iter_mut().zip([place, place.grown(clearance)]) {
                    *count += life.cells_within(self.view.cells_in(rect)).count();
                }
            }
            for _ in 0..((self.pace.rate * seconds) as u64).div_ceil(LOOKS).min(2_000) {
                if life.work() < BUDGET && !life.has_outgrown(&self.life) {
                    life.step();
                }
            }
        }
        (0..places.len()).min_by_key(|&index| crowding[index]).unwrap_or(0)
    }
}
