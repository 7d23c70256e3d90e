//! The vectors of AVX2, which AVX-512 uses too.

#![allow(unsafe_code)]

use super::{Count, Job, Lanes, Logic};
use std::arch::x86_64::*;
use std::ops::{BitAnd, BitOr, BitXor};

/// Private, so that it can be used only by way of the `run` functions, which check the processor.
#[derive(Clone, Copy)]
struct Avx2<const HAS_AVX512: bool>(__m256i);

pub fn has_avx2() -> bool {
    is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("popcnt")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
}

pub fn run_with_avx2<J: Job>(job: J) -> J::Output {
    #[target_feature(enable = "avx2,popcnt,bmi1,bmi2")]
    fn compiled_for_avx2<J: Job>(job: J) -> J::Output {
        job.run::<Avx2<false>>()
    }
    assert!(has_avx2());
    // SAFETY: the processor has the features, as checked on the line above.
    unsafe { compiled_for_avx2(job) }
}

pub fn has_avx512() -> bool {
    has_avx2() && is_x86_feature_detected!("avx512vl")
}

/// The vectors are the same. The compiler has twice the registers for them, and one instruction
/// for any logic of three inputs.
pub fn run_with_avx512<J: Job>(job: J) -> J::Output {
    #[target_feature(enable = "avx2,popcnt,bmi1,bmi2,avx512vl")]
    fn compiled_for_avx512<J: Job>(job: J) -> J::Output {
        job.run::<Avx2<true>>()
    }
    assert!(has_avx512());
    // SAFETY: the processor has the features, as checked on the line above.
    unsafe { compiled_for_avx512(job) }
}

pub fn has_vbmi2() -> bool {
    has_avx512() && is_x86_feature_detected!("avx512vbmi2")
}

/// This later part of AVX-512 has one instruction for a shift across two words.
pub fn run_with_vbmi2<J: Job>(job: J) -> J::Output {
    #[target_feature(enable = "avx2,popcnt,bmi1,bmi2,avx512vl,avx512vbmi2")]
    fn compiled_for_vbmi2<J: Job>(job: J) -> J::Output {
        job.run::<Avx2<true>>()
    }
    assert!(has_vbmi2());
    // SAFETY: the processor has the features, as checked on the line above.
    unsafe { compiled_for_vbmi2(job) }
}

macro_rules! operator {
    ($($operator:ident $method:ident $instruction:ident),*) => {$(
        impl<const HAS_AVX512: bool> $operator for Avx2<HAS_AVX512> {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                // SAFETY: an `Avx2` exists only inside the `run` functions.
                Self(unsafe { $instruction(self.0, other.0) })
            }
        }
    )*};
}
operator!(BitAnd bitand _mm256_and_si256, BitOr bitor _mm256_or_si256, BitXor bitxor _mm256_xor_si256);

impl Logic for Avx2<false> {}

impl Logic for Avx2<true> {
    /// The compiler does not find these two instructions by itself.
    #[inline(always)]
    fn add(a: Self, b: Self, c: Self) -> Count<Self> {
        // Truth tables of three inputs.
        const ODD: i32 = 0b1001_0110;
        const TWO_OR_THREE: i32 = 0b1110_1000;
        // SAFETY: an `Avx2<true>` exists only inside the `run` functions that check for AVX-512.
        unsafe {
            Count {
                ones: Self(_mm256_ternarylogic_epi64::<ODD>(a.0, b.0, c.0)),
                twos: Self(_mm256_ternarylogic_epi64::<TWO_OR_THREE>(a.0, b.0, c.0)),
            }
        }
    }
}

impl<const HAS_AVX512: bool> Lanes for Avx2<HAS_AVX512>
where
    Self: Logic,
{
    #[inline(always)]
    fn from_words(words: [u64; 4]) -> Self {
        Self(bytemuck::cast(words))
    }

    #[inline(always)]
    fn to_words(self) -> [u64; 4] {
        bytemuck::cast(self.0)
    }

    #[inline(always)]
    fn west_cells(self, west: Self) -> Self {
        // SAFETY: an `Avx2` exists only inside the `run` functions.
        unsafe { Self(_mm256_slli_epi64::<1>(self.0)) | Self(_mm256_srli_epi64::<63>(west.0)) }
    }

    #[inline(always)]
    fn east_cells(self, east: Self) -> Self {
        // SAFETY: an `Avx2` exists only inside the `run` functions.
        unsafe { Self(_mm256_srli_epi64::<1>(self.0)) | Self(_mm256_slli_epi64::<63>(east.0)) }
    }

    #[inline(always)]
    fn highest_bits(self) -> u8 {
        // SAFETY: an `Avx2` exists only inside the `run` functions.
        unsafe { _mm256_movemask_pd(_mm256_castsi256_pd(self.0)) as u8 }
    }

    #[inline(always)]
    fn empty_lanes(self) -> Self {
        // SAFETY: an `Avx2` exists only inside the `run` functions.
        Self(unsafe { _mm256_cmpeq_epi64(self.0, _mm256_setzero_si256()) })
    }

    #[inline(always)]
    fn from_half_rows(west: [u16; 8], east: [u16; 8]) -> Self {
        // SAFETY: an `Avx2` is asked for only inside the `run` functions.
        unsafe {
            let east = _mm256_slli_epi32::<16>(_mm256_cvtepu16_epi32(bytemuck::cast(east)));
            Self(_mm256_cvtepu16_epi32(bytemuck::cast(west))) | Self(east)
        }
    }

    #[inline(always)]
    fn rows_before(self) -> Self {
        // SAFETY: an `Avx2` exists only inside the `run` functions.
        Self(unsafe {
            _mm256_permutevar8x32_epi32(self.0, _mm256_setr_epi32(7, 0, 1, 2, 3, 4, 5, 6))
        })
    }

    #[inline(always)]
    fn rows_after(self) -> Self {
        // SAFETY: an `Avx2` exists only inside the `run` functions.
        Self(unsafe {
            _mm256_permutevar8x32_epi32(self.0, _mm256_setr_epi32(1, 2, 3, 4, 5, 6, 7, 0))
        })
    }

    #[inline(always)]
    fn lanes_before(self, before: Self) -> Self {
        // SAFETY: an `Avx2` exists only inside the `run` functions.
        Self(unsafe {
            _mm256_alignr_epi8::<8>(self.0, _mm256_permute2x128_si256::<0x21>(before.0, self.0))
        })
    }

    #[inline(always)]
    fn lanes_after(self, after: Self) -> Self {
        // SAFETY: an `Avx2` exists only inside the `run` functions.
        Self(unsafe {
            _mm256_alignr_epi8::<8>(_mm256_permute2x128_si256::<0x21>(self.0, after.0), self.0)
        })
    }
}
