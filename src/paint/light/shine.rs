//! Adding the glow to the cells, pixel by pixel. This is the hottest loop of the show.
//!
//! A row of pixels is taken as a row of bytes, as each channel is treated alike. All sums fit 16 bits
//! and no loop has a branch, so the compiler makes each step one instruction for 16 or 32 bytes.
//! What is left is the wait for memory, which neither prefetching nor large pages shortened.

use super::grid::Grid;
use crate::base::simd::with_wide_vectors;
use crate::paint::{Frame, Image, Rect};
use bytemuck::cast;
use std::num::Wrapping;
use std::ops::Range;
use wide::{f32x4, i16x8, i32x4, u16x8};

/// So many columns are lit at a time, so that their glow stays in the processor's first cache.
const STRIP: usize = 512;
/// The bytes of eight pixels.
const CHUNK: usize = 32;
/// The glow is in quarters of a byte's step, and three weights add up to this. Their product has
/// eight bits of fraction, which the dither rounds.
const WHOLE: u16 = 64;
/// A pixel's dither is this many 256ths more than that of its left neighbour, and the next row's
/// starts so many pixels further on. That is near Martin Roberts's R2, which shows no pattern.
const DITHER_STEP: usize = 193;
const DITHER_SHIFT: usize = 18;

/// One row of samples, enlarged to a value for each byte.
struct WideRow {
    /// From the start of the first sample's reach, with room for the last one's.
    values: Vec<u16>,
    is_dark: bool,
}

pub struct Shine {
    pitch: i32,
    /// For each of the pixels that are nearest to one sample: the weights of the sample before, of
    /// that one, and of the next.
    weights: Vec<[u16; 3]>,
    /// The same for two pixels at a time, with a lane for each byte.
    pair_weights: Vec<[u16x8; 3]>,
    /// Each row of samples has the place of its number, modulo three.
    rows: [WideRow; 3],
    dither: Vec<u16>,
}

impl Shine {
    pub fn new(pitch: i32) -> Self {
        // A quadratic spline, as straight lines between the samples would show as creases.
        let weights_of = |pixel: i32| {
            let along = (pixel as f32 + 0.5) / pitch as f32;
            let [before, after] = [1.0 - along, along]
                .map(|near| (near * near / 2.0 * f32::from(WHOLE)).round() as u16);
            [before, WHOLE - before - after, after]
        };
        let lanes = |first: i32, tap: usize| {
            u16x8::from(std::array::from_fn(|lane| {
                weights_of((first + lane as i32 / 4).min(pitch - 1))[tap]
            }))
        };
        let length = 4 * (STRIP + 2 * pitch as usize) + CHUNK;
        Self {
            pitch,
            weights: (0..pitch).map(weights_of).collect(),
            pair_weights: (0..pitch)
                .step_by(2)
                .map(|first| [0, 1, 2].map(|tap| lanes(first, tap)))
                .collect(),
            rows: [(); 3].map(|()| WideRow { values: vec![0; length], is_dark: true }),
            dither: (0..4 * (256 + STRIP) + CHUNK)
                .map(|byte| (byte / 4 * DITHER_STEP % 256) as u16)
                .collect(),
        }
    }

    pub fn draw(&mut self, glow: &Grid, cells: &Image, frame: &mut Frame, rect: Rect) {
        for strip in rect.windows([STRIP as i32, rect.height().max(1)]) {
            with_wide_vectors(
                #[inline(always)]
                || self.draw_strip(glow, cells, frame, strip),
            );
        }
    }

    /// The sample that is nearest to a pixel, and which of that sample's pixels it is.
    #[inline(always)]
    fn nearest(&self, pixel: i32) -> (i32, usize) {
        let shifted = pixel + self.pitch / 2;
        (shifted / self.pitch, (shifted % self.pitch) as usize)
    }

    #[inline(always)]
    fn draw_strip(&mut self, glow: &Grid, cells: &Image, frame: &mut Frame, strip: Rect) {
        let (first_column, skipped) = self.nearest(strip.left);
        let columns = first_column - 1..self.nearest(strip.right - 1).0 + 2;
        let mut next_row = i32::MIN;

        for (y, span) in (strip.top..).zip(cells.size.spans(strip)) {
            let (middle, place) = self.nearest(y);
            for row in next_row.max(middle - 1)..middle + 2 {
                self.enlarge(glow, row, columns.clone());
            }
            next_row = middle + 2;
            let row = |more: i32| &self.rows[(middle + 3 + more) as usize % 3];

            let (from, to) = (&cells.pixels[span.clone()], &mut frame.pixels[span]);
            if row(-1).is_dark && row(0).is_dark && row(1).is_dark {
                to.copy_from_slice(from);
                continue;
            }
            let values = |more: i32| &row(more).values[4 * skipped..];
            let dither =
                &self.dither[4 * ((strip.left as usize + y as usize * DITHER_SHIFT) % 256)..];
            let glow = RowGlow {
                rows: [values(-1), values(0), values(1)],
                weights: self.weights[place],
                dither,
            };
            glow.light(bytemuck::cast_slice(from), bytemuck::cast_slice_mut(to));
        }
    }

