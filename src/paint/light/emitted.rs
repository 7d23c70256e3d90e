//! How much light the cells' pixels give off around each sample.
//!
//! A block is the pixels between four samples. It gives its light to all four, and most to the
//! nearest, so that the light moves as smoothly as its cell does.

use super::grid::{Grid, pitch_for};
use super::marks::Marks;
use crate::base::simd::{prefetch, with_vectors};
use crate::paint::pixel_vectors::{LINE, Line, load};
use crate::paint::{Image, Rect, Size};
use bytemuck::cast;
use fearless_simd::prelude::*;
use fearless_simd::{u8x64, u16x32, u64x8};
use wide::{f32x4, u16x8};

/// The light for a block's left samples and for its right ones: first the upper, then the lower.
type Block = [u16x8; 2];
/// What four white blocks give a sample.
const WHITE: f32 = 4.0 * 65_025.0;

pub struct Emitted {
    pub grid: Grid,
    pitch: i32,
    /// For each row of a block, its weight toward the upper samples. They add up to 256.
    weights: Vec<u16>,
    /// Row by row, with a dark border. So the block to the upper left of a sample has its place.
    blocks: Vec<Block>,
    outdated_blocks: Marks,
    outdated_samples: Marks,
    /// For each column of pixels in a run of blocks, its light for the upper and the lower sample.
    columns: Vec<u16x8>,
    /// The samples that the last update changed, each a part of a row.
    pub runs: Vec<Rect>,
}

impl Emitted {
    pub fn new(screen: Size) -> Self {
        let pitch = pitch_for(screen);
        let grid = Grid::covering(screen);
        let from = |row: i32| (256.0 * (1.0 - row as f32 / pitch as f32).powi(2)).round() as u16;
        Self {
            pitch,
            weights: (0..pitch).map(|row| from(row) - from(row + 1)).collect(),
            blocks: vec![Block::default(); grid.rect.grown(1).area() as usize],
            outdated_blocks: Marks::new(grid.rect),
            outdated_samples: Marks::new(grid.rect),
            columns: vec![u16x8::ZERO; screen.width as usize + pitch as usize + LINE],
            runs: Vec::with_capacity(4 * grid.rect.height() as usize),
            grid,
        }
    }

    #[inline]
    pub fn note_change(&mut self, pixels: Rect) {
        let edges = [pixels.left, pixels.top, pixels.right - 1, pixels.bottom - 1];
        let [left, top, last_x, last_y] = edges.map(|pixel| pixel / self.pitch);
        self.outdated_blocks.add(Rect { left, top, right: last_x + 1, bottom: last_y + 1 });
    }

    pub fn is_up_to_date(&self) -> bool {
        self.outdated_blocks.is_empty()
    }

    /// Measures what has changed. What is no lighter than `background` gives off nothing.
    pub fn update(&mut self, cells: &Image, background: f32x4) {
        let mut runs = std::mem::take(&mut self.runs);
        self.outdated_blocks.take_runs(&mut runs);
        for &run in &runs {
            with_vectors!(simd => {
                self.measure_columns(simd, cells, run);
                self.add_up_blocks(run);
            });
        }
        self.outdated_samples.take_runs(&mut runs);
        for run in &mut runs {
            *run = self.add_up_samples(*run, background);
        }
        runs.retain(|run| !run.is_empty());
        self.runs = runs;
    }

    /// Of the block to the upper left of this sample.
    fn block_index(&self, x: i32, y: i32) -> usize {
        (y * (self.grid.rect.width() + 1) + x) as usize
    }

