//! Looking for the gliders that make a pattern bloom.
//!
//! Most strikes fizzle, so many lanes and timings are tried. Each glider comes with its mirror images,
//! as far as the pattern has mirrors, and the wreck then grows like a flower.

use super::glider::{GENERATIONS_A_CELL, Glider};
use crate::world::grid::{ALIVE, Board, Bounds, Cell, Placement, TileId, TileMask};
use crate::world::life::Life;
use crate::world::rule::Rule;
use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};
use rustc_hash::FxHashMap;

/// For each symmetry that is tried, in tiles. A generation counts for a few besides its tiles.
const BUDGET: u64 = 900_000;
const WORK_A_GENERATION: u64 = 4;

/// Between two looks at a bloom. Ash is then the same again.
const SAMPLE: u64 = 12;
/// The least cells that a good bloom visits, and that still change in each of its mirror images
/// as it ends.
const LEAST_GROUND: u64 = 1_800;
const LEAST_HEAT: f64 = 75.0;
/// The cells by which a glider differs from one look to the next.
const HEAT_OF_GLIDER: u64 = 10;

/// A pattern on the plane, as the gliders set out. Generations are counted from then.
pub struct Target {
    pub life: Life,
    /// What is to be hit, where it is in generation `strike`.
    pub body: Bounds,
    /// No glider may start in here.
    pub view: Bounds,
    pub strike: u64,
    pub end: u64,
}

pub struct Strike {
    gliders: Vec<Glider>,
}

impl Strike {
    pub fn count(&self) -> usize {
        self.gliders.len()
    }

    /// Of the gliders, before they hit.
    pub fn cells_at(&self, generation: u64) -> Vec<Cell> {
        self.gliders.iter().flat_map(|glider| glider.cells_at(generation as i64)).collect()
    }
}

/// What is known of a tile during a try.
#[derive(Clone, Default)]
struct TileRecord {
    /// Where the pattern would have been if it were left alone.
    own_ground: TileMask,
    visited: TileMask,
    last_seen: TileMask,
}

struct Search<'a> {
    target: &'a Target,
    /// The cells of the body at the strike.
    marks: Vec<Cell>,
    /// A generation before which nothing may happen, and the pattern's population then.
    untouched: (u64, u64),
    records: FxHashMap<TileId, TileRecord>,
    work: u64,
}

impl Target {
    /// The best that is found with the most symmetry. None if no bloom is good.
    pub fn best_strike(&self, random: &mut impl Rng) -> Option<Strike> {
        if !has_gliders(self.life.rule()) {
            return None;
        }
        let mut search = Search::new(self)?;
        let groups = symmetry_groups(&self.life.cells());
        groups.iter().find_map(|group| search.best_with(group, random))
    }
}

fn has_gliders(rule: Rule) -> bool {
    let glider = Glider { placement: Placement::SAME, start: 0 };
    let mut life = Life::new(glider.cells_at(0), rule, Board::PLANE);
    let flies = (1..=GENERATIONS_A_CELL).all(|generation| {
        life.step();
        life.cells() == glider.cells_at(generation)
    });
    flies && !rule.has_dying_states() && !rule.alternates()
}

/// It makes hooked crosses.
fn has_quarter_turns_alone(group: &[Placement]) -> bool {
    group.len() == 4 && !group.iter().any(|placement| placement.is_mirror())
}

/// All the symmetries of the cells, and then ever fewer.
fn symmetry_groups(cells: &[Cell]) -> Vec<Vec<Placement>> {
    let all = Placement::symmetries_of(cells);
    let along_axes: Vec<Placement> =
        all.iter().copied().filter(|placement| !placement.swaps_axes()).collect();
    let mirror = all.iter().copied().find(|placement| placement.is_mirror());
    let one_mirror: Vec<Placement> = [Placement::SAME].into_iter().chain(mirror).collect();
    let mut groups = vec![all, along_axes, one_mirror];
    groups.retain(|group| !has_quarter_turns_alone(group));
    groups.sort_by_key(|group| std::cmp::Reverse(group.len()));
    groups.dedup_by_key(|group| group.len());
    groups
}

impl<'a> Search<'a> {
    /// None if the pattern is too heavy for even a few tries.
    fn new(target: &'a Target) -> Option<Self> {
        const FEWEST_TRIES: u64 = 6;
        let untouched_until = target.strike * 3 / 4;
        let mut search = Self {
            target,
            marks: Vec::new(),
            untouched: (0, 0),
            records: FxHashMap::default(),
            work: 0,
        };
        let mut life = target.life.restarted();
        for generation in 0..=target.end {
            for id in life.tile_ids() {
                let record = search.records.entry(id).or_default();
                record.own_ground = record.own_ground | life.live(id);
            }
            if generation == untouched_until {
                search.untouched = (generation, life.population());
            }
            if generation == target.strike {
                search.marks = life.cells_within(target.body).collect();
            }
            life.step();
            if life.work() * FEWEST_TRIES > BUDGET {
                return None;
            }
        }
        Some(search)
    }

