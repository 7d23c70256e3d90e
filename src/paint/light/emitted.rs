//! How much light the cells' pixels give off around each sample.

use super::grid::{Grid, pitch_for};
use crate::base::simd::with_wide_vectors;
use crate::paint::{Image, Rect, Size};
use bytemuck::cast;
use wide::{f32x4, u16x8};

pub struct Emitted {
    pub grid: Grid,
    pitch: i32,
    /// For the pixels within a pitch of a sample. The nearer count for more, so that the light
    /// moves as smoothly as its cell does.
    weights: Vec<f32>,
    /// The same in 256ths, which add up to just that.
    whole_weights: Vec<u16>,
    /// For each sample, row by row.
    is_outdated: Vec<bool>,
    /// Of those that are.
    outdated: Rect,
    /// For each byte of a row of pixels, the light in its column.
    columns: Vec<u16>,
    /// The samples that the last update changed, each a part of a row.
    pub runs: Vec<Rect>,
}

impl Emitted {
    pub fn new(screen: Size) -> Self {
        let pitch = pitch_for(screen);
        let grid = Grid::covering(screen);
        let weight =
            |pixel: i32| (1.0 - ((pixel as f32 + 0.5) / pitch as f32).abs()) / pitch as f32;
        let weights: Vec<f32> = (-pitch..pitch).map(weight).collect();
        let up_to = |end: usize| (256.0 * weights[..end].iter().sum::<f32>()).round() as u16;
        let whole_weight = |index: usize| up_to(index + 1) - up_to(index);
        Self {
            pitch,
            whole_weights: (0..weights.len()).map(whole_weight).collect(),
            weights,
            outdated: Rect::default(),
            is_outdated: vec![false; grid.rect.area() as usize],
            columns: Vec::with_capacity(4 * (screen.width as usize + 4 * pitch as usize)),
            runs: Vec::with_capacity(4 * grid.rect.height() as usize),
            grid,
        }
    }

    fn size(&self) -> Size {
        Size { width: self.grid.rect.width() as u32, height: self.grid.rect.height() as u32 }
    }

    pub fn note_changes(&mut self, pixels: &[Rect]) {
        for rect in pixels {
            let edges = [rect.left, rect.top, rect.right - 1, rect.bottom - 1];
            let [left, top, last_x, last_y] = edges.map(|pixel| pixel / self.pitch);
            let samples = Rect { left, top, right: last_x + 2, bottom: last_y + 2 };
            self.size().spans(samples).for_each(|span| self.is_outdated[span].fill(true));
            self.outdated = self.outdated.union(samples);
        }
    }

    pub fn is_up_to_date(&self) -> bool {
        self.outdated.is_empty()
    }

    /// Measures what has changed. What is no lighter than `background` gives off nothing.
    pub fn update(&mut self, cells: &Image, background: f32x4) {
        let (size, bounds) = (self.size(), std::mem::take(&mut self.outdated));
        self.runs.clear();
        for (y, span) in (bounds.top..).zip(size.spans(bounds)) {
            let mut x = bounds.left;
            for run in self.is_outdated[span].chunk_by_mut(|a, b| a == b) {
                if run[0] {
                    self.runs.push(Rect::new(x, y, run.len() as i32, 1));
                    run.fill(false);
                }
                x += run.len() as i32;
            }
        }
        with_wide_vectors(
            #[inline(always)]
            || {
                let mut runs = std::mem::take(&mut self.runs);
                for run in &mut runs {
                    *run = self.measure(cells, *run, background);
                }
                runs.retain(|run| !run.is_empty());
                self.runs = runs;
            },
        );
    }

    /// Returns the part of the run that has changed.
    #[inline(always)]
    fn measure(&mut self, cells: &Image, run: Rect, background: f32x4) -> Rect {
        let pitch = self.pitch;
        let reach = Rect::new(
            (run.left - 1) * pitch,
            (run.top - 1) * pitch,
            (run.width() + 1) * pitch,
            2 * pitch,
        );
        let seen = reach.intersection(cells.size.rect());
        self.columns.clear();
        self.columns.resize(4 * reach.width() as usize, 0);
        let columns = &mut self.columns[4 * (seen.left - reach.left) as usize..];
        let weights = &self.whole_weights[(seen.top - reach.top) as usize..];

        for (span, &weight) in cells.size.spans(seen).zip(weights) {
            add_squares(columns, bytemuck::cast_slice(&cells.pixels[span]), weight);
        }

        // The pixels between two samples count toward both.
        let (columns, _) = self.columns.as_chunks::<4>();
        let samples = self.grid.row_mut(run.top, run.left..run.right);
        let mut from_left = f32x4::ZERO;
        let mut changed = Rect { left: run.right, right: run.left, ..run };
        for (index, block) in columns.chunks_exact(pitch as usize).enumerate() {
            let [mut all, mut rightward] = [f32x4::ZERO; 2];
            for (&column, &weight) in block.iter().zip(&self.weights) {
                let light =
                    f32x4::from_i32x4(cast(u16x8::interleave_low(cast([column; 2]), u16x8::ZERO)));
                all += light;
                rightward += light * weight;
            }
            if let Some(index) = index.checked_sub(1) {
                let light = (from_left + all * (1.0 / pitch as f32) - rightward) * (1.0 / 65_025.0);
                let glow = glow_of(light - background);
                if std::mem::replace(&mut samples[index], glow) != glow {
                    changed.right = run.left + index as i32 + 1;
                    changed.left = changed.left.min(changed.right - 1);
                }
            }
            from_left = rightward;
        }
        changed
    }
}

/// `weight` is in 256ths. All stays within 16 bits, so the compiler takes sixteen bytes at a time.
#[inline(always)]
fn add_squares(sums: &mut [u16], bytes: &[u8], weight: u16) {
    for (sum, &byte) in sums.iter_mut().zip(bytes) {
        let square = u16::from(byte).wrapping_mul(byte.into());
        *sum = sum.wrapping_add((square >> 8).wrapping_mul(weight));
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
