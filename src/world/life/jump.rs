//! Going to a far generation, on whichever engine turns out to be cheaper.
//!
//! The tiles go first, and their cost so far tells what the rest would take. Where that is much,
//! HashLife gets a small share of it to try. That is done again, with more, until one of them is
//! there, since a pattern that is chaotic now may repeat later.

use super::Life;
use super::hashlife::{HashLife, Stop, TILES_A_WORK};
use crate::grid::tree::Tree;
use crate::pattern::{Limits, Pattern};
use crate::problem::{Problem, Result};

/// In tiles: the first stretch, and the least that is worth saving.
const FIRST_STRETCH: u64 = 20_000;
const WORTH_SAVING: f64 = 1e6;
/// HashLife may try for this share of what the tiles would take, which is lost if it fails.
const TRIAL_SHARE: f64 = 0.1;
/// Turning a tile into a tree takes about as long as stepping it so many times.
const CONVERSION: f64 = 20.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Engine {
    Auto,
    Tiles,
    HashLife,
}

pub enum Reached {
    Tiles(Box<Life>),
    Tree(Tree),
}

/// HashLife may take up to `most_bytes`.
pub fn jump(
    pattern: &Pattern,
    generation: u64,
    engine: Engine,
    most_bytes: usize,
) -> Result<Reached> {
    let has_choice = HashLife::can_step(pattern.rule, pattern.board);
    let fits_tiles = Limits::COMMANDS.check_tiles(pattern);
    if engine == Engine::HashLife && !has_choice {
        return Err(Problem::new(
            "HashLife steps only on the endless plane, and in rules of two states",
        )
        .hint("leave out --engine"));
    }
    // A tree that is far smaller than its tiles repeats itself, and need not be unpacked to see that.
    let repeats =
        pattern.is_tree() && pattern.tree().tile_count() > 4.0 * pattern.tree().size() as f64;
    if engine == Engine::HashLife
        || (engine == Engine::Auto && has_choice && (repeats || fits_tiles.is_err()))
    {
        let mut hashlife = HashLife::new(&pattern.tree(), pattern.rule, most_bytes);
        hashlife.advance_to(generation, u64::MAX).map_err(|_| too_large(most_bytes))?;
        return Ok(Reached::Tree(hashlife.tree()));
    }
    fits_tiles?;
    let mut life = Life::of(pattern);
    if engine == Engine::Auto
        && has_choice
        && let Some(tree) = race(&mut life, generation, most_bytes)
    {
        return Ok(Reached::Tree(tree));
    }
    life.advance(generation - life.generation());
    Ok(Reached::Tiles(Box::new(life)))
}

fn too_large(most_bytes: usize) -> Problem {
    Problem::new(format!(
        "one generation of this pattern needs more than {} MiB in HashLife",
        most_bytes >> 20
    ))
}

/// The tree if HashLife got there. Otherwise the tiles are to do the rest.
fn race(life: &mut Life, generation: u64, most_bytes: usize) -> Option<Tree> {
    let mut stretch = FIRST_STRETCH;
    loop {
        let (work_before, generation_before) = (life.work(), life.generation());
        while life.work() - work_before < stretch {
            let work = life.work();
            if life.generation() == generation {
                return None;
            }
            life.step();
            if life.work() == work {
                return None;
            }
        }
        let remaining = generation - life.generation();
        let work_a_generation =
            (life.work() - work_before) as f64 / (life.generation() - generation_before) as f64;
        let rest = work_a_generation * remaining as f64;
        let budget = rest * TRIAL_SHARE - CONVERSION * life.tile_ids().len() as f64;
        stretch *= 2;
        if rest < WORTH_SAVING || budget <= 0.0 {
            continue;
        }
        let mut hashlife = HashLife::new(&life.tree(), life.rule(), most_bytes);
        match hashlife.advance_to(remaining, budget as u64 / TILES_A_WORK) {
            Ok(()) => return Some(hashlife.tree()),
            Err(Stop::OutOfMemory) => return None,
            Err(Stop::OutOfWork) => stretch = stretch.max((rest / 2.0) as u64),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::{Bounds, Cell};
    use crate::library::Library;

    #[test]
    fn what_repeats_goes_to_hashlife_and_what_is_short_or_chaotic_stays_on_the_tiles() {
        let gun = Library::built_in().get("Gosper Glider Gun").unwrap().listed_pattern();
        let soup = Pattern::new(
            "",
            crate::testing::random_cells(1, Bounds::new(Cell::default(), 1_600, 1_600), 0.35),
        );
        let is_tree = |pattern: &Pattern, generation: u64| {
            matches!(jump(pattern, generation, Engine::Auto, 1 << 28), Ok(Reached::Tree(_)))
        };
        assert_eq!(
            [is_tree(&gun, 1_000), is_tree(&gun, 1_000_000), is_tree(&soup, 900)],
            [false, true, false]
        );
    }
}
