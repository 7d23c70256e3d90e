//! Drawing cells that are smaller than a pixel. Each adds its colour to the pixels under it, by
//! area. A few cells count for more than their area, so that a lone glider shows and a crowd is
//! still brighter.

use crate::paint::camera::floor;
use crate::paint::{Colour, Frame, Rect};
use bytemuck::cast;
use wide::{f32x4, i32x4};

/// The most pixels that a cell touches along one axis.
const REACH: usize = 2;
/// Room around a window for the cells on its edge, and for a last four pixels that are not whole.
const MARGIN: i32 = 4;
/// The work for so many pixels stays in the processor's cache.
pub const WINDOW: [i32; 2] = [256, 32];

/// The pixels that a cell covers along one axis, and how much of each.
#[derive(Clone, Copy, Default)]
pub struct Span {
    first: i32,
    cover: [f32; REACH],
}

impl Span {
    #[inline]
    pub fn new(start: f64, length: f32) -> Self {
        let first = floor(start);
        let offset = (start - f64::from(first)) as f32;
        let beyond = (offset + length - 1.0).max(0.0);
        let cover = [length - beyond, beyond];
        Self { first, cover }
    }
}

/// How cells weigh at one zoom.
#[derive(Clone, Copy)]
pub struct Weights {
    /// Of a cell, in pixels.
    pub side: f32,
    pub live: f32,
    pub footprint: f32,
}

impl Weights {
    pub fn at(zoom: f64) -> Self {
        let cells_a_pixel = (1.0 / zoom).powi(2) as f32;
        let live = cells_a_pixel.powf(0.6).max(cells_a_pixel / 8.0);
        Self { side: zoom as f32, live, footprint: live.powf(0.3) }
    }
}

/// For each pixel of a window and its margin: the weighted sum of its cells' `channels`.
#[derive(Default)]
pub struct Sums {
    sums: Vec<f32x4>,
    /// With the margin.
    rect: Rect,
}

/// Its blue, green and red in linear light, and 1.
#[inline]
pub fn channels(colour: Colour) -> f32x4 {
    colour.light() + f32x4::from([0.0, 0.0, 0.0, 1.0])
}

/// Four pixels with their sums over them, worked out with a lane for each.
#[inline(always)]
pub fn blend(pixels: [u32; 4], sums: [f32x4; 4], damping: f32) -> [u32; 4] {
    let [blue, green, red, weight] = f32x4::transpose(sums);
    if weight == f32x4::ZERO {
        return pixels;
    }
    let scale = if damping == 0.0 { f32x4::ONE } else { f32x4::ONE / (weight * damping + 1.0) };
    let uncovered = (f32x4::ONE - weight * scale).fast_max(f32x4::ZERO);
    let pixels: i32x4 = cast(pixels);
    let mix = |sum: f32x4, shift: u32| {
        let under = f32x4::from_i32x4(pixels >> shift & i32x4::splat(0xff));
        let light = sum * (scale * 65_025.0) + under * under * uncovered;
        (light.sqrt().fast_round_int() & i32x4::splat(0xff)) << shift
    };
    cast(mix(red, 16) | mix(green, 8) | mix(blue, 0))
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

impl Sums {
    pub fn start(&mut self, window: Rect) {
        self.rect = window.grown(MARGIN);
        self.sums.clear();
        self.sums.resize(self.rect.area() as usize, f32x4::ZERO);
    }

    /// The cell must touch the window.
    #[inline(always)]
    pub fn add(&mut self, across: &Span, down: &Span, colour: Colour, weight: f32) {
        let colour = channels(colour) * weight;
        let width = self.rect.width() as usize;
        let start = (down.first - self.rect.top) as usize * width
            + (across.first - self.rect.left) as usize;
        // Adding nothing to a pixel is cheaper than a loop whose length changes from cell to cell.
        for row in 0..REACH {
            let colour = colour * down.cover[row];
            let sums = &mut self.sums[start + row * width..][..REACH];
            for (sum, cover) in sums.iter_mut().zip(across.cover) {
                *sum += colour * cover;
            }
        }
    }

    /// Blends the window over what is in the frame.
    pub fn draw(&self, frame: &mut Frame, weights: Weights) {
        let window = self.rect.grown(-MARGIN);
        // A pixel full of live cells is opaque, and the opacity rises fastest for the first few.
        let damping = 1.0 - 1.0 / weights.live;
        let rows = self.sums.chunks(self.rect.width() as usize).skip(MARGIN as usize);
        for (y, sums) in (window.top..window.bottom).zip(rows) {
            let (sums, _) = sums[MARGIN as usize..].as_chunks::<4>();
            update_fours(frame.row_mut(window, y), |index, four| blend(four, sums[index], damping));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::paint::{Image, Size};

    #[test]
    fn a_cell_across_two_pixels_gives_half_the_light_of_each_and_leaves_the_others() {
        let mut image = Image { size: Size::new(7, 1), pixels: vec![0x20_40_61; 7] };
        let weights = Weights::at(1.0);
        let mut sums = Sums::default();
        sums.start(image.size.rect());
        sums.add(&Span::new(3.5, 1.0), &Span::new(0.0, 1.0), Colour(0xfe_00_63), weights.live);
        sums.draw(&mut image.frame(), weights);
        let [old, mixed] = [0x20_40_61, 0xb5_2d_62];
        assert_eq!(image.pixels, [old, old, old, mixed, mixed, old, old]);
    }
}
