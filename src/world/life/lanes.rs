//! Four 64-bit words in one vector, and what the kernels do with them.

use fearless_simd::prelude::*;
use fearless_simd::u64x4;
use std::ops::{BitAnd, BitOr, BitXor};

pub type Lanes<S> = u64x4<S>;

/// A count from 0 to 3 for each bit.
#[derive(Clone, Copy)]
pub struct Count<V> {
    pub ones: V,
    pub twos: V,
}

pub type Counts<S> = Count<Lanes<S>>;

/// Bits side by side, on which the same logic is done at once.
pub trait Logic:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self>
{
    #[inline(always)]
    fn add(a: Self, b: Self, c: Self) -> Count<Self> {
        full_adder(a, b, c)
    }
}

#[inline(always)]
fn full_adder<V: Logic>(a: V, b: V, c: V) -> Count<V> {
    let either = a ^ b;
    Count { ones: either ^ c, twos: a & b | either & c }
}

impl<S: Simd> Logic for Lanes<S> {
    /// AVX-512 does it in two instructions, which the compiler does not find by itself.
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    fn add(a: Self, b: Self, c: Self) -> Count<Self> {
        use std::arch::x86_64::{__m256i, _mm256_ternarylogic_epi64};
        // Truth tables of three inputs.
        const ODD: i32 = 0b1001_0110;
        const TWO_OR_THREE: i32 = 0b1110_1000;
        fearless_simd::kernel!(
            #[inline(always)]
            fn look_up<const TABLE: i32>(
                avx512: Avx512,
                a: __m256i,
                b: __m256i,
                c: __m256i,
            ) -> __m256i {
                _mm256_ternarylogic_epi64::<TABLE>(a, b, c)
            }
        );
        let Some(avx512) = a.simd.level().as_avx512() else { return full_adder(a, b, c) };
        let simd = a.simd;
        let (a, b, c) = (a.into(), b.into(), c.into());
        Count {
            ones: look_up::<ODD>(avx512, a, b, c).simd_into(simd),
            twos: look_up::<TWO_OR_THREE>(avx512, a, b, c).simd_into(simd),
        }
    }
}

/// Each cell's neighbour to the west, where `west` holds the same rows of the next tile.
#[inline(always)]
pub fn west_cells<S: Simd>(cells: Lanes<S>, west: Lanes<S>) -> Lanes<S> {
    cells << 1 | west >> 63
}

#[inline(always)]
pub fn east_cells<S: Simd>(cells: Lanes<S>, east: Lanes<S>) -> Lanes<S> {
    cells >> 1 | east << 63
}

/// `[before[3], own[0], own[1], own[2]]`
#[inline(always)]
pub fn lanes_before<S: Simd>(own: Lanes<S>, before: Lanes<S>) -> Lanes<S> {
    before.slide::<3>(own)
}

/// `[own[1], own[2], own[3], after[0]]`
#[inline(always)]
pub fn lanes_after<S: Simd>(own: Lanes<S>, after: Lanes<S>) -> Lanes<S> {
    own.slide::<1>(after)
}
