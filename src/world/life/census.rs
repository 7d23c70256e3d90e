//! Counting a world's cells. The classifier does so in each generation.

use super::tiles::Tiles;
use crate::base::simd::with_vectors;
use fearless_simd::prelude::*;
use fearless_simd::u64x8;

/// The cells that are not empty, and how many were born or died in the last step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Census {
    pub population: u64,
    pub flips: u64,
}

impl Census {
    pub(super) fn of(tiles: &Tiles) -> Self {
        with_vectors!(simd => Self::count(simd, tiles))
    }

    #[inline(always)]
    fn count<S: Simd>(simd: S, tiles: &Tiles) -> Self {
        let [mut population, mut flips] = [u64x8::splat(simd, 0); 2];
        for (now, before) in tiles.now.iter().zip(&tiles.before) {
            for (now, before) in now.words().as_chunks().0.iter().zip(before.words().as_chunks().0)
            {
                let now = u64x8::load_array_ref(simd, now);
                population += now.count_ones();
                flips += (now ^ u64x8::load_array_ref(simd, before)).count_ones();
            }
        }
        if tiles.dying.has_states() {
            for slot in 0..tiles.now.len() {
                for dying in tiles.dying.cells(slot).words().as_chunks().0 {
                    population += u64x8::load_array_ref(simd, dying).count_ones();
                }
            }
        }
        Self { population: population.reduce_sum(), flips: flips.reduce_sum() }
    }
}
