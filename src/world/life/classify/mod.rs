//! Finding out what a pattern is, by running it ahead within a fixed budget of work.
//!
//! A pattern that comes back cell for cell is a still life, an oscillator or a spaceship. One that
//! settles is found by its population and its count of flips: neither depends on where things
//! are, so both repeat once only periodic objects and escaping ships remain. Then each of those
//! objects must be seen to come back.

mod behaviour;
mod canonical;
mod endless;
mod finding;
mod growth;
mod objects;
mod plain_words;
mod reaction;
mod recurrence;
mod series;
pub mod ships;
#[cfg(test)]
mod tests;

use super::Life;
use crate::world::grid::{Board, Bounds, Cell};
use crate::world::rule::Rule;
pub use behaviour::{Behaviour, PatternKind, Shift};
pub use canonical::{apgcode_of, fingerprints, fingerprints_of_body};
pub use finding::{Finding, generations, gliders};
pub use objects::common_name;

/// In tiles stepped: about a tenth of a second, and enough for a lifespan of 30,000 generations.
pub const BUDGET: u64 = 4_000_000;
const MOST_GENERATIONS: u64 = 1 << 16;
/// What settles sooner is no methuselah.
const LONG_LIFE: u64 = 50;
const FIRST_CHECK: u64 = 128;

/// Whether running the world ahead, to classify or to frame it, would take too much time and memory.
pub fn is_too_large_to_look_ahead(life: &Life) -> bool {
    life.weight() > 16_000 || life.population() > 1_000_000
}

/// Adds what a caption can say beyond the kind. That may take as long again as `classify`.
pub fn examine(life: &Life, behaviour: Behaviour) -> Behaviour {
    if life.board() != Board::PLANE || is_too_large_to_look_ahead(life) {
        return behaviour;
    }
    let finding = match (behaviour.kind, behaviour.lifespan) {
        // Objects are taken apart as lists of live cells, which say too little where cells die slowly.
        (PatternKind::StillLife | PatternKind::Oscillator, _) | (_, Some(_))
            if life.rule().has_dying_states() =>
        {
            None
        }
        (_, Some(lifespan)) => reaction::examine(life, behaviour.kind, lifespan),
        (PatternKind::StillLife | PatternKind::Oscillator, _) => {
            reaction::examine_periodic(life, behaviour.period.unwrap_or(1))
        }
        (PatternKind::Spaceship, _) => None,
        _ => endless::examine(life, behaviour),
    };
    Behaviour { finding, ..behaviour }
}

pub fn classify(life: &Life) -> Behaviour {
    classify_within(life, BUDGET).unwrap_or_default()
}

/// None if that would take more than a few milliseconds.
pub fn classify_briefly(life: &Life) -> Option<Behaviour> {
    classify_within(life, BUDGET / 25)
}

/// None if the budget runs out.
pub fn classify_within(life: &Life, budget: u64) -> Option<Behaviour> {
    let first_population = life.population();
    let first_bounds = life.bounds();
    let mut classifier = Classifier {
        life: life.clone(),
        first: life,
        first_cells: None,
        first_population,
        first_bounds,
        series: Vec::new(),
        extents: Vec::new(),
        spent: 0,
    };
    classifier.run(budget)
}

struct Classifier<'a> {
    first: &'a Life,
    first_cells: Option<Vec<Cell>>,
    first_population: u64,
    first_bounds: Bounds,
    life: Life,
    /// For each generation, its population and how many cells flip in the step from it.
    series: Vec<(u64, u64)>,
    /// The bounds without ships at each generation that is a power of two.
    extents: Vec<Bounds>,
    /// Work done beside the steps of `life`.
    spent: u64,
}

