//! Mixing colours in four pixels at once.

use bytemuck::cast;
use wide::{u8x16, u16x8, u32x4};

/// The weight of a colour that covers all of a pixel.
pub const WHOLE: u16 = 256;

/// Four pixels, each byte in a lane of its own: blue and red, then green and the top byte.
pub type Channels = [u16x8; 2];

#[inline(always)]
pub fn channels(pixels: [u32; 4]) -> Channels {
    let pairs: u16x8 = cast(pixels);
    [pairs & u16x8::splat(0xff), pairs >> 8]
}

/// The reverse of `channels`, but with a top byte of 0, as the frame wants.
#[inline(always)]
pub fn pixels_of([low, high]: Channels) -> [u32; 4] {
    cast(cast::<u16x8, u32x4>(low | (high << 8)) & u32x4::splat(0xff_ff_ff))
}

/// Turns each pixel's cover, in 255ths, into a weight in both of its lanes.
#[inline(always)]
pub fn weights_of(covers: [u8; 4]) -> u16x8 {
    let twice = u8x16::interleave_low(cast([covers; 4]), cast([covers; 4]));
    let covers: u16x8 = cast(u8x16::interleave_low(twice, u8x16::ZERO));
    covers + (covers >> 7)
}

/// `weights` are those of `top`.
#[inline(always)]
pub fn mix(under: Channels, top: Channels, weights: u16x8) -> Channels {
    let rest = u16x8::splat(WHOLE) - weights;
    let sum = |half: usize| (under[half] * rest + top[half] * weights) >> 8;
    [sum(0), sum(1)]
}

/// Replaces each four of a row with what `update` makes of their index and their pixels. A last
/// four that is not whole is filled up with 0.
#[inline(always)]
pub fn update_fours(row: &mut [u32], update: impl Fn(usize, [u32; 4]) -> [u32; 4]) {
    let (fours, rest) = row.as_chunks_mut::<4>();
    for (index, four) in fours.iter_mut().enumerate() {
        *four = update(index, *four);
    }
    if !rest.is_empty() {
        let last_four = std::array::from_fn(|index| rest.get(index).copied().unwrap_or(0));
        rest.copy_from_slice(&update(fours.len(), last_four)[..rest.len()]);
    }
}
