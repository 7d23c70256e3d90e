//! The ecosystem as the show plays it: it starts again after an extinction, and keeps a history.

use super::{Ecosystem, Mutation};
use crate::world::World;
use std::collections::VecDeque;

/// The cycles for which it stays empty after an extinction.
const EMPTY_CYCLES: u32 = 12;
/// Mutations come by the dozen, so the one that is shown changes only this often.
const CYCLES_A_MUTATION: u64 = 12;

/// About 20 ms of work, so that input never waits for a whole cycle under extreme laws.
const EFFORT_A_STEP: u64 = 3_000_000;
/// The ecosystem's effort that takes as long as a tile of Life.
const EFFORT_A_TILE: u64 = 8;
/// A pass over all creatures cannot be cut short, so the show allows fewer than `simulate` does.
const MOST_CREATURES: usize = 600_000;

pub struct EcosystemWorld {
    pub ecosystem: Ecosystem,
    /// By kind, for each of the latest cycles.
    pub populations: VecDeque<[usize; 3]>,
    pub recent_mutation: Option<Mutation>,
    /// Counts on through extinctions.
    cycles: u64,
    empty_for: u32,
}

impl EcosystemWorld {
    pub const KEPT_CYCLES: usize = 400;

    pub fn new(mut ecosystem: Ecosystem) -> Self {
        ecosystem.most_creatures = MOST_CREATURES;
        let populations = VecDeque::with_capacity(Self::KEPT_CYCLES);
        Self { ecosystem, populations, recent_mutation: None, cycles: 0, empty_for: 0 }
    }

    fn finish_empty_cycle(&mut self) {
        self.cycles += 1;
        self.empty_for += 1;
        if self.empty_for == EMPTY_CYCLES {
            self.ecosystem.begin_again();
            self.empty_for = 0;
            self.recent_mutation = None;
            self.populations.clear();
        }
    }

    fn finish_cycle(&mut self) {
        self.cycles += 1;
        if self.populations.len() == Self::KEPT_CYCLES {
            self.populations.pop_front();
        }
        self.populations.push_back(self.ecosystem.census().populations);
        if self.recent_mutation.is_none() || self.cycles.is_multiple_of(CYCLES_A_MUTATION) {
            self.recent_mutation = self.ecosystem.latest_mutation;
        }
    }
}

impl World for EcosystemWorld {
    fn bounded_step(&mut self) -> u64 {
        if self.ecosystem.creatures().is_empty() && self.ecosystem.is_between_cycles() {
            self.finish_empty_cycle();
            return 0;
        }
        let effort = self.ecosystem.step_within(EFFORT_A_STEP);
        if self.ecosystem.is_between_cycles() {
            self.finish_cycle();
        }
        effort / EFFORT_A_TILE
    }

    fn generation(&self) -> u64 {
        self.cycles
    }

    fn is_still(&self) -> bool {
        false
    }
}
