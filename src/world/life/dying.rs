//! The dying cells of a Generations rule.
//!
//! Neighbours see only live cells, so those are stepped as in any rule of two states. Each cell also
//! has a count of the generations until it is empty, with a plane of bits for each binary digit. A
//! death sets the count, every step takes one off, and nothing is born where it is not zero.

use super::kernel::{Bits, VECTORS};
use super::lanes::Lanes;
use crate::world::grid::{ALIVE, State, TileMask};
use crate::world::rule::Rule;
use fearless_simd::prelude::*;

#[derive(Clone, Debug)]
pub struct Dying {
    /// The count of a cell that has just died. With 0 there are no planes.
    first_count: u8,
    digits: usize,
    /// For each slot: the cells that were dying before the last step, and then the digits.
    planes: Vec<Bits>,
}

impl Dying {
    pub fn new(rule: Rule) -> Self {
        let mut dying = Self {
            first_count: rule.dying_states(),
            digits: rule.dying_digits(),
            planes: Vec::new(),
        };
        dying.add_slot();
        dying
    }

    pub fn has_states(&self) -> bool {
        self.digits > 0
    }

    fn planes_a_slot(&self) -> usize {
        self.digits + usize::from(self.has_states())
    }

    pub fn add_slot(&mut self) {
        self.planes.resize(self.planes.len() + self.planes_a_slot(), Bits::default());
    }

    #[inline(always)]
    fn planes(&self, slot: usize) -> &[Bits] {
        &self.planes[slot * self.planes_a_slot()..][..self.planes_a_slot()]
    }

    /// The lowest first.
    #[inline(always)]
    pub fn digits(&self, slot: usize) -> &[Bits] {
        self.planes(slot).get(1..).unwrap_or_default()
    }

    #[inline(always)]
    pub fn digits_mut(&mut self, slot: usize) -> &mut [Bits] {
        let end = (slot + 1) * self.planes_a_slot();
        &mut self.planes[end - self.digits..end]
    }

    #[inline(always)]
    pub fn cells(&self, slot: usize) -> Bits {
        let mut cells = Bits::default();
        for digit in self.digits(slot) {
            for (cells, word) in cells.0.as_flattened_mut().iter_mut().zip(digit.words()) {
                *cells |= word;
            }
        }
        cells
    }

    pub fn cells_before(&self, slot: usize) -> TileMask {
        self.planes(slot).first().map_or(TileMask::default(), |cells| cells.to_mask())
    }

    /// Whether no cell of the slot is dying, or was before the last step.
    pub fn is_clear(&self, slot: usize) -> bool {
        self.planes(slot).iter().all(Bits::is_empty)
    }

    pub fn is_all_clear(&self) -> bool {
        self.planes.iter().all(Bits::is_empty)
    }

    /// 0 unless the cell is dying.
    pub fn state(&self, slot: usize, x: usize, y: usize) -> State {
        let digits = self.digits(slot).iter().enumerate();
        let count: u8 =
            digits.map(|(place, digit)| (digit.row(y) >> x & 1) as u8 * (1 << place)).sum();
        if count == 0 { 0 } else { self.first_count - count + 2 }
    }

    /// The rule must have the state.
    pub fn set(&mut self, slot: usize, x: usize, y: usize, state: State) {
        let count = if state > ALIVE { self.first_count - (state - 2) } else { 0 };
        for (place, digit) in self.digits_mut(slot).iter_mut().enumerate() {
            let row = digit.row_mut(y);
            *row = *row & !(1 << x) | u64::from(count >> place & 1) << x;
        }
    }

    /// `next` is what would live if no cell were dying, and is put right. Says whether the tile has
    /// a dying cell, before the step or after it.
    #[inline(always)]
    pub fn step<S: Simd>(&mut self, simd: S, slot: usize, now: &Bits, next: &mut Bits) -> bool {
        let (first_count, nothing) = (self.first_count, Lanes::splat(simd, 0));
        let was_dying = self.cells(slot);
        let mut any = nothing;
        let mut deaths = [nothing; VECTORS];
        let mut borrows = [nothing; VECTORS];
        for vector in 0..VECTORS {
            let dying = Lanes::load_array(simd, was_dying.0[vector]);
            let (alive, lives) =
                (Lanes::load_array(simd, now.0[vector]), Lanes::load_array(simd, next.0[vector]));
            next.0[vector] = (lives ^ lives & dying).to_array();
            deaths[vector] = alive ^ alive & lives;
            borrows[vector] = dying;
            any |= dying | deaths[vector];
        }
        for (place, digit) in self.digits_mut(slot).iter_mut().enumerate() {
            let is_in_first_count = first_count >> place & 1 == 1;
            for (vector, words) in digit.0.iter_mut().enumerate() {
                let lowered = Lanes::load_array(simd, *words) ^ borrows[vector];
                borrows[vector] &= lowered;
                *words =
                    if is_in_first_count { lowered | deaths[vector] } else { lowered }.to_array();
            }
        }
        let first_plane = slot * self.planes_a_slot();
        self.planes[first_plane] = was_dying;
        any.to_array() != [0; 4]
    }
}