    #[inline(always)]
    fn enlarge(&mut self, glow: &Grid, y: i32, columns: Range<i32>) {
        let samples = glow.row(y, columns);
        let row = &mut self.rows[(y + 3) as usize % 3];
        let twice = |sample: f32x4| -> u16x8 {
            let whole: i32x4 = sample.fast_round_int();
            cast(i16x8::from_i32x8_saturate(cast([whole; 2])))
        };
        let mut near = [u16x8::ZERO, twice(samples[0]), twice(samples[1])];
        let mut any = near[1] | near[2];
        for (index, &next) in samples[2..].iter().enumerate() {
            near = [near[1], near[2], twice(next)];
            any |= near[2];
            let (pairs, _) = row.values[4 * index * self.pitch as usize..].as_chunks_mut::<8>();
            for (pair, [before, at, after]) in pairs.iter_mut().zip(&self.pair_weights) {
                *pair =
                    ((near[0] * before + near[1] * at + near[2] * after + u16x8::splat(WHOLE / 2))
                        >> 6_u32)
                        .to_array();
            }
        }
        row.is_dark = any == u16x8::ZERO;
    }
}

/// What lights one row of pixels. Each slice starts at its first byte.
struct RowGlow<'a> {
    rows: [&'a [u16]; 3],
    weights: [u16; 3],
    dither: &'a [u16],
}

impl RowGlow<'_> {
    #[inline(always)]
    fn light(&self, from: &[u8], to: &mut [u8]) {
        let Some(&last) = from.last_chunk::<CHUNK>() else {
            let mut own = [0; CHUNK];
            own[..from.len()].copy_from_slice(from);
            return to.copy_from_slice(&self.lit_chunk_at(0, own)[..from.len()]);
        };
        let (chunks, _) = from.as_chunks::<CHUNK>();
        let whole = |values| -> &[[u16; CHUNK]] { &<[u16]>::as_chunks(values).0[..chunks.len()] };
        let [above, at, below, dither] =
            [whole(self.rows[0]), whole(self.rows[1]), whole(self.rows[2]), whole(self.dither)];
        let lit = &mut to.as_chunks_mut::<CHUNK>().0[..chunks.len()];
        for index in 0..chunks.len() {
            let rows = [&above[index], &at[index], &below[index]];
            lit[index] = lit_chunk(chunks[index], rows, self.weights, &dither[index]);
        }
        // The last chunk may overlap the one before.
        let start = from.len() - CHUNK;
        to[start..].copy_from_slice(&self.lit_chunk_at(start, last));
    }

    #[inline(always)]
    fn lit_chunk_at(&self, start: usize, own: [u8; CHUNK]) -> [u8; CHUNK] {
        let chunk = |values| -> &[u16; CHUNK] { &<[u16]>::as_chunks(values).0[0] };
        let row = |index: usize| chunk(&self.rows[index][start..]);
        lit_chunk(own, [row(0), row(1), row(2)], self.weights, chunk(&self.dither[start..]))
    }
}

/// With an iterator in place of an index, the compiler takes the bytes one by one.
#[inline(always)]
fn lit_chunk(
    own: [u8; CHUNK],
    rows: [&[u16; CHUNK]; 3],
    weights: [u16; 3],
    dither: &[u16; CHUNK],
) -> [u8; CHUNK] {
    let mut glow = [0_u8; CHUNK];
    for x in 0..CHUNK {
        // Nothing wraps, but a check for that in the tests' build would take the bytes one by one.
        let part = |row: usize| Wrapping(rows[row][x]) * Wrapping(weights[row]);
        glow[x] = ((part(0) + part(1) + part(2) + Wrapping(dither[x])).0 >> 8) as u8;
    }
    let mut lit = [0_u8; CHUNK];
    for x in 0..CHUNK {
        lit[x] = sum_of_lights(own[x], glow[x]);
    }
    lit
}

/// The byte of two bytes' light together. The stronger gains half of the weaker, less an eighth of
/// itself, which is close to the sum in linear light. It takes at most half of its way to white, so
/// nothing clips.
#[inline(always)]
fn sum_of_lights(one: u8, other: u8) -> u8 {
    let (stronger, weaker) = (one.max(other), one.min(other));
    let gain = (weaker / 2).saturating_sub(stronger / 8);
    stronger.wrapping_add(gain.min(!stronger / 2))
}

#[cfg(test)]
mod tests {
    use super::*;
    use palette::Srgb;

    #[test]
    fn lights_add_as_they_do_in_linear_light_and_darkness_adds_nothing() {
        let light = |byte: u8| Srgb::new(byte, 0, 0).into_linear::<f32>().red;
        for (one, other) in (0..=255).flat_map(|one| (0..=one).map(move |other| (one, other))) {
            let sum = sum_of_lights(one, other);
            // The shoulder that keeps bright lights from clipping lies between these two.
            let [plain, soft] = [0.0, 1.0]
                .map(|softness| light(one) + light(other) * (1.0 - softness * light(one)));
            let [most, least] = [plain, soft].map(|sum| {
                Srgb::<f32>::from_linear(palette::LinSrgb::new(sum, 0.0, 0.0)).red * 255.0
            });
            assert!(
                (least * 0.9 - 8.0..most * 1.05).contains(&f32::from(sum)) || one == 0,
                "{one} and {other} make {sum}"
            );
            assert!(other > 0 || sum == one);
        }
    }
}
