//! Cells that a scene adds to its Life on the way.

use super::Life;
use crate::world::grid::{ALIVE, Cell};
use std::collections::BTreeMap;

/// By the generation in which they appear, which is after the first.
#[derive(Clone, Debug, Default)]
pub struct Additions(pub BTreeMap<u64, Vec<Cell>>);

impl Additions {
    pub fn add(&mut self, generation: u64, cells: impl IntoIterator<Item = Cell>) {
        self.0.entry(generation).or_default().extend(cells);
    }

    /// One generation on, with what is added in it.
    pub fn step(&self, life: &mut Life) {
        life.step();
        for &cell in self.0.get(&life.generation()).into_iter().flatten() {
            life.set(cell, ALIVE);
        }
    }

    /// The next generation that has any.
    pub fn next_after(&self, generation: u64) -> Option<u64> {
        self.0.range(generation + 1..).next().map(|(&next, _)| next)
    }
}
