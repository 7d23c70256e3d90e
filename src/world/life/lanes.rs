//! Four 64-bit words in one vector: all that the kernel asks of a processor.

use std::ops::{BitAnd, BitOr, BitXor};

/// Bits side by side, on which the same logic is done at once.
pub trait Logic:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self>
{
}

impl<T: Copy + BitAnd<Output = T> + BitOr<Output = T> + BitXor<Output = T>> Logic for T {}

pub trait Lanes: Logic {
    fn from_words(words: [u64; 4]) -> Self;
    fn to_words(self) -> [u64; 4];
    /// Each cell's neighbour to the west, where `west` holds the same rows of the next tile.
    fn west_cells(self, west: Self) -> Self;
    fn east_cells(self, east: Self) -> Self;
    /// `[before[3], self[0], self[1], self[2]]`
    fn lanes_before(self, before: Self) -> Self;
    /// `[self[1], self[2], self[3], after[0]]`
    fn lanes_after(self, after: Self) -> Self;

    /// As eight rows of 32 cells, from their left and right halves.
    #[inline(always)]
    fn from_half_rows(west: [u16; 8], east: [u16; 8]) -> Self {
        let rows: [u32; 8] =
            std::array::from_fn(|row| u32::from(west[row]) | u32::from(east[row]) << 16);
        Self::from_words(bytemuck::cast(rows))
    }

    /// As eight rows: for each, the one before it. The first gets the last.
    #[inline(always)]
    fn rows_before(self) -> Self {
        let [a, b, c, d, e, f, g, h]: [u32; 8] = bytemuck::cast(self.to_words());
        Self::from_words(bytemuck::cast([h, a, b, c, d, e, f, g]))
    }

    #[inline(always)]
    fn rows_after(self) -> Self {
        let [a, b, c, d, e, f, g, h]: [u32; 8] = bytemuck::cast(self.to_words());
        Self::from_words(bytemuck::cast([b, c, d, e, f, g, h, a]))
    }
}

/// What every processor of the target has: NEON on 64-bit Arm, SSE2 on x86-64.
pub type Baseline = wide::u64x4;

impl Lanes for Baseline {
    #[inline(always)]
    fn from_words(words: [u64; 4]) -> Self {
        Self::from_array(words)
    }

    #[inline(always)]
    fn to_words(self) -> [u64; 4] {
        self.to_array()
    }

    #[inline(always)]
    fn west_cells(self, west: Self) -> Self {
        self << 1_u32 | west >> 63_u32
    }

    #[inline(always)]
    fn east_cells(self, east: Self) -> Self {
        self >> 1_u32 | east << 63_u32
    }

    #[inline(always)]
    fn lanes_before(self, before: Self) -> Self {
        let [a, b, c, _] = self.to_array();
        Self::from_array([before.to_array()[3], a, b, c])
    }

    #[inline(always)]
    fn lanes_after(self, after: Self) -> Self {
        let [_, b, c, d] = self.to_array();
        Self::from_array([b, c, d, after.to_array()[0]])
    }
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    #![allow(unsafe_code)]

    use super::{BitAnd, BitOr, BitXor, Job, Lanes};
    use std::arch::x86_64::*;

    /// Private, so that it can be used only by way of the two `run` functions, which check the processor.
    #[derive(Clone, Copy)]
    struct Avx2(__m256i);

    pub fn is_available() -> bool {
        is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("popcnt")
            && is_x86_feature_detected!("bmi2")
    }

    pub fn run<J: Job>(job: J) -> J::Output {
        #[target_feature(enable = "avx2,popcnt,bmi2")]
        fn compiled_for_avx2<J: Job>(job: J) -> J::Output {
            job.run::<Avx2>()
        }
        assert!(is_available());
        // SAFETY: the processor has the features, as checked on the line above.
        unsafe { compiled_for_avx2(job) }
    }

    pub fn has_avx512() -> bool {
        is_available()
            && is_x86_feature_detected!("avx512vl")
            && is_x86_feature_detected!("avx512vbmi2")
    }

