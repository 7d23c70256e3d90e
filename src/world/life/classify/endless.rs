//! Patterns that were not seen to settle: how fast they grow, and what they leave behind.

use super::finding::{Finding, Trail};
use super::growth::fronts;
use super::objects::{Cycle, REACH, groups};
use super::{Behaviour, PatternKind, series, ships};
use crate::world::grid::{Bounds, Cell, TileId, TileMask};
use crate::world::life::Life;
use crate::world::rule::Rule;

const BUDGET: u64 = 2_500_000;
/// The generations at which the growth is judged, until that is clear.
const CHECKS: [u64; 5] = [512, 1_024, 2_048, 4_096, 8_192];
/// A gun with fewer cells fires only small ships, and is no breeder.
const SMALLEST_BREEDING_GUN: u64 = 500;
/// A larger pattern that grows unevenly is some machine, of which it is best to say nothing.
const LARGEST_DIRTY_PUFFER: u64 = 1_000;
const WIDEST_DIRTY_PUFFER: i64 = 500;
/// A pattern with fewer cells is only the seed of one.
const SMALLEST_PUFFER: u64 = 20;
/// A breeder fills less of its bounds than this, and a spacefiller more.
const DENSE: f64 = 0.04;
/// A side of the pattern that moves slower than one cell in so many generations is at rest.
const SLOWEST_FRONT: i64 = 30;
const WIDEST_WICK: i64 = 40;

enum Growth {
    /// The population rises by the same amount in each period of this length.
    Periodic(u64),
    Steady,
    Quadratic,
    Unclear,
}

pub fn examine(first: &Life, behaviour: Behaviour) -> Option<Finding> {
    let is_gun = behaviour.kind == PatternKind::Gun;
    if is_gun && first.population() < SMALLEST_BREEDING_GUN {
        return None;
    }
    let mut life = first.clone();
    let mut populations = vec![life.population()];
    let mut counted: u64 = 0;
    let mut growth = Growth::Unclear;
    // The bounds without ships at the last check but one.
    let mut halfway = first.bounds();
    for check in CHECKS {
        while life.generation() < check
            && life.work() + counted < BUDGET
            && !life.has_outgrown(first)
        {
            if life.generation() == check / 2 {
                halfway = ships::bounds_without_ships(&life, Bounds::default());
            }
            life.step();
            populations.push(life.population());
            counted += life.tile_ids().len() as u64 / 4;
        }
        // Until a signal has had time to cross the pattern, it may not have begun its work.
        let has_begun = life.generation() as i64 >= 2 * first.bounds().long_side();
        growth = if has_begun { growth_of(&populations) } else { Growth::Unclear };
        let has_run_long = check as i64 >= 8 * first.bounds().long_side();
        let is_clear = match growth {
            Growth::Periodic(_) => has_run_long,
            Growth::Steady => check >= CHECKS[3],
            Growth::Quadratic => has_run_long && is_exactly_quadratic(&populations),
            Growth::Unclear => false,
        };
        if is_clear || life.generation() < check {
            break;
        }
    }
    let is_small = first.population() < LARGEST_DIRTY_PUFFER
        && first.bounds().long_side() < WIDEST_DIRTY_PUFFER;
    let bounds = life.bounds();
    let density = life.population() as f64 / bounds.width() as f64 / bounds.height() as f64;
    match growth {
        Growth::Quadratic if density < DENSE && life.rule() == Rule::CONWAY => {
            Some(Finding::Breeder)
        }
        Growth::Quadratic => Some(Finding::QuadraticGrowth),
        _ if is_gun => None,
        Growth::Periodic(_) if life.rule().has_dying_states() => Some(Finding::LinearGrowth),
        _ if life.rule().has_dying_states() => None,
        Growth::Periodic(period) => {
            as_front(first, &life, halfway, behaviour, Some(period)).or(Some(Finding::LinearGrowth))
        }
        _ if behaviour.kind == PatternKind::Puffer && is_small => {
            as_front(first, &life, halfway, behaviour, None)
        }
        Growth::Steady | Growth::Unclear => None,
    }
}

fn growth_of(populations: &[u64]) -> Growth {
    let changes: Vec<i64> =
        populations.windows(2).map(|pair| pair[1] as i64 - pair[0] as i64).collect();
    let (repeating, period) = series::repeating_tail(&changes);
    if repeating >= changes.len() / 2 && changes.iter().rev().take(period).sum::<i64>() > 0 {
        return Growth::Periodic(period as u64);
    }
    // Twice the time doubles a steady rise. What is left over is the quadratic part, which quadruples.
    let [late, middle, early] = series::rises(populations, |&population| population);
    let [excess, earlier_excess] = [late - 2.0 * middle, middle - 2.0 * early];
    if late > 500.0 && excess > 0.2 * late && earlier_excess > 0.0 && excess > 2.5 * earlier_excess
    {
        return Growth::Quadratic;
    }
    if late > 8.0 && excess.abs() < 0.2 * late { Growth::Steady } else { Growth::Unclear }
}

/// In its later half, as a spacefiller's is. To watch that for longer would only take memory.
fn is_exactly_quadratic(populations: &[u64]) -> bool {
    /// A multiple of the usual periods.
    const STRIDE: usize = 12;
    let later_half = &populations[populations.len() / 2..];
    let samples: Vec<u64> = later_half.iter().step_by(STRIDE).copied().collect();
    samples.array_windows().all(|[a, b, c, d]| d + 3 * b == a + 3 * c)
}

