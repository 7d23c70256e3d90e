//! Adding the glow to the cells, pixel by pixel. This is the hottest loop of the show.
//!
//! The samples are enlarged across, and then down. The rows of pixels that are nearest to one row of
//! samples are a band. It is lit in narrow columns, whose glow stays in the processor's registers.

use super::grid::Grid;
use crate::base::simd::{prefetch, with_vectors};
use crate::paint::pixel_vectors::{LINE, Line, first, load, store, twice, whole_bytes};
use crate::paint::{Frame, Image, Rect};
use fearless_simd::prelude::*;
use fearless_simd::{u8x64, u16x32};
use std::ops::Range;
use wide::f32x4;

/// So many columns are lit at a time, so that their glow stays in the processor's first cache.
const STRIP: usize = 1024;
/// The glow is in quarters of a byte's step, and three weights add up to this. Their product has
/// eight bits of fraction, which the dither rounds.
const WHOLE: u16 = 64;
/// A pixel's dither is this many 256ths more than that of its left neighbour, and the next row's
/// starts so many pixels further on. That is near Martin Roberts's R2, which shows no pattern.
const DITHER_STEP: usize = 193;
const DITHER_SHIFT: usize = 18;

pub struct Shine {
    pitch: i32,
    /// For each of the pixels that are nearest to one sample: `twice` the weights of the sample
    /// before, and of the next. There is room for a last line that is not whole.
    weights: [Vec<u32>; 2],
    /// The three rows of samples that light a band, enlarged across, as the pixels' two `channels`.
    /// They start with the first sample's reach, and have room for the last one's.
    rows: [[Vec<u32>; 2]; 3],
    dither: [u32; 256 + LINE],
}

/// The quadratic spline through three vectors of samples. Straight lines would show as creases.
#[derive(Clone, Copy)]
struct Spline<S: Simd> {
    middle: u16x32<S>,
    /// From the middle to the one before, and to the next. They may wrap, as the sum wraps back.
    steps: [u16x32<S>; 2],
}

impl<S: Simd> Spline<S> {
    #[inline(always)]
    fn new([before, middle, next]: [Line<S>; 3]) -> Self {
        let middle: u16x32<S> = middle.bitcast();
        let steps = [before.bitcast::<u16x32<S>>() - middle, next.bitcast::<u16x32<S>>() - middle];
        Self { middle: middle * WHOLE, steps }
    }

    /// In parts of `WHOLE`.
    #[inline(always)]
    fn at(self, [before, next]: [Line<S>; 2]) -> u16x32<S> {
        self.middle
            + self.steps[0] * before.bitcast::<u16x32<S>>()
            + self.steps[1] * next.bitcast::<u16x32<S>>()
    }

    #[inline(always)]
    fn rounded_at(self, weights: [Line<S>; 2]) -> Line<S> {
        ((self.at(weights) + WHOLE / 2) >> WHOLE.ilog2()).bitcast()
    }
}

impl Shine {
    pub fn new(pitch: i32) -> Self {
        let weight = |pixel: i32| {
            let nearness = (pixel as f32 + 0.5) / pitch as f32;
            twice((nearness * nearness / 2.0 * f32::from(WHOLE)).round() as u16)
        };
        let of_before = (0..pitch).rev().map(weight).chain([0; LINE - 1]).collect();
        let of_next = (0..pitch).map(weight).chain([0; LINE - 1]).collect();
        let row = || vec![0; STRIP + 2 * pitch as usize + LINE];
        Self {
            pitch,
            weights: [of_before, of_next],
            rows: [(); 3].map(|()| [row(), row()]),
            dither: std::array::from_fn(|pixel| twice((pixel * DITHER_STEP % 256) as u16)),
        }
    }

    pub fn draw(&mut self, glow: &Grid, cells: &Image, frame: &mut Frame, rect: Rect) {
        for strip in rect.windows([STRIP as i32, rect.height().max(1)]) {
            with_vectors!(simd => self.draw_strip(simd, glow, cells, frame, strip));
        }
    }

    /// The sample that is nearest to a pixel, and which of that sample's pixels it is.
    #[inline(always)]
    fn nearest(&self, pixel: i32) -> (i32, usize) {
        let shifted = pixel + self.pitch / 2;
        (shifted / self.pitch, (shifted % self.pitch) as usize)
    }

    #[inline(always)]
    fn draw_strip<S: Simd>(
        &mut self,
        simd: S,
        glow: &Grid,
        cells: &Image,
        frame: &mut Frame,
        strip: Rect,
    ) {
        let columns = self.nearest(strip.left).0 - 1..self.nearest(strip.right - 1).0 + 2;
        let [first, last] = [strip.top, strip.bottom - 1].map(|y| self.nearest(y).0);
        for row in first - 1..last + 2 {
            self.enlarge_next(simd, glow, row, columns.clone());
            let top = (row - 1) * self.pitch - self.pitch / 2;
            let band = Rect { top, bottom: top + self.pitch, ..strip }.intersection(strip);
            if !band.is_empty() {
                self.draw_band(simd, cells, frame, band);
            }
        }
    }

