//! Looking ahead for cells that would flash, as `paint/flash_meter.rs` defines that, so that the
//! director can choose a calmer shot or pace. What it misses, `flash_guard.rs` has to blur.

use super::ScenePlan;
use super::lookahead::Lookahead;
use crate::paint::{Camera, SAFE_SWINGS};
use crate::show::step_timer::stride;
use crate::world::grid::{TileId, TileMask};
use crate::world::life::Life;
use crate::world::rule::Rule;
use rustc_hash::FxHashMap;

/// Each flip is taken for a swing.
const SAFE_FLIPS: u64 = SAFE_SWINGS as u64;
/// Under the quarter, because we look at whole seconds and on a coarse grid.
const SAFE_SHARE: f64 = 0.17;
/// Squares across the screen, and across a field.
const SQUARES: usize = 18;
const FIELD: usize = SQUARES / 3;
const BUDGET: u64 = 1_500_000;

/// For each cell of a tile, a count of its flips in three bits, which stops at seven.
#[derive(Default)]
struct FlipCounts {
    shown: TileMask,
    bits: [TileMask; 3],
}

impl FlipCounts {
    fn count(&mut self, live: TileMask) {
        let mut carry = (self.shown ^ live) & !self.flashing();
        self.shown = live;
        for bit in &mut self.bits {
            let next_carry = *bit & carry;
            *bit = *bit ^ carry;
            carry = next_carry;
        }
    }

    fn flashing(&self) -> TileMask {
        self.bits[0] & self.bits[1] & self.bits[2]
    }
}

/// A dying cell is lit too, and may flash although it is never seen alive.
#[derive(Default)]
struct TileFlips {
    live: FlipCounts,
    occupied: FlipCounts,
}

impl TileFlips {
    fn new(life: &Life, id: TileId) -> Self {
        let from = |shown: TileMask| FlipCounts { shown, ..FlipCounts::default() };
        Self { live: from(life.live(id)), occupied: from(life.occupied(id)) }
    }

    fn count(&mut self, life: &Life, id: TileId) {
        self.live.count(life.live(id));
        if life.rule().has_dying_states() {
            self.occupied.count(life.occupied(id));
        }
    }

    fn flashing(&self) -> TileMask {
        self.live.flashing() | self.occupied.flashing()
    }
}

/// The fastest rate at which no cell can flash too often, whatever the pattern.
fn safe_rate(rule: Rule) -> f64 {
    // A flash takes a cell through all of its states.
    (SAFE_FLIPS / 2) as f64 * (f64::from(rule.last_state()) + 1.0)
}

/// The first shot, if any, in which a large area is seen to flash too often within so many seconds
/// and the budget. A glide counts as the closer of its two shots.
pub fn strobing_shot(plan: &ScenePlan, frames_a_second: f64, seconds: f64) -> Option<usize> {
    if plan.pace.fastest() <= safe_rate(plan.life.rule()) {
        return None;
    }
    let mut ahead = plan.look_ahead(BUDGET);
    let mut time = plan.pace.seconds_to(0);
    while time < seconds && ahead.can_go_on() {
        let first = ahead.life.generation();
        let mut last = plan.pace.generation_at(time + 1.0);
        // Just above six a second, some second has seven, although this one may not.
        if last == first + SAFE_FLIPS && plan.pace.rate_at(last) > SAFE_FLIPS as f64 {
            last += 1;
        }
        let zoom_at = |time: &f64| plan.path.camera_at(*time).zoom();
        let closest_at =
            std::cmp::max_by(time + 1.0, time, |a, b| zoom_at(a).total_cmp(&zoom_at(b)));
        let camera = plan.path.camera_at(closest_at);
        time += 1.0;
        if last.saturating_sub(first) <= SAFE_FLIPS {
            ahead.step_to(last);
            ahead.count_looking(100);
            continue;
        }
        let stride_at = |generation: u64| stride(plan.pace.rate_at(generation), frames_a_second);
        let tiles = count_flips(&mut ahead, last, &camera, stride_at);
        if worst_share(&tiles, &camera) > SAFE_SHARE {
            let zoom_of = |index: &usize| plan.path.shots[*index].camera.zoom();
            let shots = plan.path.shots_at(closest_at).into_iter();
            return shots.max_by(|a, b| zoom_of(a).total_cmp(&zoom_of(b)));
        }
    }
    None
}

/// In view, from frame to frame, up to the generation `last`.
fn count_flips(
    ahead: &mut Lookahead<'_>,
    last: u64,
    camera: &Camera,
    stride_at: impl Fn(u64) -> u64,
) -> FxHashMap<TileId, TileFlips> {
    let no_flips = |id: TileId| (id, TileFlips::new(&ahead.life, id));
    let mut tiles: FxHashMap<TileId, TileFlips> =
        ahead.life.tiles_within(camera.visible()).map(no_flips).collect();
    while ahead.life.generation() < last && ahead.can_go_on() {
        ahead.step(stride_at(ahead.life.generation()));
        for id in ahead.life.tiles_within(camera.visible()) {
            tiles.entry(id).or_default().count(&ahead.life, id);
        }
        ahead.count_looking(tiles.len() + 1);
    }
    tiles
}

/// The largest share of any field that flashes.
fn worst_share(tiles: &FxHashMap<TileId, TileFlips>, camera: &Camera) -> f64 {
    let sides = camera.screen().sides();
    let mut counts = [[0_u32; SQUARES]; SQUARES];
    for cell in tiles.iter().flat_map(|(&id, tile)| tile.flashing().cells(id)) {
        let middle = camera.pixel_of(cell).map(|at| at + f64::from(camera.cell_size() / 2));
        if [0, 1].into_iter().all(|axis| (0.0..sides[axis]).contains(&middle[axis])) {
            let [x, y] = [0, 1].map(|axis| middle[axis] as usize * SQUARES / sides[axis] as usize);
            counts[y][x] += 1;
        }
    }
    let mut most: u32 = 0;
    for rows in counts.windows(FIELD) {
        for left in 0..=SQUARES - FIELD {
            most = most.max(rows.iter().flat_map(|row| &row[left..left + FIELD]).sum());
        }
    }
    f64::from(most) * camera.zoom().powi(2) * 9.0 / (sides[0] * sides[1])
}
