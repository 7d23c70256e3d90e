//! The shape of a cell at one zoom: how much of each pixel it covers.

use crate::base::simd::with_vectors;
use crate::paint::camera::floor;
use crate::paint::life::styles::{CellStyle, SIZE_CLASSES, Styles};
use crate::paint::pixel_vectors::{EIGHT, Eight, first, load, mix, store, weight_of};
use crate::paint::{Colour, Frame, Rect};
use fearless_simd::prelude::*;
use std::cell::OnceCell;

/// A shape is made for up to so many places within a pixel, along each axis.
const MOST_PHASES: usize = 4;

/// The side of what is painted of a cell: the rest is the hairline between cells.
pub fn inner_side(cell_size: u32) -> u32 {
    if cell_size < 4 { cell_size } else { cell_size - (cell_size / 16).max(1) }
}

/// The same for any zoom, with no jump as it changes.
pub fn inner_side_at(zoom: f64) -> f64 {
    let [below, above] = [0, 1].map(|more| f64::from(inner_side(zoom as u32 + more)));
    below + (above - below) * zoom.fract()
}

pub struct Shapes {
    side: f32,
    /// The larger the cells, the less a fraction of a pixel shows, and the more a shape costs.
    phases: usize,
    /// By size class and phase. Each is made when first needed.
    shapes: Vec<OnceCell<Shape>>,
}

impl Shapes {
    pub fn new(zoom: f64) -> Self {
        let phases = if zoom < 24.0 { MOST_PHASES } else { 2 };
        let count = SIZE_CLASSES * phases * phases;
        Self { side: inner_side_at(zoom) as f32, phases, shapes: vec![OnceCell::new(); count] }
    }

    /// The pixel that a cell starts in, and its phase there, along one axis.
    #[inline]
    pub fn place(&self, start: f64) -> (i32, usize) {
        let pixel = floor(start);
        (pixel, ((start - f64::from(pixel)) * self.phases as f64) as usize % self.phases)
    }

    #[inline]
    pub fn get(&self, style: CellStyle, phase: [usize; 2], styles: &Styles) -> &Shape {
        let index = (Styles::size_class(style) * self.phases + phase[1]) * self.phases + phase[0];
        self.shapes[index].get_or_init(|| {
            let offset = phase.map(|phase| phase as f32 / self.phases as f32);
            Shape::new(self.side, offset, style, styles)
        })
    }
}

/// A square with round corners.
#[derive(Clone)]
pub struct Shape {
    /// The pixels that it covers, from the cell's first.
    rect: Rect,
    /// For each of those, row by row: how much of it is covered, and how much of that is the core.
    /// There are a few more, so that eight can be read from any.
    cover: Vec<u32>,
    /// Empty if all of it is the core.
    core: Vec<u32>,
}

/// A cell that is no larger is all core.
const RIMLESS_SIDE: f32 = 8.0;

impl Shape {
    /// Small cells stay sharp and whole, as smoothing would blur them.
    fn new(side: f32, offset: [f32; 2], style: CellStyle, styles: &Styles) -> Self {
        let (scale, roundness) = (styles.scale(style), styles.theme.roundness);
        let scale = 1.0 + (scale - 1.0) * (side - 4.0).clamp(0.0, 1.0);
        let half = side / 2.0 * scale;
        let is_sharp = side <= 4.0 || half * roundness < 1.5;
        let radius = if is_sharp { 0.0 } else { half * roundness };
        let covered = |offset: f32| {
            let middle = side / 2.0 + offset;
            (middle - half + 0.01).floor().max(0.0) as i32..(middle + half - 0.01).ceil() as i32
        };
        let [columns, rows] = offset.map(covered);
        let rect =
            Rect { left: columns.start, top: rows.start, right: columns.end, bottom: rows.end };
        let beyond = |offset: f32| -> Vec<f32> {
            covered(offset)
                .map(|at| (at as f32 + 0.5 - side / 2.0 - offset).abs() - (half - radius))
                .collect()
        };
        let [across, down] = offset.map(beyond);
        // For each pixel, how far inside the edge its middle is.
        let mut depths: Vec<f32> = vec![0.0; across.len() * down.len() + EIGHT - 1];
        for (depths, &dy) in depths.chunks_mut(across.len().max(1)).zip(&down) {
            for (depth, &dx) in depths.iter_mut().zip(&across) {
                let [right, below] = [dx.max(0.0), dy.max(0.0)];
                *depth = radius - (right * right + below * below).sqrt() - dx.max(dy).min(0.0);
            }
        }
        let weight = |share: f32| weight_of((share * 255.0 + 0.5) as u8);
        // Bytes are mixed, so this makes an edge give the light of its area.
        let covered = |depth: &f32| {
            if *depth >= 0.5 {
                return weight_of(u8::MAX);
            }
            let area = (depth + 0.5).max(0.0);
            weight(if styles.is_light { 1.0 - (1.0 - area).sqrt() } else { area.sqrt() })
        };
        let cover: Vec<u32> = depths.iter().map(covered).collect();
        let rim =
            if styles.has_core(style) { ((side - RIMLESS_SIDE) / 16.0).min(1.0) } else { 0.0 };
        let in_core =
            |depth: &f32| weight(1.0 - rim * (1.0 - depth / half).clamp(0.0, 1.0).powi(2));
        let core: Vec<u32> =
            if rim > 0.0 { depths.iter().map(in_core).collect() } else { Vec::new() };
        Self { rect, cover, core }
    }

    /// Blends the part within `clip`, which is within the frame, over what is there.
    #[inline]
    pub fn draw(&self, frame: &mut Frame, [left, top]: [i32; 2], clip: Rect, colour: Colour) {
        let whole = self.rect.moved(left, top);
        let target = whole.intersection(clip);
        if target.is_empty() {
            return;
        }
        let start = ((target.top - whole.top) * whole.width() + target.left - whole.left) as usize;
        if self.core.is_empty() {
            return with_vectors!(simd => self.blend(simd, frame, start, target, colour, None));
        }
        let rim = colour.deepened();
        with_vectors!(simd => self.blend(simd, frame, start, target, colour, Some(rim)));
    }

    /// `start` is the shape's pixel at the top left of `target`.
    #[inline(always)]
    fn blend<S: Simd>(
        &self,
        simd: S,
        frame: &mut Frame,
        start: usize,
        target: Rect,
        colour: Colour,
        rim: Option<Colour>,
    ) {
        let inner = Eight::splat(simd, colour.0);
        let (width, stride) = (target.width() as usize, frame.size.width as usize);
        let (pixels, cover, core) =
            (&mut *frame.pixels, self.cover.as_slice(), self.core.as_slice());
        let own_stride = self.rect.width() as usize;
        for x in (0..width).step_by(EIGHT) {
            let inside: Eight<S> = first(simd, width - x);
            let mut index = target.top as usize * stride + target.left as usize + x;
            let mut own_index = start + x;
            for _ in 0..target.height() {
                let top = match rim {
                    Some(rim) => mix(Eight::splat(simd, rim.0), inner, load(simd, core, own_index)),
                    None => inner,
                };
                let weights = inside & load::<S, Eight<S>>(simd, cover, own_index);
                store(mix(load(simd, pixels, index), top, weights), pixels, index);
                index += stride;
                own_index += own_stride;
            }
        }
    }
}