    /// The vectors are the same. The compiler has twice the registers for them, and single
    /// instructions for any logic of three inputs and for a shift across two words.
    pub fn run_with_avx512<J: Job>(job: J) -> J::Output {
        #[target_feature(enable = "avx2,popcnt,bmi2,avx512vl,avx512vbmi2")]
        fn compiled_for_avx512<J: Job>(job: J) -> J::Output {
            job.run::<Avx2>()
        }
        assert!(has_avx512());
        // SAFETY: the processor has the features, as checked on the line above.
        unsafe { compiled_for_avx512(job) }
    }

    macro_rules! operator {
        ($($operator:ident $method:ident $instruction:ident),*) => {$(
            impl $operator for Avx2 {
                type Output = Self;
                #[inline(always)]
                fn $method(self, other: Self) -> Self {
                    // SAFETY: an `Avx2` exists only inside `run`.
                    Self(unsafe { $instruction(self.0, other.0) })
                }
            }
        )*};
    }
    operator!(BitAnd bitand _mm256_and_si256, BitOr bitor _mm256_or_si256, BitXor bitxor _mm256_xor_si256);

    impl Lanes for Avx2 {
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
            // SAFETY: an `Avx2` exists only inside `run`.
            unsafe { Self(_mm256_slli_epi64::<1>(self.0)) | Self(_mm256_srli_epi64::<63>(west.0)) }
        }

        #[inline(always)]
        fn east_cells(self, east: Self) -> Self {
            // SAFETY: an `Avx2` exists only inside `run`.
            unsafe { Self(_mm256_srli_epi64::<1>(self.0)) | Self(_mm256_slli_epi64::<63>(east.0)) }
        }

        #[inline(always)]
        fn from_half_rows(west: [u16; 8], east: [u16; 8]) -> Self {
            // SAFETY: an `Avx2` is asked for only inside `run`.
            unsafe {
                let east = _mm256_slli_epi32::<16>(_mm256_cvtepu16_epi32(bytemuck::cast(east)));
                Self(_mm256_cvtepu16_epi32(bytemuck::cast(west))) | Self(east)
            }
        }

        #[inline(always)]
        fn rows_before(self) -> Self {
            // SAFETY: an `Avx2` exists only inside `run`.
            Self(unsafe {
                _mm256_permutevar8x32_epi32(self.0, _mm256_setr_epi32(7, 0, 1, 2, 3, 4, 5, 6))
            })
        }

        #[inline(always)]
        fn rows_after(self) -> Self {
            // SAFETY: an `Avx2` exists only inside `run`.
            Self(unsafe {
                _mm256_permutevar8x32_epi32(self.0, _mm256_setr_epi32(1, 2, 3, 4, 5, 6, 7, 0))
            })
        }

        #[inline(always)]
        fn lanes_before(self, before: Self) -> Self {
            // SAFETY: an `Avx2` exists only inside `run`.
            Self(unsafe {
                _mm256_alignr_epi8::<8>(self.0, _mm256_permute2x128_si256::<0x21>(before.0, self.0))
            })
        }

        #[inline(always)]
        fn lanes_after(self, after: Self) -> Self {
            // SAFETY: an `Avx2` exists only inside `run`.
            Self(unsafe {
                _mm256_alignr_epi8::<8>(_mm256_permute2x128_si256::<0x21>(self.0, after.0), self.0)
            })
        }
    }
}

/// Work that can be done with vectors of any kind. `run` must be `#[inline(always)]`, as must
/// all that it calls, to be compiled for the instructions of its caller.
pub trait Job {
    type Output;
    fn run<V: Lanes>(self) -> Self::Output;
}

/// The instructions that a world steps with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Instructions {
    Baseline,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
}

impl Instructions {
    /// Those that the processor has, the best last.
    pub fn available() -> impl Iterator<Item = Self> {
        let all = [
            Some(Self::Baseline),
            #[cfg(target_arch = "x86_64")]
            avx2::is_available().then_some(Self::Avx2),
            #[cfg(target_arch = "x86_64")]
            avx2::has_avx512().then_some(Self::Avx512),
        ];
        all.into_iter().flatten()
    }

    pub fn best() -> Self {
        Self::available().last().unwrap_or(Self::Baseline)
    }

    pub fn run<J: Job>(self, job: J) -> J::Output {
        match self {
            Self::Baseline => job.run::<Baseline>(),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => avx2::run(job),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512 => avx2::run_with_avx512(job),
        }
    }
}
