//! One generation of all the tiles that are awake.
//!
//! A tile's two buffers take turns, so a step overwrites the cells of two generations ago. Where
//! it writes the same again, in the tile and along its neighbours' borders, the buffer after that
//! is already right too, and the tile sleeps. Still lifes and blinkers therefore cost nothing.

use super::kernel::{self, AnyRule, Circuit, Conway, WakeMask};
use super::lanes::{Job, Lanes};
use super::partial_tile::TileExtent;
use super::tiles::{NO_TILE, Slot, SlotSet, Tiles};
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

pub struct StepJob<'a> {
    pub tiles: &'a mut Tiles,
    pub scratch: &'a mut Scratch,
    pub rule: Rule,
}

impl Job for StepJob<'_> {
    /// The number of tiles computed.
    type Output = u64;

    #[inline(always)]
    fn run<V: Lanes>(self) -> u64 {
        match self.rule {
            Rule::CONWAY => self.step_with::<V>(&Conway),
            rule => self.step_with::<V>(&AnyRule::new(rule)),
        }
    }
}

impl StepJob<'_> {
    #[inline(always)]
    fn step_with<V: Lanes>(self, circuit: &impl Circuit<V>) -> u64 {
        let Self { tiles, scratch, .. } = self;
        scratch.due.0.resize(tiles.awake.0.len(), 0);
        mem::swap(&mut scratch.due, &mut tiles.awake);
        scratch.due.0[0] &= !(1 << NO_TILE);

        let mut computed = 0;
        let now = tiles.now.as_slice();
        let next = tiles.before.as_mut_slice();
        for (index, word) in scratch.due.0.iter_mut().enumerate() {
            for slot in set_bits(mem::take(word)) {
                let slot = index * 64 + slot;
                let links = &tiles.links[slot];
                let mut neighbourhood = [&now[slot]; 9];
                for (tile, &neighbour) in neighbourhood.iter_mut().zip(&links.neighbourhood) {
                    *tile = &now[neighbour as usize];
                }
                let wake_mask = if links.extent == TileExtent::WHOLE {
                    kernel::step(neighbourhood, &mut next[slot], circuit)
                } else {
                    links.extent.step(neighbourhood, &mut next[slot], circuit)
                };
                for (position, &neighbour) in links.neighbourhood.iter().enumerate() {
                    tiles.awake.add_if(neighbour, wake_mask.0 >> position);
                }
                if wake_mask.0 & links.missing != 0 {
                    scratch.frontier.push((slot as Slot, WakeMask(wake_mask.0 & links.missing)));
                }
                computed += 1;
            }
        }
        mem::swap(&mut tiles.now, &mut tiles.before);
        for (slot, wake_mask) in scratch.frontier.drain(..) {
            tiles.wake(slot, wake_mask);
        }
        computed
    }
}

/// The population, and how many cells flipped in the last step.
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
        census
    }
}