    #[inline(always)]
    fn measure_columns<S: Simd>(&mut self, simd: S, cells: &Image, blocks: Rect) {
        let pitch = self.pitch;
        let whole =
            Rect::new(blocks.left * pitch, blocks.top * pitch, blocks.width() * pitch, pitch);
        let seen = whole.intersection(cells.size.rect());
        let (stride, width) = (cells.size.width as usize, seen.width() as usize);
        let pixels = &cells.pixels[seen.top as usize * stride + seen.left as usize..];
        let weights =
            self.weights.iter().zip(self.weights.iter().rev()).take(seen.height() as usize);
        let lines = self.columns.as_chunks_mut::<LINE>().0;
        for (x, columns) in (0..width).step_by(LINE).zip(lines) {
            // For the line's left and right half.
            let [mut upper, mut lower] = [[u16x32::splat(simd, 0); 2]; 2];
            for (row, (&up, &down)) in weights.clone().enumerate() {
                prefetch(pixels, row * stride + x + 2 * LINE);
                let line: Line<S> = load(simd, pixels, row * stride + x);
                let (left, right) = line.bitcast::<u8x64<S>>().widen();
                for (half, bytes) in [left, right].into_iter().enumerate() {
                    let light = (bytes * bytes) >> 8;
                    upper[half] += light * up;
                    lower[half] += light * down;
                }
            }
            let columns: &mut [[[u64; 8]; 2]; 2] = bytemuck::cast_mut(columns);
            for (half, [first, second]) in columns.iter_mut().enumerate() {
                let both =
                    upper[half].bitcast::<u64x8<S>>().interleave(lower[half].bitcast::<u64x8<S>>());
                both.0.store_array(first);
                both.1.store_array(second);
            }
        }
        self.columns[width..whole.width() as usize].fill(u16x8::ZERO);
    }

    #[inline(always)]
    fn add_up_blocks(&mut self, run: Rect) {
        let first = self.block_index(run.left + 1, run.top + 1);
        let blocks = self.blocks[first..][..run.width() as usize].iter_mut();
        for (block, columns) in blocks.zip(self.columns.chunks_exact(self.pitch as usize)) {
            let [mut left, mut right] = Block::default();
            let mirrored = columns.iter().zip(columns.iter().rev());
            for ((&from_left, &from_right), &weight) in mirrored.zip(&self.weights) {
                let weight = u16x8::splat(weight << 8);
                left += from_left.mul_keep_high(weight);
                right += from_right.mul_keep_high(weight);
            }
            *block = [left, right];
        }
        self.outdated_samples.add(Rect { right: run.right + 1, bottom: run.bottom + 1, ..run });
    }

    /// Returns the part of the run that has changed.
    fn add_up_samples(&mut self, run: Rect, background: f32x4) -> Rect {
        let starts = [0, 1].map(|more| self.block_index(run.left, run.top + more));
        let [above, below] = starts.map(|start| self.blocks[start..].array_windows::<2>());
        let upper = |both: u16x8| f32x4::from_i32x4(cast(u16x8::interleave_low(both, u16x8::ZERO)));
        let lower =
            |both: u16x8| f32x4::from_i32x4(cast(u16x8::interleave_high(both, u16x8::ZERO)));
        let samples = self.grid.row_mut(run.top, run.left..run.right);
        let mut changed = Rect { left: run.right, right: run.left, ..run };
        for ((x, sample), (above, below)) in (run.left..).zip(samples).zip(above.zip(below)) {
            let light =
                lower(above[0][1]) + lower(above[1][0]) + upper(below[0][1]) + upper(below[1][0]);
            let glow = glow_of(light * (1.0 / WHITE) - background);
            if std::mem::replace(sample, glow) != glow {
                changed.right = x + 1;
                changed.left = changed.left.min(x);
            }
        }
        changed
    }
}

/// A pale colour stands for a strong one that is too bright for the screen, as live cells are. So
/// it gives off more light than a footprint does, and of a purer hue.
#[inline(always)]
fn glow_of(light: f32x4) -> f32x4 {
    /// The share of its white that is taken out.
    const PURITY: f32 = 0.85;
    let light = light.fast_max(f32x4::ZERO);
    let [blue, green, red, _] = light.to_array();
    let lower = |a: f32, b: f32| if a < b { a } else { b };
    let higher = |a: f32, b: f32| if a > b { a } else { b };
    let (white, strongest) = (lower(lower(blue, green), red), higher(higher(blue, green), red));
    let brightness = 0.25 * strongest + 3.0 * white;
    // Dim yellow looks like mud, so it leans toward orange.
    let mud = f32x4::from([0.0, 0.4 * higher(lower(green, red) - blue, 0.0), 0.0, 0.0]);
    (light - mud - PURITY * white).fast_max(f32x4::ZERO)
        * (brightness / (strongest - PURITY * white + f32::EPSILON))
}
