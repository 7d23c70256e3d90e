//! Drawing cells that are tiny and share pixels. Each adds its colour to the pixels under it, by
//! area. Below a pixel a cell, a few cells count for more than their area, so that a lone glider
//! shows and a crowd is still brighter.

use super::shapes::inner_side_at;
use crate::paint::camera::floor;
use crate::paint::{Colour, Frame, Rect};
use wide::{f32x4, i32x4};

/// From this zoom on, cells are drawn as shapes.
pub const LARGEST_ZOOM: f64 = 4.0;
/// The most pixels that a cell touches along one axis.
const REACH: i32 = 4;
/// The sums for so many pixels stay in the processor's cache.
const WINDOW: [i32; 2] = [256, 32];

/// The pixels that a cell covers along one axis, and how much of each.
#[derive(Clone, Copy, Default)]
pub struct Span {
    first: i32,
    count: usize,
    cover: [f32; REACH as usize],
}

impl Span {
    #[inline]
    pub fn new(start: f64, length: f32) -> Self {
        let first = floor(start);
        let offset = (start - f64::from(first)) as f32;
        let end = offset + length;
        let cover = [0.0, 1.0, 2.0, 3.0]
            .map(|pixel: f32| (end.min(pixel + 1.0) - offset.max(pixel)).max(0.0));
        Self { first, count: (end as usize + 1).min(REACH as usize), cover }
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
        let cells_a_pixel = (1.0 / zoom.min(1.0)).powi(2) as f32;
        let live = cells_a_pixel.powf(0.9).max(cells_a_pixel / 4.0);
        Self { side: inner_side_at(zoom) as f32, live, footprint: live.powf(0.3) }
    }
}

/// For each pixel of a window and its margin: the weighted sums of red, green and blue, and of 1.
#[derive(Default)]
pub struct Sums {
    sums: Vec<f32x4>,
    /// With the margin.
    rect: Rect,
}

/// The parts of `clip` to draw one at a time.
pub fn windows(clip: Rect) -> impl Iterator<Item = Rect> {
    let [width, height] = WINDOW;
    (clip.top..clip.bottom).step_by(height as usize).flat_map(move |top| {
        let lefts = (clip.left..clip.right).step_by(width as usize);
        lefts.map(move |left| Rect::new(left, top, width, height).intersection(clip))
    })
}

/// Where red, green and blue are in a pixel. A lane keeps its channel there, which saves shifts.
const CHANNEL_BITS: i32x4 = i32x4::from_array([0xff_00_00, 0xff_00, 0xff, 0]);

/// Red, green, blue and 1.
#[inline]
fn channels(colour: Colour) -> f32x4 {
    let channels = i32x4::splat(colour.0 as i32) & CHANNEL_BITS;
    f32x4::from_i32x4(channels | i32x4::from_array([0, 0, 0, 1]))
}

#[inline]
fn nearest_colour(channels: f32x4) -> Colour {
    let half_steps = f32x4::from_array([32_768.0, 128.0, 0.5, 0.0]);
    Colour(((channels + half_steps).fast_trunc_int() & CHANNEL_BITS).reduce_add() as u32)
}

impl Sums {
    pub fn start(&mut self, window: Rect) {
        self.rect = window.grown(REACH + 1);
        self.sums.clear();
        self.sums.resize(self.rect.area() as usize, f32x4::ZERO);
    }

    /// The cell must touch the window.
    #[inline]
    pub fn add(&mut self, across: &Span, down: &Span, colour: Colour, weight: f32) {
        let colour = channels(colour) * weight;
        let width = self.rect.width() as usize;
        let mut start = (down.first - self.rect.top) as usize * width
            + (across.first - self.rect.left) as usize;
        for &row_cover in &down.cover[..down.count] {
            let colour = colour * row_cover;
            for (sum, &cover) in
                self.sums[start..start + across.count].iter_mut().zip(&across.cover)
            {
                *sum += colour * cover;
            }
            start += width;
        }
    }

    /// Blends the window over what is in the frame.
    pub fn draw(&self, frame: &mut Frame, weights: Weights) {
        let window = self.rect.grown(-REACH - 1);
        // A pixel full of live cells is opaque, and the opacity rises fastest for the first few.
        let damping = 1.0 - 1.0 / weights.live;
        let rows = self.sums.chunks(self.rect.width() as usize).skip(REACH as usize + 1);
        for (y, sums) in (window.top..window.bottom).zip(rows) {
            for (pixel, &sum) in
                frame.row_mut(window, y).iter_mut().zip(&sums[REACH as usize + 1..])
            {
                let weight = sum.as_array()[3];
                if weight > 0.0 {
                    let scale = 1.0 / (1.0 + weight * damping);
                    let mixed = sum * scale + channels(Colour(*pixel)) * (1.0 - weight * scale);
                    *pixel = nearest_colour(mixed).0;
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_channel_is_mixed_and_rounded_by_itself() {
        let mixed = channels(Colour(0xff_01_00)) * 0.75 + channels(Colour(0xff_00_0b)) * 0.25;
        assert_eq!(nearest_colour(mixed), Colour(0xff_01_03));
    }
}
