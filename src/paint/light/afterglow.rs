//! The light that flips leave behind. It fades in a grid of its own, so no cell is painted for it.

use super::grid::{Grid, numbers_mut, pitch_for};
use crate::base::simd::with_vectors;
use crate::paint::{Camera, Rect, camera::floor, smoothstep};
use crate::world::grid::{Bounds, Cell};
use std::time::Duration;
use wide::f32x4;

/// It fades toward a level that is this far below black, and so ends: the brightest in 1.5 seconds.
const BELOW_BLACK: f32 = 0.02;
const BRIGHTEST: f32 = 2.0;
/// The seconds in which it falls to a third, or nearly.
const FADE_SECONDS: f32 = 0.32;

pub struct Afterglow {
    pub(super) grid: Grid,
    /// Of the samples that are not dark.
    pub(super) bounds: Rect,
    /// From the first move of the camera on. It is all dark between two moves.
    spare: Option<Grid>,
    camera: Camera,
    pitch: f64,
    time: Duration,
}

impl Afterglow {
    pub fn new(camera: Camera) -> Self {
        let grid = Grid::covering(camera.screen());
        let pitch = pitch_for(camera.screen()).into();
        Self { spare: None, grid, bounds: Rect::default(), camera, pitch, time: Duration::ZERO }
    }

    /// The most cells along a square's side that are as well added together as one by one.
    pub fn cells_in_a_sample(&self) -> f64 {
        self.pitch / self.camera.zoom()
    }

    pub fn fade_until(&mut self, time: Duration) {
        let elapsed = time.saturating_sub(std::mem::replace(&mut self.time, time));
        if elapsed.is_zero() {
            return;
        }
        let kept = (-elapsed.as_secs_f32() / FADE_SECONDS).exp();
        let lost = BELOW_BLACK * (1.0 - kept);
        let Rect { left, top, right, bottom } = self.bounds;
        with_vectors!(_ => for y in top..bottom {
            for light in numbers_mut(self.grid.row_mut(y, left..right)) {
                *light = (*light * kept - lost).max(0.0);
            }
        });
        self.bounds = self.grid.bounds_of_light(self.bounds);
    }

    /// A soft spot on a square of cells, with as much light as one cell of this brightness has.
    #[inline]
    pub fn add(&mut self, square: Bounds, brightness: f32x4) {
        let cell_side = (self.camera.zoom() / self.pitch) as f32;
        let radius = (cell_side * 0.8).max(1.0);
        let light = brightness * (cell_side / radius).powi(2);
        let half_side = square.width() as f64 * self.camera.zoom() / 2.0;
        let [x, y] =
            self.camera.pixel_of(square.corner()).map(|at| ((at + half_side) / self.pitch) as f32);
        let [left, top, right, bottom] =
            [x - radius, y - radius, x + radius, y + radius].map(|at| floor(at.into()) + 1);
        let rect = Rect { left, top, right, bottom }.intersection(self.grid.rect);
        if rect.is_empty() {
            return;
        }
        let weight =
            |sample: i32, middle: f32| smoothstep(1.0 - (sample as f32 - middle).abs() / radius);
        for row in rect.top..rect.bottom {
            let light = light * weight(row, y);
            for (column, sample) in (rect.left..).zip(self.grid.row_mut(row, rect.left..rect.right))
            {
                *sample = (*sample + light * weight(column, x)).fast_min(f32x4::splat(BRIGHTEST));
            }
        }
        self.bounds = self.bounds.union(rect);
    }

    /// The light stays with its cells.
    pub fn set_camera(&mut self, camera: Camera) {
        if camera.screen() != self.camera.screen() {
            *self = Self { time: self.time, ..Self::new(camera) };
        }
        let last = std::mem::replace(&mut self.camera, camera);
        if last == camera || self.bounds.is_empty() {
            return;
        }
        let old = self.bounds;
        let new = |sample: i32, axis: usize| floor(self.carried(sample, axis, last, camera)) + 1;
        let reached = Rect {
            left: new(old.left - 1, 0),
            top: new(old.top - 1, 1),
            right: new(old.right, 0),
            bottom: new(old.bottom, 1),
        };
        let reached = reached.intersection(self.grid.rect);
        self.bounds = if reached.is_empty() { Rect::default() } else { reached };
        let mut moved = self.spare.take().unwrap_or_else(|| Grid::covering(camera.screen()));
        self.resample(old, last, &mut moved);
        let spare = self.spare.insert(std::mem::replace(&mut self.grid, moved));
        for y in old.top..old.bottom {
            spare.row_mut(y, old.left..old.right).fill(f32x4::ZERO);
        }
    }

    /// Where what one camera has at a sample is for another, along one axis.
    fn carried(&self, sample: i32, axis: usize, from: Camera, to: Camera) -> f64 {
        let origin = |camera: Camera| camera.pixel_of(Cell::default())[axis] / self.pitch;
        ((f64::from(sample) - origin(from)) * to.zoom() / from.zoom() + origin(to)).clamp(-1e6, 1e6)
    }

    /// Fills the new bounds of `moved` from the `old` ones, which were seen through the `last` camera.
    fn resample(&self, old: Rect, last: Camera, moved: &mut Grid) {
        // The old sample before a new one, and how far that is toward the next.
        let source = |sample: i32, axis: usize, [first, end]: [i32; 2]| {
            let place =
                self.carried(sample, axis, self.camera, last).clamp((first - 1).into(), end.into());
            (floor(place), (place - f64::from(floor(place))) as f32)
        };
        let Rect { left, top, right, bottom } = self.bounds;
        let columns: Vec<(i32, f32)> =
            (left..right).map(|x| source(x, 0, [old.left, old.right])).collect();
        let mut row: Vec<f32x4> = Vec::new();
        for y in top..bottom {
            let (upper, share) = source(y, 1, [old.top, old.bottom]);
            self.grid.mix_rows(upper, [1.0 - share, share], old.left - 1..old.right + 2, &mut row);
            for (sample, &(x, share)) in moved.row_mut(y, left..right).iter_mut().zip(&columns) {
                let x = (x + 1 - old.left) as usize;
                *sample = row[x] * (1.0 - share) + row[x + 1] * share;
            }
        }
    }
}
