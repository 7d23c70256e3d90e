//! Going to a far generation, on whichever engine turns out to be cheaper.
//!
//! The tiles go first, and their cost so far tells what the rest would take. Where that is much,
//! HashLife gets a small share of it to try. That is done again, with more, until one of them is
//! there, since a pattern that is chaotic now may repeat later. Where HashLife cannot go, the same
//! share is spent on looking for a period.

use super::Life;
use super::classify::{self, PatternKind, Shift};
use super::hashlife::{HashLife, Stop, TILES_A_WORK, TreeLife};
use super::universe::Universe;
use crate::base::problem::{Problem, Result};
use crate::world::grid::Edges;
use crate::world::pattern::{Limits, Pattern};
use std::sync::Arc;

/// In tiles: the first stretch, and the least that is worth saving.
const FIRST_STRETCH: u64 = 20_000;
const WORTH_SAVING: f64 = 1e6;
/// A short cut may be tried for this share of what the tiles would take, which is lost if it fails.
const TRIAL_SHARE: f64 = 0.1;
/// Turning a tile into a tree takes about as long as stepping it so many times.
const CONVERSION: f64 = 20.0;
/// In tiles: the work between two reports, which is some milliseconds.
const WORK_A_REPORT: u64 = 200_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Engine {
    Auto,
    Tiles,
    HashLife,
}

/// The pattern in the form that its first engine takes.
pub fn start(pattern: &Pattern, engine: Engine) -> Result<Universe> {
    let has_choice = HashLife::can_step(pattern.rule, pattern.board);
    let fits_tiles = Limits::COMMANDS.check_tiles(pattern);
    if engine == Engine::HashLife && !has_choice {
        let limit = if pattern.rule.alternates() {
            "HashLife steps a rule with B0 only if it has S8 too"
        } else {
            "HashLife steps only on the endless plane, and in rules of two states"
        };
        return Err(Problem::new(limit).hint("leave out --engine"));
    }
    // A tree that is far smaller than its tiles repeats itself, and need not be unpacked to see that.
    let repeats =
        pattern.is_tree() && pattern.tree().tile_count() > 4.0 * pattern.tree().size() as f64;
    if engine == Engine::HashLife
        || (engine == Engine::Auto && has_choice && (repeats || fits_tiles.is_err()))
    {
        return Ok(Universe::Tree(TreeLife::of_pattern(pattern)));
    }
    fits_tiles?;
    Ok(Life::of(pattern).into())
}

pub struct Jump<'a> {
    pub generation: u64,
    /// False keeps to the tiles, and takes every step on them.
    pub takes_short_cuts: bool,
    /// For HashLife.
    pub most_bytes: usize,
    /// Is told the generation reached and the memory taken, in tiles. False ends the jump there.
    pub goes_on: &'a mut dyn FnMut(u64, usize) -> bool,
}

/// How a try with HashLife ended.
enum Trial {
    Done(TreeLife),
    Failed(Stop),
}

