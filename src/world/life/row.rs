//! Rows of cells as a kernel reads them: each cell with the two beside it.

use super::kernel::{Bits, Neighbourhood, VECTORS};
use super::lanes::{Count, Lanes, Logic, east_cells, west_cells};
use fearless_simd::prelude::*;

/// Cells, with their neighbours to either side.
#[derive(Clone, Copy)]
pub struct Row<V> {
    pub west: V,
    pub middle: V,
    pub east: V,
}

impl<V: Logic> Row<V> {
    /// Of the three cells side by side.
    #[inline(always)]
    pub fn sum(self) -> Count<V> {
        V::add(self.west, self.east, self.middle)
    }
}

impl<S: Simd> Row<Lanes<S>> {
    #[inline(always)]
    fn new(simd: S, west: [u64; 4], middle: [u64; 4], east: [u64; 4]) -> Self {
        let middle = Lanes::load_array(simd, middle);
        Self {
            west: west_cells(middle, Lanes::load_array(simd, west)),
            middle,
            east: east_cells(middle, Lanes::load_array(simd, east)),
        }
    }

    /// Of the middle tile.
    #[inline(always)]
    pub fn of(simd: S, tiles: Neighbourhood<'_>, vector: usize) -> Self {
        Self::new(simd, tiles[3].0[vector], tiles[4].0[vector], tiles[5].0[vector])
    }

    /// The row below the middle tile in the first lane, and the row above it in the last.
    #[inline(always)]
    pub fn outside(simd: S, tiles: Neighbourhood<'_>) -> Self {
        #[inline(always)]
        fn join(north: &Bits, south: &Bits) -> [u64; 4] {
            let ([a, b, _, _], [_, _, c, d]) = (south.0[0], north.0[VECTORS - 1]);
            [a, b, c, d]
        }
        Self::new(
            simd,
            join(tiles[0], tiles[6]),
            join(tiles[1], tiles[7]),
            join(tiles[2], tiles[8]),
        )
    }
}