    /// Drops the top row, and adds this one at the bottom.
    #[inline(always)]
    fn enlarge_next<S: Simd>(&mut self, simd: S, glow: &Grid, y: i32, columns: Range<i32>) {
        self.rows.swap(0, 1);
        self.rows.swap(1, 2);
        let pitch = self.pitch as usize;
        let [low, high] = self.rows[2].each_mut().map(Vec::as_mut_slice);
        let samples = glow.row(y, columns);
        let mut at = channels_of(simd, samples[0]);
        let mut next = channels_of(simd, samples[1]);
        let [of_before, of_next] = self.weights.each_ref().map(|all| all.as_chunks::<LINE>().0);
        for (index, &sample) in samples[2..].iter().enumerate() {
            let before = std::mem::replace(&mut at, next);
            next = channels_of(simd, sample);
            let splines = [
                Spline::new([before[0], at[0], next[0]]),
                Spline::new([before[1], at[1], next[1]]),
            ];
            // What the last line writes too far is replaced by the next sample's.
            for (line, (of_before, of_next)) in of_before.iter().zip(of_next).enumerate() {
                let weights =
                    [Line::load_array_ref(simd, of_before), Line::load_array_ref(simd, of_next)];
                let start = index * pitch + line * LINE;
                splines[0].rounded_at(weights).store_slice(&mut low[start..start + LINE]);
                splines[1].rounded_at(weights).store_slice(&mut high[start..start + LINE]);
            }
        }
    }

    #[inline(always)]
    fn draw_band<S: Simd>(&self, simd: S, cells: &Image, frame: &mut Frame, band: Rect) {
        let stride = cells.size.width as usize;
        let [left, top, width, height] =
            [band.left, band.top, band.width(), band.height()].map(|pixels| pixels as usize);
        let (skipped, first_place) = (self.nearest(band.left).1, self.nearest(band.top).1);
        let [of_above, of_below] = self.weights.each_ref().map(|all| &all[first_place..][..height]);
        let from = cells.pixels.as_slice();
        let to = &mut frame.pixels[..from.len()];
        let to_next_band = stride * self.pitch as usize;
        for x in (0..width).step_by(LINE) {
            let low = self.spline_down(simd, 0, skipped + x);
            let high = self.spline_down(simd, 1, skipped + x);
            let inside: Line<S> = first(simd, width - x);
            let mut index = top * stride + left + x;
            let mut dither_index = (left + x + top * DITHER_SHIFT) as u8;
            for (&above, &below) in of_above.iter().zip(of_below) {
                prefetch(from, index + to_next_band);
                prefetch(to, index + to_next_band);
                let weights = [Line::splat(simd, above), Line::splat(simd, below)];
                let dither: Line<S> = load(simd, &self.dither, dither_index.into());
                let dither: u16x32<S> = dither.bitcast();
                let glow = whole_bytes([low.at(weights) + dither, high.at(weights) + dither]);
                let own: Line<S> = load(simd, from, index);
                let mut lit: Line<S> = sum_of_lights(own.bitcast(), glow.bitcast()).bitcast();
                if width - x < LINE {
                    lit = (lit & inside) | (load::<S, Line<S>>(simd, to, index) & !inside);
                }
                store(lit, to, index);
                index += stride;
                dither_index = dither_index.wrapping_add(DITHER_SHIFT as u8);
            }
        }
    }

    #[inline(always)]
    fn spline_down<S: Simd>(&self, simd: S, half: usize, x: usize) -> Spline<S> {
        let [above, at, below] = &self.rows;
        Spline::new([
            load(simd, &above[half], x),
            load(simd, &at[half], x),
            load(simd, &below[half], x),
        ])
    }
}

/// The `channels` of a line of pixels that all have this glow.
#[inline(always)]
fn channels_of<S: Simd>(simd: S, sample: f32x4) -> [Line<S>; 2] {
    let [blue, green, red, _]: [u32; 4] = bytemuck::cast(sample.fast_round_int());
    [Line::splat(simd, blue | red << 16), Line::splat(simd, green)]
}

/// The bytes of two bytes' light together. The stronger gains half of the weaker, less an eighth of
/// itself, which is close to the sum in linear light. It takes at most half of its way to white, so
/// nothing clips.
#[inline(always)]
fn sum_of_lights<S: Simd>(one: u8x64<S>, other: u8x64<S>) -> u8x64<S> {
    let (stronger, weaker) = (one.max(other), one.min(other));
    let gain = (weaker >> 1).saturating_sub(stronger >> 3);
    stronger + gain.min(!stronger >> 1)
}

#[cfg(test)]
mod tests {
    use super::*;
    use palette::Srgb;

    #[test]
    fn lights_add_as_they_do_in_linear_light_and_darkness_adds_nothing() {
        let light = |byte: u8| Srgb::new(byte, 0, 0).into_linear::<f32>().red;
        for (one, other) in (0..=255).flat_map(|one| (0..=one).map(move |other| (one, other))) {
            let sum = with_vectors!(simd => sum_of_lights(u8x64::splat(simd, one), u8x64::splat(simd, other))[0]);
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
