//! From a shot to a camera on one screen.

use super::shot::Shot;
use crate::grid::{Bounds, Cell, TileId, TileMask};
use crate::paint::{Camera, Size};
use crate::world::life::Life;
use crate::world::life::classify::Shift;
use rustc_hash::FxHashMap;

/// Fewer cells than this on the short side, and they look like tiles on a floor.
const FEWEST_CELLS: f64 = 13.0;
/// How far a scene strays from its best place, as a share of the screen, so no pixel stays lit.
const JITTER: f64 = 0.05;
/// A pattern keeps the way up that it was drawn, unless turning it gains this much in size.
const WORTH_TURNING: f64 = 1.3;

/// The zoom at which `bounds` takes these shares of the screen.
fn fitting_zoom(bounds: Bounds, screen: Size, shares: [f64; 2]) -> f64 {
    let [width, height] = screen.sides();
    let across = width * shares[0] / bounds.width().max(1) as f64;
    across.min(height * shares[1] / bounds.height().max(1) as f64)
}

fn best_zoom(shot: &Shot, screen: Size) -> f64 {
    let closest = f64::from(screen.short_side()) / FEWEST_CELLS;
    fitting_zoom(shot.must_see, screen, [shot.fill; 2]).min(closest)
}

/// Whether the pattern is better shown turned by a right angle.
pub fn should_turn(shot: &Shot, screen: Size) -> bool {
    match shot.heading {
        Some(Shift { dx, dy }) if dx.abs() != dy.abs() => {
            (dx.abs() > dy.abs()) != (screen.width >= screen.height)
        }
        _ => best_zoom(shot, screen.turned()) > WORTH_TURNING * best_zoom(shot, screen),
    }
}

/// `ship_shift` is given for a spaceship.
pub fn cell_size(shot: &Shot, ship_shift: Option<Shift>, screen: Size) -> u32 {
    let zoom = match ship_shift {
        // A ship leaves room to travel, and a small one is not blown up until it can only jump.
        Some(Shift { dx, dy }) => {
            let shares = match (dx, dy) {
                (0, _) => [0.6, 0.36],
                (_, 0) => [0.36, 0.6],
                _ => [0.44; 2],
            };
            fitting_zoom(shot.must_see, screen, shares).min(f64::from(screen.short_side()) / 21.0)
        }
        None => best_zoom(shot, screen),
    };
    (zoom as u32).clamp(1, Camera::MAX_CELL_SIZE)
}

/// `jitter` is from -1 to 1 for each axis.
pub fn camera(life: &Life, shot: &Shot, cell_size: u32, screen: Size, jitter: [f64; 2]) -> Camera {
    let zoom = f64::from(cell_size);
    let mut camera = Camera::centred_on(screen, shot.must_see, zoom);
    if fitting_zoom(shot.must_see, screen, [1.0; 2]) < zoom {
        camera = Camera::centred_on(screen, busiest(life, camera.visible()), zoom);
    }
    let offset = |axis: usize, cells: i64| {
        let side = screen.sides()[axis];
        let slack = (side - cells as f64 * zoom) / 2.0;
        if slack < 0.0 {
            return jitter[axis] * side * JITTER;
        }
        let room = (slack - side * (1.0 - shot.fill).min(0.08) / 4.0).max(0.0);
        let stray = room.min(side * JITTER);
        shot.bias[axis] * (room - stray) * 0.8 + jitter[axis] * stray
    };
    let offsets = [offset(0, shot.must_see.width()), offset(1, shot.must_see.height())];
    camera.panned(offsets.map(f64::trunc))
}

/// The cells that flip in the part of the pattern, of about a window's size, where most do.
fn busiest(first: &Life, window: Bounds) -> Bounds {
    const GENERATIONS: u64 = 16;
    const BUDGET: u64 = 500_000;
    // The windows that are tried overlap by half, so each tile is in four of them.
    let windows_of = |id: TileId| {
        let x = id.corner().x.div_euclid((window.width() / 2).max(1));
        let y = id.corner().y.div_euclid((window.height() / 2).max(1));
        [(0, 0), (-1, 0), (0, -1), (-1, -1)].map(|(dx, dy)| Cell::new(x + dx, y + dy))
    };
    let mut life = first.clone();
    let mut weights: FxHashMap<Cell, u64> = FxHashMap::default();
    while life.generation() < GENERATIONS && life.work() < BUDGET {
        life.step();
        for id in life.tile_ids() {
            // Where nothing flips at all, the live cells decide.
            let weight = life.flipped(id).count() * 64 + life.live(id).count();
            for window in windows_of(id) {
                *weights.entry(window).or_default() += weight;
            }
        }
    }
    let best = weights.into_iter().max_by_key(|&(window, weight)| (weight, window));
    let (best, _) = best.unwrap_or_default();
    let around = |mask: fn(&Life, TileId) -> TileMask| {
        let inside = life.tile_ids().filter(|&id| windows_of(id).contains(&best));
        inside.map(|id| mask(&life, id).bounds(id)).fold(Bounds::default(), Bounds::union)
    };
    let flips = around(Life::flipped);
    if flips.is_empty() { around(Life::live) } else { flips }
}
