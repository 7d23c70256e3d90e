//! Four 64-bit words in one vector: all that the kernel asks of a processor.

#[cfg(target_arch = "x86_64")]
mod x86;

use std::ops::{BitAnd, BitOr, BitXor};

/// A count from 0 to 3 for each bit.
#[derive(Clone, Copy)]
pub struct Count<V> {
    pub ones: V,
    pub twos: V,
}

/// Bits side by side, on which the same logic is done at once.
pub trait Logic:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self>
{
    #[inline(always)]
    fn add(a: Self, b: Self, c: Self) -> Count<Self> {
        let either = a ^ b;
        Count { ones: either ^ c, twos: a & b | either & c }
    }
}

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
    /// One from each lane.
    fn highest_bits(self) -> u8;
    /// All bits are set in a lane that was zero, and none in the others.
    fn empty_lanes(self) -> Self;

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

impl Logic for Baseline {}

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

    #[inline(always)]
    fn highest_bits(self) -> u8 {
        self.to_bitmask() as u8
    }

    #[inline(always)]
    fn empty_lanes(self) -> Self {
        self.simd_eq(Self::ZERO)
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
    #[cfg(target_arch = "x86_64")]
    Vbmi2,
}

impl Instructions {
    /// Those that the processor has, the best last.
    pub fn available() -> impl Iterator<Item = Self> {
        let all = [
            Some(Self::Baseline),
            #[cfg(target_arch = "x86_64")]
            x86::has_avx2().then_some(Self::Avx2),
            #[cfg(target_arch = "x86_64")]
            x86::has_avx512().then_some(Self::Avx512),
            #[cfg(target_arch = "x86_64")]
            x86::has_vbmi2().then_some(Self::Vbmi2),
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
            Self::Avx2 => x86::run_with_avx2(job),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512 => x86::run_with_avx512(job),
            #[cfg(target_arch = "x86_64")]
            Self::Vbmi2 => x86::run_with_vbmi2(job),
        }
    }
}
