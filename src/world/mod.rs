//! The worlds: pure simulations, which know nothing of clocks, files or pixels.

pub mod ecosystem;
pub mod gliders;
pub mod grid;
pub mod life;
pub mod pattern;
pub mod rule;
pub mod species;

use crate::world::grid::Bounds;

/// What a step costs when nothing changes in it.
const WORK_A_STEP: u64 = 2;

/// A simulation as the show plays it. Work is counted in tiles of Life, so it is the same on every
/// machine.
pub trait World: Send {
    /// Takes a step, or some milliseconds of one that is long, and returns the work.
    fn bounded_step(&mut self) -> u64;

    fn generation(&self) -> u64;

    /// Whether no step will ever change it again.
    fn is_still(&self) -> bool;

    /// Forgets the flips that it has gathered, and from now on gathers those in `area`. That is for
    /// a painter that shows what happened between two frames.
    fn gather_flips(&mut self, _area: Bounds) {}

    /// Takes so many steps, or fewer once the work is over `budget`, and returns the work. It stops
    /// early only after an even number, so that blinkers do not flicker.
    fn advance(&mut self, steps: u64, budget: u64) -> u64 {
        let mut work: u64 = 0;
        for step in 1..=steps {
            work += self.bounded_step() + WORK_A_STEP;
            if work > budget && step % 2 == 0 {
                break;
            }
        }
        work
    }
}