impl Classifier<'_> {
    fn run(&mut self, budget: u64) -> Option<Behaviour> {
        let mut population = self.first_population;
        let mut next_check = FIRST_CHECK;
        while population > 0 {
            if self.life.work() + self.spent > budget
                || self.life.generation() >= MOST_GENERATIONS
                || self.life.has_outgrown(self.first)
            {
                return None;
            }
            self.life.step();
            let census = self.life.census();
            let generation = self.life.generation();
            self.spent += self.life.tile_ids().len() as u64 / 3;
            self.series.push((population, census.flips));
            population = census.population;
            let mut found =
                if population == self.first_population { self.as_periodic() } else { None };
            if generation == next_check {
                next_check += next_check / 4;
                found = found.or_else(|| self.as_settled());
            }
            if generation >= FIRST_CHECK / 2 && generation.is_power_of_two() {
                found = found.or_else(|| self.as_growing());
            }
            if found.is_some() {
                return found;
            }
        }
        Some(Behaviour {
            lifespan: Some(self.life.generation()),
            ..Behaviour::of_kind(PatternKind::Dies)
        })
    }

    fn as_periodic(&mut self) -> Option<Behaviour> {
        let bounds = self.life.bounds();
        let period = self.life.generation();
        self.spent += self.life.tile_ids().len() as u64;
        if (bounds.width(), bounds.height())
            != (self.first_bounds.width(), self.first_bounds.height())
        {
            return None;
        }
        self.spent += self.first_population;
        let first_cells = self.first_cells.get_or_insert_with(|| self.first.cells());
        Some(match ships::shift_of(first_cells, self.first, &self.life.cells(), &self.life)? {
            (0, 0) if period == 1 => Behaviour::of_kind(PatternKind::StillLife),
            (0, 0) => {
                Behaviour { period: Some(period), ..Behaviour::of_kind(PatternKind::Oscillator) }
            }
            (dx, dy) => Behaviour {
                period: Some(period),
                shift: Some(Shift { dx, dy }),
                ..Behaviour::of_kind(PatternKind::Spaceship)
            },
        })
    }

    fn as_settled(&mut self) -> Option<Behaviour> {
        let span = |bounds: Bounds| bounds.long_side() as usize;
        let (repeating, period) = series::repeating_tail(&self.series);
        if repeating < FIRST_CHECK as usize {
            return None;
        }
        // A glider may still be on its way across the ash to hit something.
        let way = span(ships::bounds_without_ships(&self.life, self.first_bounds)).min(2_000);
        if repeating < 4 * way {
            return None;
        }
        let lifespan = (self.series.len() - repeating) as u64;
        // An oscillator's counts may repeat many times within its true period.
        if lifespan == 0 && span(self.life.bounds()) <= 2 * span(self.first_bounds) + 64 {
            return None;
        }
        if (repeating as u64) < self.time_to_get_clear(period as u64)? {
            return None;
        }
        let kind = if lifespan >= LONG_LIFE { PatternKind::Methuselah } else { PatternKind::Other };
        Some(Behaviour { lifespan: Some(lifespan), ..Behaviour::of_kind(kind) })
    }

    /// As `recurrence::time_to_get_clear`, where the counts have this period.
    fn time_to_get_clear(&mut self, period: u64) -> Option<u64> {
        // An object may turn four times within its period, and a small one keep its counts throughout.
        let turns = if period < 8 { 60 } else { 4 };
        let mut later = self.life.clone();
        later.advance(turns * period);
        self.spent += later.work() - self.life.work() + 4 * later.population();
        recurrence::time_to_get_clear(&self.life, &later, self.first_bounds)
    }

    fn rises(&self) -> [f64; 3] {
        series::rises(&self.series, |&(population, _)| population)
    }

    fn grows_quadratically(&self) -> bool {
        let [late, early, _] = self.rises();
        // Twice the time doubles a steady rise, and quadruples a quadratic one.
        early > self.first_population as f64 && late > 2.9 * early && late > 1_000.0
    }

    fn as_growing(&mut self) -> Option<Behaviour> {
        self.extents.push(ships::bounds_without_ships(&self.life, self.first_bounds));
        let generation = self.life.generation();
        let [rise, ..] = self.rises();
        if rise < 4.0 {
            return None;
        }
        let fronts = growth::steady_fronts(*self.extents.last_chunk()?, generation);
        let front = fronts.iter().copied().max_by_key(|&(_, advance)| advance);
        // In many other rules any blob explodes, behind fronts that repeat as a puffer's does.
        let explodes = fronts.len() > 2 && self.life.rule() != Rule::CONWAY;
        if explodes || self.grows_quadratically() {
            return front.map(|_| Behaviour::default());
        }
        let mut trial = self.life.clone();
        let mut behaviour =
            growth::as_gun(&mut trial, self.first_bounds, self.first_population, generation / 2);
        if let (None, Some((side, advance))) = (behaviour, front) {
            behaviour =
                Some(growth::as_puffer(&mut trial, side, advance, generation.min(1_200) / 2));
        }
        self.spent += trial.work() - self.life.work();
        behaviour
    }
}
