//! The wide part of the glow: two blurs, of which the second has half the samples of the first (Burt
//! and Adelson's pyramid). It follows its source with a lag, so it needs refreshing only now and then.

use super::grid::Grid;
use crate::paint::Rect;
use std::ops::Range;
use wide::f32x4;

const HALVING: [f32; 5] = [1.0 / 16.0, 0.25, 0.375, 0.25, 1.0 / 16.0];
/// For a sample that lies on one of the coarser grid, and for one that lies between two.
const DOUBLING: [[f32; 3]; 2] = [[0.125, 0.75, 0.125], [0.0, 0.5, 0.5]];
/// The lag also shrinks by a fixed step, and so ends. This is the step for a share of 1.
const LEAST_STEP: f32 = 0.03;

pub struct WideGlow {
    /// The source with half the samples, as it has been lately, and that with half again.
    half: Grid,
    quarter: Grid,
    /// Both, each at its weight.
    sum: Grid,
    /// The samples of `half` that have not caught up.
    behind: Rect,
    mixed: Vec<f32x4>,
    row: Vec<f32x4>,
}

/// The samples of the coarser grid that these reach.
fn halved(rect: Rect) -> Rect {
    Rect {
        left: (rect.left - 1) / 2,
        top: (rect.top - 1) / 2,
        right: (rect.right + 3) / 2,
        bottom: (rect.bottom + 3) / 2,
    }
}

/// The same for the finer grid.
fn doubled(rect: Rect) -> Rect {
    Rect {
        left: 2 * rect.left - 2,
        top: 2 * rect.top - 2,
        right: 2 * rect.right + 1,
        bottom: 2 * rect.bottom + 1,
    }
}

impl WideGlow {
    pub fn new(source: &Grid) -> Self {
        let half = source.halved();
        let row = || Vec::with_capacity(source.rect.width() as usize + 8);
        Self {
            quarter: half.halved(),
            sum: source.halved(),
            half,
            behind: Rect::default(),
            mixed: row(),
            row: row(),
        }
    }

    pub fn has_caught_up(&self) -> bool {
        self.behind.is_empty()
    }

    /// Goes `share` of the way to a source that has changed within `changed`. Returns the samples of
    /// that at which the glow may now be different.
    #[inline(always)]
    pub fn refresh(&mut self, source: &Grid, changed: Rect, share: f32, weights: [f32; 2]) -> Rect {
        let changed = if changed.is_empty() { changed } else { halved(changed) };
        let rect = changed.union(std::mem::take(&mut self.behind)).intersection(self.half.rect);
        for y in rect.top..rect.bottom {
            self.catch_up(source, Rect { top: y, bottom: y + 1, ..rect }, share);
        }
        let rect = halved(rect).intersection(self.quarter.rect);
        for y in rect.top..rect.bottom {
            let halves = halve(&self.half, y, rect.left..rect.right, &mut self.mixed);
            let samples = self.quarter.row_mut(y, rect.left..rect.right);
            samples.iter_mut().zip(halves).for_each(|(sample, half)| *sample = half);
        }
        let rect = doubled(rect).intersection(self.sum.rect);
        for y in rect.top..rect.bottom {
            let columns = || rect.left..rect.right;
            let quarters = double(&self.quarter, y, columns(), &mut self.mixed, &mut self.row);
            let parts = self.half.row(y, columns()).iter().zip(quarters);
            for (sum, (&half, &quarter)) in self.sum.row_mut(y, columns()).iter_mut().zip(parts) {
                *sum = half * weights[0] + quarter * weights[1];
            }
        }
        doubled(rect).intersection(source.rect)
    }

    /// `run` is a part of one row.
    #[inline(always)]
    fn catch_up(&mut self, source: &Grid, run: Rect, share: f32) {
        let step = f32x4::splat(LEAST_STEP * share);
        let targets = halve(source, run.top, run.left..run.right, &mut self.mixed);
        let [mut first, mut last] = [i32::MAX, i32::MIN];
        let samples = self.half.row_mut(run.top, run.left..run.right);
        for (x, (sample, target)) in (run.left..).zip(samples.iter_mut().zip(targets)) {
            let lag = (*sample - target) * (1.0 - share);
            let lag = lag - lag.fast_max(-step).fast_min(step);
            *sample = target + lag;
            if lag != f32x4::ZERO {
                first = first.min(x);
                last = x;
            }
        }
        if first <= last {
            self.behind = self.behind.union(Rect { left: first, right: last + 1, ..run });
        }
    }

    /// At the samples of the source.
    #[inline(always)]
    pub fn row(&mut self, y: i32, columns: Range<i32>) -> &[f32x4] {
        double(&self.sum, y, columns, &mut self.mixed, &mut self.row)
    }
}

/// A part of a row of the grid that has half the samples of `fine`.
#[inline(always)]
fn halve<'a>(
    fine: &Grid,
    y: i32,
    columns: Range<i32>,
    mixed: &'a mut Vec<f32x4>,
) -> impl Iterator<Item = f32x4> + use<'a> {
    fine.mix_rows(2 * y - 2, HALVING, 2 * columns.start - 2..2 * columns.end + 1, mixed);
    let [outer, inner, middle, ..] = HALVING;
    mixed.windows(5).step_by(2).map(move |near| {
        (near[0] + near[4]) * outer + (near[1] + near[3]) * inner + near[2] * middle
    })
}

/// The same for twice the samples of `coarse`.
#[inline(always)]
fn double<'a>(
    coarse: &Grid,
    y: i32,
    columns: Range<i32>,
    mixed: &mut Vec<f32x4>,
    row: &'a mut Vec<f32x4>,
) -> &'a [f32x4] {
    let coarse_columns = columns.start / 2 - 1..columns.end / 2 + 2;
    coarse.mix_rows(y / 2 - 1, DOUBLING[y as usize % 2], coarse_columns, mixed);
    row.resize(2 * (mixed.len() - 2), f32x4::ZERO);
    for (pair, near) in row.as_chunks_mut::<2>().0.iter_mut().zip(mixed.windows(3)) {
        *pair = [
            (near[0] + near[2]) * DOUBLING[0][0] + near[1] * DOUBLING[0][1],
            (near[1] + near[2]) * DOUBLING[1][1],
        ];
    }
    &row[columns.start as usize % 2..][..columns.len()]
}
