//! Patterns that grow for ever: is it a gun, which stays, or a puffer, which goes?

use super::ships::shift_between;
use super::{Behaviour, PatternKind, Shift, recurrence};
use crate::world::grid::{Bounds, Cell, TileId, TileMask};
use crate::world::life::Life;
use crate::world::rule::Rule;

/// No gun is faster than period 14, while debris and wicks repeat sooner.
const FASTEST_GUN: u64 = 8;
/// A front that has come this far at a steady speed is no passing flare of a methuselah.
const CONVINCING_ADVANCE: i64 = 80;
/// The slowest puffers go one cell in twelve generations.
const SLOWEST_FRONT: i64 = 14;
/// Longer than any cell of a passing ship stays alive.
const ASH_TIME: u64 = 64;

fn masks(life: &Life, ids: &[TileId], region: Bounds) -> impl Iterator<Item = TileMask> {
    ids.iter()
        .flat_map(move |&id| life.planes(id).map(move |plane| plane & TileMask::within(id, region)))
}

/// A gun's `body`, where it started, comes back again and again, and leaves no ash outside.
/// `trial` is stepped for up to `most_generations` generations.
pub fn as_gun(
    trial: &mut Life,
    body: Bounds,
    first_population: u64,
    most_generations: u64,
) -> Option<Behaviour> {
    let ids: Vec<TileId> =
        trial.tile_ids().filter(|id| !id.bounds().intersection(body).is_empty()).collect();
    let snapshot: Vec<TileMask> = masks(trial, &ids, body).collect();
    if snapshot.iter().map(TileMask::count).sum::<u64>() * 2 < first_population {
        return None;
    }
    let before = trial.clone();
    let period = (1..=most_generations).find(|_| {
        trial.step();
        trial.rule() == before.rule() && masks(trial, &ids, body).eq(snapshot.iter().copied())
    })?;
    // Until its stream is well away, that may yet run into something.
    let near = body.grown(body.long_side());
    let has_stream = trial.population() > before.population() && !near.encloses(trial.bounds());
    let is_gun = period >= FASTEST_GUN
        && has_stream
        && recurrence::only_grows(&before, trial)
        && !has_ash_beyond(trial, near)
        && fires_alone(trial, near, period);
    is_gun.then_some(Behaviour { period: Some(period), ..Behaviour::of_kind(PatternKind::Gun) })
}

/// In other rules than Conway's, a puffer may leave oscillators of which no cell lasts, and the first
/// of those would pass for the body of a gun.
fn fires_alone(trial: &Life, near: Bounds, period: u64) -> bool {
    const SETTLING: u64 = 500;
    if trial.rule() == Rule::CONWAY {
        return true;
    }
    let body = trial.each_state().filter(|&(cell, _)| near.contains(cell));
    let mut alone = Life::of_states(body, trial.rule(), trial.board());
    alone.advance(SETTLING.min(4 * near.long_side() as u64));
    let population = alone.population();
    alone.advance(2 * period);
    alone.population() > population
}

fn has_ash_beyond(trial: &mut Life, region: Bounds) -> bool {
    let outside =
        |id: TileId| (id, trial.live(id) ^ (trial.live(id) & TileMask::within(id, region)));
    let mut lasting: Vec<(TileId, TileMask)> = trial.tile_ids().map(outside).collect();
    for _ in 0..ASH_TIME / 2 {
        trial.advance(2);
        lasting.retain_mut(|(id, cells)| {
            *cells = *cells & trial.live(*id);
            !cells.is_empty()
        });
    }
    !lasting.is_empty()
}

/// How far out each side of `bounds` lies: to the right, down, to the left and up.
pub fn fronts(bounds: Bounds) -> [i64; 4] {
    [bounds.right, bounds.bottom, -bounds.left, -bounds.top]
}

/// The sides that move at a steady speed, given the pattern's bounds at a quarter, at half and at
/// all of `generation`, and how far each came in the second half.
pub fn steady_fronts(extents: [Bounds; 3], generation: u64) -> Vec<(usize, i64)> {
    let [early, middle, late] = extents.map(fronts);
    let advances = (0..4).map(|side| (side, late[side] - middle[side]));
    let is_steady = |&(side, advance): &(usize, i64)| {
        let is_fast =
            advance >= CONVINCING_ADVANCE && advance * SLOWEST_FRONT >= generation as i64 / 2;
        is_fast && (advance - 2 * (middle[side] - early[side])).abs() <= advance / 4
    };
    advances.filter(is_steady).collect()
}

/// A puffer, with its period if all within `depth` of its front comes back within `most_generations`.
pub fn as_puffer(trial: &mut Life, side: usize, depth: i64, most_generations: u64) -> Behaviour {
    let front = |life: &Life| -> Vec<Cell> {
        let mut slab = life.bounds();
        match side {
            0 => slab.left = slab.right - depth,
            1 => slab.top = slab.bottom - depth,
            2 => slab.right = slab.left + depth,
            _ => slab.bottom = slab.top + depth,
        }
        let mut cells: Vec<Cell> = life
            .tile_ids()
            .flat_map(|id| (life.occupied(id) & TileMask::within(id, slab)).cells(id))
            .collect();
        cells.sort_unstable();
        cells
    };
    let (first, rule) = (front(trial), trial.rule());
    // A glider that has run ahead says nothing of the engine.
    let most_generations = if first.len() > 20 { most_generations } else { 0 };
    let repeat = (1..=most_generations).find_map(|period| {
        trial.step();
        let shift = shift_between(&first, &front(trial)).filter(|_| trial.rule() == rule);
        shift.map(|(dx, dy)| (period, Shift { dx, dy }))
    });
    let (period, shift) = repeat.unzip();
    Behaviour { period, shift, ..Behaviour::of_kind(PatternKind::Puffer) }
}