    fn best_with(&mut self, group: &[Placement], random: &mut impl Rng) -> Option<Strike> {
        let mut best: Option<(f64, Strike)> = None;
        self.work = 0;
        while self.work < BUDGET {
            // Each kind of glider comes once for each symmetry.
            let kinds = random.random_range(match group.len() {
                1 => 2..=4,
                2 => 1..=3,
                _ => 1..=2,
            });
            let mut gliders: Vec<Glider> = Vec::new();
            for _ in 0..kinds {
                let glider = self.aimed_glider(random)?;
                gliders.extend(group.iter().map(|&symmetry| glider.placed(symmetry)));
            }
            let strike = Strike { gliders };
            self.work += 100 + self.marks.len() as u64 / 8;
            let Some(merit) = self.merit(&strike, group.len()) else { continue };
            if best.as_ref().is_none_or(|(most, _)| merit > *most) && !self.makes_hooks(&strike) {
                best = Some((merit, strike));
            }
        }
        best.map(|(_, strike)| strike)
    }

    /// Two pairs of gliders may be a quarter turn apart by chance.
    fn makes_hooks(&self, strike: &Strike) -> bool {
        has_quarter_turns_alone(&Placement::symmetries_of(&self.start_of(strike).cells()))
    }

    /// In a random lane, it reaches the first cell in its way at about the time of the strike.
    fn aimed_glider(&self, random: &mut impl Rng) -> Option<Glider> {
        const HALF_WIDTH: i64 = 4;
        let orientation = Placement::orientations().nth(random.random_range(0..8))?;
        let back = orientation.inverse();
        let mark = back.of(*self.marks.choose(random)?);
        let lane = mark.x - mark.y + random.random_range(-HALF_WIDTH..=HALF_WIDTH);
        let marks = self.marks.iter().map(|&cell| back.of(cell));
        let in_lane = marks.filter(|cell| (cell.x - cell.y - lane).abs() <= HALF_WIDTH);
        let y = (in_lane.map(|cell| cell.x + cell.y).min()? - lane) / 2 - 4;
        let placement = Placement::SAME.moved(y + lane, y).then(orientation);
        Some(Glider { placement, start: self.target.strike as i64 + random.random_range(-4..8) })
    }

    fn start_of(&self, strike: &Strike) -> Life {
        let mut life = self.target.life.restarted();
        strike.cells_at(0).into_iter().for_each(|cell| life.set(cell, ALIVE));
        life
    }

    /// Whether each glider starts out of sight, and apart from all else.
    fn starts_well(&self, strike: &Strike) -> bool {
        let rooms: Vec<Bounds> =
            strike.gliders.iter().map(|glider| glider.bounds_at(0).grown(2)).collect();
        rooms.iter().enumerate().all(|(index, room)| {
            let is_clear_of = |other: &Bounds| room.intersection(*other).is_empty();
            is_clear_of(&self.target.view)
                && rooms[..index].iter().all(is_clear_of)
                && self.target.life.population_within(*room) == 0
        })
    }

    /// None unless it is good. The bloom has so many `copies` that mirror each other.
    fn merit(&mut self, strike: &Strike, copies: usize) -> Option<f64> {
        if !self.starts_well(strike) {
            return None;
        }
        let mut life = self.start_of(strike);
        let outcome = self.watch(&mut life, strike.count(), copies);
        self.work += life.work() + life.generation() * WORK_A_GENERATION;
        let (ground, heat) = outcome?;
        let is_good = ground >= LEAST_GROUND && heat >= LEAST_HEAT * (copies as f64).powf(0.75);
        is_good.then_some(ground as f64 * heat)
    }

    /// The cells that the bloom visits beyond the pattern's own ground, and how many of them change
    /// from one look to the next as it ends. None if it goes wrong or dies down.
    fn watch(&self, life: &mut Life, gliders: usize, copies: usize) -> Option<(u64, f64)> {
        let Target { strike, end, .. } = *self.target;
        let (untouched_until, population) = self.untouched;
        life.advance(untouched_until);
        if life.population() != population + 5 * gliders as u64 {
            return None;
        }
        let mut records = self.records.clone();
        let mut late_heat: f64 = 0.0;
        while life.generation() < end {
            life.advance(SAMPLE);
            let [mut all_heat, mut new_heat]: [u64; 2] = [0; 2];
            for id in life.tile_ids() {
                let (record, live) = (records.entry(id).or_default(), life.live(id));
                let changed = live ^ std::mem::replace(&mut record.last_seen, live);
                all_heat += changed.count();
                new_heat += (changed & !record.own_ground).count();
                record.visited = record.visited | live;
            }
            let has_had_time = life.generation() > strike + end.saturating_sub(strike) / 2;
            let heat = if has_had_time { new_heat } else { all_heat };
            if heat <= HEAT_OF_GLIDER * copies as u64 || life.work() > BUDGET / 3 {
                return None;
            }
            late_heat += (new_heat as f64 - late_heat) / 4.0;
        }
        let ground = records.values().map(|record| (record.visited & !record.own_ground).count());
        Some((ground.sum(), late_heat))
    }
}
