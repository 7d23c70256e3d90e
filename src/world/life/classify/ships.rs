//! Where a pattern is, apart from the gliders and small ships that have left it.

use super::Shift;
use crate::world::grid::{Board, Bounds, Cell};
use crate::world::life::Life;
use crate::world::rule::Rule;
use rustc_hash::FxHashSet;

/// A heavyweight spaceship has up to 18 cells.
const LARGEST_SHIP: usize = 18;
/// All the small ships of Life have this period.
const SHIP_PERIOD: u64 = 4;

/// The bounds of all cells but those of lone ships. They include `known`, which is not examined.
pub fn bounds_without_ships(life: &Life, known: Bounds) -> Bounds {
    let mut bounds = known;
    let mut in_ships = FxHashSet::default();
    for id in life.tile_ids() {
        let live = life.occupied(id);
        if bounds.encloses(live.bounds(id)) {
            continue;
        }
        for cell in live.cells(id) {
            if !bounds.contains(cell) && !in_ships.contains(&cell) {
                match ship_at(life, cell) {
                    Some(ship) => in_ships.extend(ship),
                    None => bounds = bounds.union(Bounds::new(cell, 1, 1)),
                }
            }
        }
    }
    bounds
}

/// The cells of the lone small ship that this cell is in, if it is in one.
pub fn ship_at(life: &Life, cell: Cell) -> Option<Vec<Cell>> {
    cluster(life, cell).filter(|cluster| heading(cluster, life).is_some())
}

/// The cells that are near enough to `first` to act on each other, in order, if they are few.
fn cluster(life: &Life, first: Cell) -> Option<Vec<Cell>> {
    let mut cells = vec![first];
    for next in 0..=LARGEST_SHIP {
        let Some(&cell) = cells.get(next) else {
            cells.sort_unstable();
            return Some(cells);
        };
        for near in life.cells_within(Bounds::new(cell, 1, 1).grown(2)) {
            if !cells.contains(&near) {
                cells.push(near);
            }
        }
    }
    None
}

/// How far these cells of `life`, in reading order, move in a period, if they are a small ship.
pub fn heading(cluster: &[Cell], life: &Life) -> Option<Shift> {
    if cluster.len() > LARGEST_SHIP {
        return None;
    }
    // In the middle of a tile, the trial needs no other.
    let centred = |cell: &Cell| cell.moved(32 - cluster[0].x, 12 - cluster[0].y);
    let before: Vec<Cell> = cluster.iter().map(centred).collect();
    let states = cluster.iter().map(|&cell| life.state(cell));
    let mut trial = Life::of_states(before.iter().copied().zip(states), life.rule, Board::PLANE);
    trial.advance(SHIP_PERIOD);
    let after = trial.cells();
    shift_of(cluster, life, &after, &trial)?;
    let (dx, dy) = shift_between(&before, &after)?;
    if (dx, dy) == (0, 0) { None } else { Some(Shift { dx, dy }) }
}

/// As `shift_between`, if the cells also have the same states and rule in the worlds that they are from.
pub fn shift_of(before: &[Cell], first: &Life, after: &[Cell], later: &Life) -> Option<(i64, i64)> {
    let shift = shift_between(before, after)?;
    let has_same_state =
        |(&before, &after): (&Cell, &Cell)| first.state(before) == later.state(after);
    let has_same_states =
        !first.rule.has_dying_states() || before.iter().zip(after).all(has_same_state);
    (has_same_states && first.rule == later.rule).then_some(shift)
}

/// How far the cells have moved, if they are the same shape. Both are in reading order.
pub fn shift_between(before: &[Cell], after: &[Cell]) -> Option<(i64, i64)> {
    if before.len() != after.len() {
        return None;
    }
    let (first, moved) = before.first().zip(after.first())?;
    let (dx, dy) = (moved.x - first.x, moved.y - first.y);
    before
        .iter()
        .zip(after)
        .all(|(before, after)| before.moved(dx, dy) == *after)
        .then_some((dx, dy))
}

/// What a gun fires in one period.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shots {
    pub count: u64,
    pub are_gliders: bool,
}

/// None unless all that the gun gains is small ships, or if finding that out would take long.
pub fn shots_of(gun: &Life, period: u64) -> Option<Shots> {
    const MOST_WORK: u64 = 1_000_000;
    // After this many generations, the gun and its ships are both in the same phase again.
    let cycle = period * SHIP_PERIOD;
    let outside = gun.bounds().grown(16);
    let warm_up = (6 * outside.long_side() as u64).next_multiple_of(cycle);
    if (warm_up + cycle) * gun.tile_ids().len() as u64 > MOST_WORK {
        return None;
    }
    let mut life = gun.clone();
    // The population, and of the ships outside the gun: how many, and their cells.
    let mut census_after = |generations: u64| {
        life.advance(generations);
        let cells = life.cells().into_iter().filter(|&cell| !outside.contains(cell));
        let sizes: Vec<u64> = cells
            .filter_map(|cell| ship_at(&life, cell).filter(|ship| ship[0] == cell))
            .map(|ship| ship.len() as u64)
            .collect();
        [life.population(), sizes.len() as u64, sizes.iter().sum()]
    };
    let [before, after] = [census_after(warm_up), census_after(cycle)];
    let [growth, ships, cells] = [0, 1, 2].map(|index| after[index].saturating_sub(before[index]));
    let are_gliders = gun.rule == Rule::CONWAY && cells == 5 * ships;
    let is_explained = ships > 0 && ships.is_multiple_of(SHIP_PERIOD) && cells == growth;
    is_explained.then_some(Shots { count: ships / SHIP_PERIOD, are_gliders })
}
