//! Light at a low resolution: a sample for every few pixels, each with its blue, green and red.

use crate::paint::{Rect, Size};
use std::ops::Range;
use wide::f32x4;

/// The samples along the short side of a screen, so that the light looks the same on any.
const ROWS: u32 = 108;
/// Dark samples around the grid, so that a filter needs no case for the edges.
const BORDER: i32 = 4;

/// The pixels from one sample to the next. The first sample is at the screen's top left corner.
pub fn pitch_for(screen: Size) -> i32 {
    ((screen.short_side() + ROWS / 2) / ROWS).max(2) as i32
}

/// The numbers of all samples in one row, for a loop that treats them alike.
#[inline(always)]
pub fn numbers(samples: &[f32x4]) -> &[f32] {
    bytemuck::cast_slice(samples)
}

#[inline(always)]
pub fn numbers_mut(samples: &mut [f32x4]) -> &mut [f32] {
    bytemuck::cast_slice_mut(samples)
}

pub struct Grid {
    pub rect: Rect,
    samples: Vec<f32x4>,
}

impl Grid {
    fn new(width: i32, height: i32) -> Self {
        let rect = Rect::new(0, 0, width, height);
        Self { rect, samples: vec![f32x4::ZERO; rect.grown(BORDER).area() as usize] }
    }

    pub fn covering(screen: Size) -> Self {
        let samples = |side: u32| side.div_ceil(pitch_for(screen) as u32) as i32 + 1;
        Self::new(samples(screen.width), samples(screen.height))
    }

    /// With a sample for every second one of this.
    pub fn halved(&self) -> Self {
        Self::new(self.rect.width() / 2 + 1, self.rect.height() / 2 + 1)
    }

    #[inline(always)]
    fn span(&self, y: i32, columns: Range<i32>) -> Range<usize> {
        let start = (y + BORDER) * (self.rect.width() + 2 * BORDER) + BORDER;
        (start + columns.start) as usize..(start + columns.end) as usize
    }

    #[inline(always)]
    pub fn row(&self, y: i32, columns: Range<i32>) -> &[f32x4] {
        &self.samples[self.span(y, columns)]
    }

    #[inline(always)]
    pub fn row_mut(&mut self, y: i32, columns: Range<i32>) -> &mut [f32x4] {
        let span = self.span(y, columns);
        &mut self.samples[span]
    }

    /// Of the samples within `rect` that are not dark.
    pub fn bounds_of_light(&self, rect: Rect) -> Rect {
        let mut bounds = Rect::default();
        for y in rect.top..rect.bottom {
            let row = self.row(y, rect.left..rect.right);
            let is_lit = |sample: &f32x4| bytemuck::cast::<f32x4, u128>(*sample) != 0;
            if let Some(first) = row.iter().position(is_lit) {
                let last = row.iter().rposition(is_lit).unwrap_or(first);
                let lit = Rect::new(rect.left + first as i32, y, (last - first) as i32 + 1, 1);
                bounds = bounds.union(lit);
            }
        }
        bounds
    }

    /// Makes `sum` the weighted sum of the rows from `top` down.
    #[inline(always)]
    pub fn mix_rows<const N: usize>(
        &self,
        top: i32,
        weights: [f32; N],
        columns: Range<i32>,
        sum: &mut Vec<f32x4>,
    ) {
        sum.resize(columns.len(), f32x4::ZERO);
        let sum = numbers_mut(sum);
        let mut rows: [&[f32]; N] = [&[]; N];
        for (y, row) in (top..).zip(&mut rows) {
            *row = &numbers(self.row(y, columns.clone()))[..sum.len()];
        }
        for (x, sum) in sum.iter_mut().enumerate() {
            *sum =
                (1..N).fold(rows[0][x] * weights[0], |sum, row| sum + rows[row][x] * weights[row]);
        }
    }
}