impl Jump<'_> {
    pub fn from(mut self, start: Universe) -> Result<Universe> {
        match start {
            Universe::Tiles(life) => Ok(self.start_on_tiles(*life)),
            Universe::Tree(life) => match self.try_hashlife(&life, u64::MAX) {
                Trial::Done(reached) => Ok(Universe::Tree(reached)),
                Trial::Failed(_) => Err(Problem::new(format!(
                    "one generation of this pattern needs more than {} MiB in HashLife",
                    self.most_bytes >> 20
                ))),
            },
        }
    }

    fn try_hashlife(&mut self, start: &TreeLife, budget: u64) -> Trial {
        let mut engine = HashLife::new(&start.tree, start.rule, self.most_bytes);
        let reached = |engine: &HashLife| start.generation + engine.generation();
        while let Err(stop) =
            engine.advance_to(self.generation - start.generation, WORK_A_REPORT / TILES_A_WORK)
        {
            if stop == Stop::OutOfMemory || engine.work() > budget {
                return Trial::Failed(stop);
            }
            if !(self.goes_on)(reached(&engine), 0) {
                break;
            }
        }
        Trial::Done(TreeLife {
            tree: Arc::new(engine.tree()),
            rule: start.rule,
            generation: reached(&engine),
        })
    }

    fn start_on_tiles(&mut self, mut life: Life) -> Universe {
        let mut stretch = FIRST_STRETCH;
        let mut has_room = true;
        loop {
            let (work_before, generation_before) = (life.work(), life.generation());
            if !self.step_tiles(&mut life, stretch) {
                return life.into();
            }
            let work_a_generation =
                (life.work() - work_before) as f64 / (life.generation() - generation_before) as f64;
            let rest = work_a_generation * (self.generation - life.generation()) as f64;
            let budget = rest * TRIAL_SHARE - CONVERSION * life.tile_ids().len() as f64;
            stretch = stretch.saturating_mul(2);
            if !self.takes_short_cuts || rest < WORTH_SAVING || budget <= 0.0 {
                continue;
            }
            if !(has_room && HashLife::can_step(life.rule(), life.board())) {
                self.skip_periods(&mut life, (stretch as f64 * TRIAL_SHARE).min(budget) as u64);
                continue;
            }
            match self.try_hashlife(&TreeLife::of_tiles(&life), budget as u64 / TILES_A_WORK) {
                Trial::Done(reached) => return Universe::Tree(reached),
                Trial::Failed(Stop::OutOfMemory) => has_room = false,
                Trial::Failed(Stop::OutOfWork) => stretch = stretch.max((rest / 2.0) as u64),
            }
        }
    }

    /// For about so much work. False if the jump has ended.
    fn step_tiles(&mut self, life: &mut Life, stretch: u64) -> bool {
        let end = life.work().saturating_add(stretch);
        let mut reported = life.work();
        while life.generation() < self.generation {
            let work = life.work();
            if work >= end {
                return true;
            }
            if work - reported > WORK_A_REPORT {
                reported = work;
                if !(self.goes_on)(life.generation(), life.weight()) {
                    return false;
                }
            }
            life.step();
            if life.work() == work {
                life.advance(self.generation - life.generation());
            }
        }
        false
    }

    fn skip_periods(&self, life: &mut Life, budget: u64) {
        const FARTHEST: i128 = 1 << 60;
        let Some(behaviour) =
            classify::classify_within(&life.restarted(), budget.min(classify::BUDGET))
        else {
            return;
        };
        let Shift { dx, dy } = match behaviour.kind {
            PatternKind::Oscillator => Shift { dx: 0, dy: 0 },
            PatternKind::Spaceship if life.board().edges != Edges::Walls => {
                behaviour.shift.unwrap_or(Shift { dx: 0, dy: 0 })
            }
            _ => return,
        };
        let period = behaviour.period.unwrap_or(1);
        let periods = (self.generation - life.generation()) / period;
        let [dx, dy] = [(dx, life.board().width), (dy, life.board().height)].map(|(step, side)| {
            let distance = i128::from(step) * i128::from(periods);
            side.map_or(distance, |side| distance % i128::from(side.get()))
        });
        if dx.abs().max(dy.abs()) < FARTHEST {
            let generation = life.generation() + periods * period;
            *life = Life {
                generation,
                ..life.rearranged(life.board(), |cell| cell.moved(dx as i64, dy as i64))
            };
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::library::Library;
    use crate::world::grid::{Bounds, Cell};

    fn jumped(pattern: &Pattern, generation: u64, takes_short_cuts: bool) -> Universe {
        let jump =
            Jump { generation, takes_short_cuts, most_bytes: 1 << 28, goes_on: &mut |_, _| true };
        jump.from(start(pattern, Engine::Auto).unwrap()).unwrap()
    }

    #[test]
    fn where_hashlife_cannot_go_whole_periods_are_skipped() {
        let read =
            |text: &str| crate::files::formats::read(text.as_bytes()).unwrap().patterns.remove(0);
        let ship = jumped(&read("x = 2, y = 2, rule = /2/3\n2A$2B!"), 1_000_000_000_000, true);
        assert_eq!(ship.bounds(), Bounds::new(Cell::new(0, -1_000_000_000_000), 2, 2));
        for text in [
            "x = 3, y = 3, rule = B3/S23:T101,67\nbo$2bo$3o!",
            "x = 10, y = 1, rule = B3/S23:P40,40\n10o!",
        ] {
            let [short, long] = [true, false]
                .map(|takes_short_cuts| jumped(&read(text), 1_500_007, takes_short_cuts));
            assert_eq!((short.generation(), short.cells()), (1_500_007, long.cells()));
            assert_eq!(jumped(&read(text), u64::MAX, true).generation(), u64::MAX);
        }
    }

    #[test]
    fn what_repeats_goes_to_hashlife_and_what_is_short_or_chaotic_stays_on_the_tiles() {
        let gun = Library::built_in().get("Gosper Glider Gun").unwrap().listed_pattern();
        let soup = Pattern::new(
            "",
            crate::base::testing::random_cells(1, Bounds::new(Cell::default(), 1_600, 1_600), 0.35),
        );
        let is_tree = |pattern: &Pattern, generation: u64| {
            matches!(jumped(pattern, generation, true), Universe::Tree(_))
        };
        assert_eq!(
            [is_tree(&gun, 1_000), is_tree(&gun, 1_000_000), is_tree(&soup, 900)],
            [false, true, false]
        );
    }
}