/// If the pattern has one front, and a trail of one sort. `period` is that of its population.
fn as_front(
    first: &Life,
    life: &Life,
    halfway: Bounds,
    behaviour: Behaviour,
    period: Option<u64>,
) -> Option<Finding> {
    let body = ships::bounds_without_ships(life, Bounds::default());
    let advances = [0, 1, 2, 3].map(|side| fronts(body)[side] - fronts(halfway)[side]);
    let least = life.generation() as i64 / 2 / SLOWEST_FRONT;
    let side = (0..4).max_by_key(|&side| advances[side])?;
    let spreads = (0..2).any(|axis| advances[axis] > least && advances[axis + 2] > least);
    if advances[side] <= least || spreads {
        return None;
    }
    let has_ships = body != life.bounds();
    let trail = match trail_of(life, middle_of_trail(first.bounds(), body, side), side % 2) {
        Some(Trail::Ships) if !has_ships && advances[(side + 2) % 4] < -least => {
            return Some(Finding::GrowingSpaceship);
        }
        Some(Trail::Ships | Trail::Wick) if period.is_none() => return None,
        trail => trail?,
    };
    let period = period.zip(behaviour.period).and_then(|(whole, front)| {
        (1..=whole).map(|times| times * front).find(|both| both % whole == 0)
    });
    Some(Finding::Front { trail, period, is_seed: is_seed(first, behaviour) })
}

/// A slice across the way that the front has come, well behind it and well away from the start.
fn middle_of_trail(start: Bounds, body: Bounds, side: usize) -> Bounds {
    const FAR: i64 = 1 << 40;
    let [from, to] = [start, body].map(|bounds| fronts(bounds)[side]);
    // A long machine may not yet have passed the place where its own front started.
    let tail = -fronts(start)[(side + 2) % 4];
    let base = if (from - tail) * 2 > to - from { tail } else { from };
    let [near, far] = [20, 45].map(|percent| base + (to - from) * percent / 100);
    let [low, high] = if side < 2 { [near, far] } else { [-far, -near] };
    if side.is_multiple_of(2) {
        Bounds { left: low, right: high, top: -FAR, bottom: FAR }
    } else {
        Bounds { left: -FAR, right: FAR, top: low, bottom: high }
    }
}

/// `Ships` also if nothing at all is there. The trail runs along `axis`.
fn trail_of(life: &Life, slice: Bounds, axis: usize) -> Option<Trail> {
    let rule = life.rule();
    // With a margin, so that no small object in the slice is cut.
    let around = slice.grown(12);
    let in_tile = |id: TileId| (life.live(id) & TileMask::within(id, around)).cells(id);
    let cells: Vec<Cell> = life.tiles_within(around).flat_map(in_tile).collect();
    let mut objects = groups(&cells, REACH);
    objects.retain(|object| {
        object.iter().any(|&cell| slice.contains(cell)) && ships::heading(object, life).is_none()
    });
    let sides = |bounds: Bounds| [bounds.width(), bounds.height()];
    let stays = |cells: &Vec<Cell>| {
        cells.len() < 60 && Cycle::of(cells, rule, 3).is_some_and(|cycle| !cycle.moves())
    };
    let is_wick = |object: &Vec<Cell>| {
        let sides = sides(Bounds::around(object.iter().copied()));
        let is_thin = (object.len() as i64) < sides[axis] * WIDEST_WICK / 3;
        let length = [slice.width(), slice.height()][axis];
        sides[axis] >= length && is_thin && !groups(object, 1).iter().any(stays)
    };
    if objects.is_empty() {
        return Some(Trail::Ships);
    }
    if objects.iter().all(is_wick) {
        return Some(Trail::Wick);
    }
    // After a multiple of 120 generations, all common ash is as it was.
    let mut later = life.clone();
    later.advance((life.generation() / 8).next_multiple_of(120));
    let cells = objects.concat();
    let lasting = cells.iter().filter(|&&cell| later.is_alive(cell)).count();
    let [population, later_population] =
        [life, &later].map(|life| life.population_within(slice) as f64);
    match lasting as f64 / cells.len() as f64 {
        0.5.. if later_population < population * 1.1 => Some(Trail::Ash),
        ..0.4 => Some(Trail::Ships),
        _ => None,
    }
}

/// Whether the front is not there from the start, but grows out of the pattern.
fn is_seed(first: &Life, behaviour: Behaviour) -> bool {
    let (Some(period), Some(shift)) = (behaviour.period, behaviour.shift) else {
        return first.population() < SMALLEST_PUFFER;
    };
    let mut life = first.clone();
    life.advance(2 * period);
    let comes_back = |cell: &Cell| life.is_alive(cell.moved(2 * shift.dx, 2 * shift.dy));
    (first.cells().into_iter().filter(comes_back).count() as u64) * 4 < first.population()
        && first.population() < 100
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::library::Library;

    #[test]
    fn a_spacefiller_is_known_by_the_first_check_and_a_chaotic_rise_is_not() {
        for (name, is_known) in [("Spacefiller", true), ("Acorn", false)] {
            let mut life = Life::of(&Library::built_in().get(name).unwrap().pattern);
            let step = |_| {
                life.step();
                life.population()
            };
            assert_eq!(is_exactly_quadratic(&Vec::from_iter((0..CHECKS[0]).map(step))), is_known);
        }
    }
}
