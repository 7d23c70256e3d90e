//! One generation of all the tiles that are awake.
//!
//! A tile's two buffers take turns, so a step overwrites the cells of two generations ago. Where
//! it writes the same again, in the tile and along its neighbours' borders, the buffer after that
//! is already right too, and the tile sleeps. Still lifes and blinkers therefore cost nothing.
//!
//! A rule with letters has twelve buffers, so that more periods sleep. With dying states nothing can have period 2, so there a tile sleeps once nothing in it changes.

use super::isotropic::{Deciding, DecisionTree};
use super::kernel::{AnyRule, Conway, Counting, Kernel, VECTORS, WakeMask};
use super::lanes::{Instructions, Job, Lanes};
use super::method::Method;
use super::tiles::{MIDDLE, NO_TILE, Slot, SlotSet, Tiles};
use crate::grid::set_bits;
use crate::pattern::Rule;
use std::mem;

/// Buffers that a step needs, kept so that it allocates nothing.
#[derive(Clone, Debug, Default)]
pub struct Scratch {
    due: SlotSet,
    /// Changes that reached a tile that does not exist yet.
    frontier: Vec<(Slot, WakeMask)>,
}

/// Returns the number of tiles computed.
pub fn step(
    tiles: &mut Tiles,
    scratch: &mut Scratch,
    method: &Method,
    instructions: Instructions,
) -> u64 {
    // Each kind of job is compiled by itself, so that no kernel takes registers from another.
    fn step_with(
        tiles: &mut Tiles,
        scratch: &mut Scratch,
        rule: impl KernelSource,
        instructions: Instructions,
    ) -> u64 {
        if tiles.dying.has_states() {
            instructions.run(StepJob::<_, true> { tiles, scratch, rule })
        } else {
            instructions.run(StepJob::<_, false> { tiles, scratch, rule })
        }
    }
    match method {
        Method::Conway => step_with(tiles, scratch, Conway, instructions),
        Method::Totalistic(rule) => step_with(tiles, scratch, *rule, instructions),
        Method::Isotropic(tree) => step_with(tiles, scratch, &**tree, instructions),
    }
}

/// What a kernel is made from, once it is known for which vectors.
trait KernelSource {
    fn kernel<V: Lanes>(self) -> impl Kernel<V>;
}

impl KernelSource for Conway {
    #[inline(always)]
    fn kernel<V: Lanes>(self) -> impl Kernel<V> {
        Counting(self)
    }
}

impl KernelSource for Rule {
    #[inline(always)]
    fn kernel<V: Lanes>(self) -> impl Kernel<V> {
        Counting(AnyRule::new(self))
    }
}

impl KernelSource for &DecisionTree {
    #[inline(always)]
    fn kernel<V: Lanes>(self) -> impl Kernel<V> {
        Deciding::<V, VECTORS>::new(self)
    }
}

struct StepJob<'a, R, const HAS_DYING: bool> {
    tiles: &'a mut Tiles,
    scratch: &'a mut Scratch,
    rule: R,
}

impl<R: KernelSource, const HAS_DYING: bool> Job for StepJob<'_, R, HAS_DYING> {
    type Output = u64;

    #[inline(always)]
    fn run<V: Lanes>(self) -> u64 {
        let Self { tiles, scratch, rule } = self;
        let kernel = &mut rule.kernel::<V>();
        scratch.due.0.resize(tiles.awake.0.len(), 0);
        mem::swap(&mut scratch.due, &mut tiles.awake);
        scratch.due.0[0] &= !(1 << NO_TILE);

        let mut computed = 0;
        let now = tiles.now.as_slice();
        let next = tiles.older.back_mut().unwrap_or(&mut tiles.before).as_mut_slice();
        for (index, word) in scratch.due.0.iter_mut().enumerate() {
            for slot in set_bits(mem::take(word)) {
                let slot = index * 64 + slot;
                let links = &tiles.links[slot];
                let mut neighbourhood = [&now[slot]; 9];
                for (tile, &neighbour) in neighbourhood.iter_mut().zip(&links.neighbourhood) {
                    *tile = &now[neighbour as usize];
                }
                let mut wake_mask = links.extent.step(neighbourhood, &mut next[slot], kernel);
                if HAS_DYING {
                    let has_dying = tiles.dying.step::<V>(slot, &now[slot], &mut next[slot]);
                    wake_mask = links.extent.wake_mask_between(&now[slot], &next[slot]);
                    wake_mask.0 |= u16::from(has_dying) << MIDDLE;
                }
                for (position, &neighbour) in links.neighbourhood.iter().enumerate() {
                    tiles.awake.add_if(neighbour, wake_mask.0 >> position);
                }
                if wake_mask.0 & links.missing != 0 {
                    scratch.frontier.push((slot as Slot, WakeMask(wake_mask.0 & links.missing)));
                }
                computed += 1;
            }
        }
        tiles.rotate();
        for (slot, wake_mask) in scratch.frontier.drain(..) {
            tiles.wake(slot, wake_mask);
        }
        computed
    }
}

/// The cells that are not empty, and how many were born or died in the last step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Census {
    pub population: u64,
    pub flips: u64,
}

/// A job, because counting bits is several times faster with the newer instructions.
pub struct CensusJob<'a>(pub &'a Tiles);

impl Job for CensusJob<'_> {
    type Output = Census;

    #[inline(always)]
    fn run<V: Lanes>(self) -> Census {
        let mut census = Census::default();
        for (now, before) in self.0.now.iter().zip(&self.0.before) {
            for (now, before) in now.words().iter().zip(before.words()) {
                census.population += u64::from(now.count_ones());
                census.flips += u64::from((now ^ before).count_ones());
            }
        }
        if self.0.dying.has_states() {
            for slot in 0..self.0.now.len() {
                for word in self.0.dying.cells(slot).words() {
                    census.population += u64::from(word.count_ones());
                }
            }
        }
        census
    }
}
