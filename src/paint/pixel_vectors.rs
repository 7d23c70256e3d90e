//! Working on a vector of neighbouring pixels at once.

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u16x16, u32x8, u32x16, u64x2};

/// Sixteen pixels, which is also what the processor fetches at a time.
pub type Line<S> = u32x16<S>;
pub const LINE: usize = 16;
/// Half as many, for small shapes.
pub type Eight<S> = u32x8<S>;
pub const EIGHT: usize = 8;

/// The pixels from `start` on, filled up with 0 if they are too few.
#[inline(always)]
pub fn load<S: Simd, V: SimdInt<S, Element = u32>>(simd: S, pixels: &[u32], start: usize) -> V {
    match pixels.get(start..start.wrapping_add(V::LEN)) {
        Some(whole) => V::from_slice(simd, whole),
        None => V::from_slice(simd, &padded(pixels, start)[..V::LEN]),
    }
}

#[cold]
fn padded(pixels: &[u32], start: usize) -> [u32; LINE] {
    std::array::from_fn(|index| pixels.get(start + index).copied().unwrap_or(0))
}

/// Replaces the pixels from `start` on, as far as there are any.
#[inline(always)]
pub fn store<S: Simd, V: SimdInt<S, Element = u32>>(new: V, pixels: &mut [u32], start: usize) {
    match pixels.get_mut(start..start.wrapping_add(V::LEN)) {
        Some(whole) => new.store_slice(whole),
        None => store_last(new.to_array().as_ref(), pixels, start),
    }
}

#[cold]
fn store_last(new: &[u32], pixels: &mut [u32], start: usize) {
    pixels[start..].iter_mut().zip(new).for_each(|(pixel, &new)| *pixel = new);
}

/// All bits of the first so many pixels, and none of the others.
#[inline(always)]
pub fn first<S: Simd, V: SimdInt<S, Element = u32>>(simd: S, count: usize) -> V {
    static ONES_THEN_ZEROS: [[u32; LINE]; 2] = [[u32::MAX; LINE], [0; LINE]];
    load(simd, ONES_THEN_ZEROS.as_flattened(), LINE - count.min(LINE))
}

/// Each byte in a lane of its own: blue and red, then green and the top byte.
#[inline(always)]
pub fn channels<S: Simd, V: SimdInt<S, Element = u16>>(pixels: V) -> [V; 2] {
    [pixels & 0xff, pixels >> 8]
}

/// The reverse of `channels`, for values in 256ths.
#[inline(always)]
pub fn whole_bytes<S: Simd, V: SimdInt<S, Element = u16>>([low, high]: [V; 2]) -> V {
    (low >> 8) | (high & 0xff00)
}

/// Turns a pixel's cover, in 255ths, into a weight in 256ths in both of its lanes.
#[inline(always)]
pub fn weight_of(cover: u8) -> u32 {
    twice(u16::from(cover) + u16::from(cover >> 7))
}

/// The same for the first eight of `covers`, each dimmed to `opacity`.
#[inline(always)]
pub fn weights_of<S: Simd>(simd: S, covers: &[u8], opacity: u8) -> Eight<S> {
    let eight = u64::from_le_bytes(covers.as_chunks().0[0]);
    let bytes: u8x16<S> = u64x2::splat(simd, eight).bitcast();
    let (low, high) = bytes.zip_low(bytes).widen();
    let covers = (low.combine(high) * (u16::from(opacity) + 1)) >> 8;
    (covers + (covers >> 7)).bitcast()
}

/// A value in both of a pixel's lanes.
#[inline(always)]
pub fn twice(value: u16) -> u32 {
    u32::from(value) << 16 | u32::from(value)
}

/// `weights` are those of `top`.
#[inline(always)]
pub fn mix<S: Simd>(under: Eight<S>, top: Eight<S>, weights: Eight<S>) -> Eight<S> {
    let (under, top) =
        (channels(under.bitcast::<u16x16<S>>()), channels(top.bitcast::<u16x16<S>>()));
    let weights: u16x16<S> = weights.bitcast();
    let rest = 256 - weights;
    whole_bytes([under[0] * rest + top[0] * weights, under[1] * rest + top[1] * weights]).bitcast()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::simd::with_vectors;
    use crate::paint::Colour;

    #[test]
    fn a_row_is_covered_as_each_of_its_pixels_would_be() {
        let covers: Vec<u8> = (0..=255).chain([9, 200, 77]).collect();
        let weights: Vec<u32> = covers.iter().copied().map(weight_of).collect();
        let before: Vec<u32> =
            (0..259_u32).map(|index| index.wrapping_mul(0x9e37_79b1) >> 8).collect();
        let mut pixels = before.clone();
        with_vectors!(simd => for start in (0..259).step_by(EIGHT) {
            let top = Eight::splat(simd, 0x12_ff_80);
            store(mix(load(simd, &pixels, start), top, load(simd, &weights, start)), &mut pixels, start);
        });
        for index in 0..259 {
            assert_eq!(
                pixels[index],
                Colour(before[index]).under(Colour(0x12_ff_80), covers[index]).0
            );
        }
    }
}
