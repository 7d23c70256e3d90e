//! Which cells are on the screen, and where.

use super::{Rect, Size};
use crate::world::grid::{Bounds, Cell};

/// The inverse of 1/49 is not quite 49.
const ROUNDING: f64 = 1e-6;

/// Whether it is a whole number of pixels a cell, or of cells a pixel.
fn is_whole(zoom: f64) -> bool {
    let ratio = zoom.max(1.0 / zoom);
    ratio.fract() == 0.0 || (zoom < 1.0 && (ratio - ratio.round()).abs() < ROUNDING)
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    screen: Size,
    /// The point in the middle of the screen, in cells.
    centre: [f64; 2],
    /// Pixels a cell.
    zoom: f64,
    /// The pixel at the top left of cell `0,0`, which follows from the rest.
    origin: [f64; 2],
}

impl Camera {
    pub const MAX_CELL_SIZE: u32 = 512;

    pub fn new(screen: Size, centre: [f64; 2], zoom: f64) -> Self {
        let origin = [0, 1].map(|axis| screen.middle()[axis] - centre[axis] * zoom);
        let origin = if is_whole(zoom) { origin.map(f64::round) } else { origin };
        Self { screen, centre, zoom, origin }
    }

    /// The nearest zoom at or below this one at which a camera may rest.
    pub fn resting_zoom(zoom: f64) -> f64 {
        if zoom >= 1.0 {
            return zoom.floor().min(Self::MAX_CELL_SIZE.into());
        }
        1.0 / (1.0 / zoom - ROUNDING).ceil()
    }

    /// The zoom at which `bounds` takes these shares of the screen.
    pub fn fitting_zoom(bounds: Bounds, screen: Size, shares: [f64; 2]) -> f64 {
        let [width, height] = screen.sides();
        let across = width * shares[0] / bounds.width().max(1) as f64;
        across.min(height * shares[1] / bounds.height().max(1) as f64)
    }

    /// With the top left of cell `0,0` on this pixel.
    pub fn with_origin(screen: Size, origin: [f64; 2], zoom: f64) -> Self {
        Self::new(screen, [0, 1].map(|axis| (screen.middle()[axis] - origin[axis]) / zoom), zoom)
    }

    pub fn centred_on(screen: Size, bounds: Bounds, zoom: f64) -> Self {
        let origin = |axis: usize| screen.sides()[axis] / 2.0 - bounds.middle()[axis] * zoom;
        Self::with_origin(screen, [0, 1].map(origin).map(f64::trunc), zoom)
    }

    pub fn screen(&self) -> Size {
        self.screen
    }

    pub fn centre(&self) -> [f64; 2] {
        self.centre
    }

    pub fn zoom(&self) -> f64 {
        self.zoom
    }

    /// The zoom in whole pixels, and at least one.
    pub fn cell_size(&self) -> u32 {
        (self.zoom as u32).max(1)
    }

    /// Whether each cell has whole pixels of its own.
    pub fn is_crisp(&self) -> bool {
        self.zoom >= 1.0 && is_whole(self.zoom)
    }

    /// `share` of the way to `other`. The zoom changes at an even pace to the eye, and each cell
    /// moves across the screen in a straight line.
    pub fn toward(self, other: Self, share: f64) -> Self {
        let zoom = self.zoom * (other.zoom / self.zoom).powf(share);
        let share = if self.zoom == other.zoom {
            share
        } else {
            (zoom - self.zoom) / (other.zoom - self.zoom)
        };
        let along =
            |axis: usize| self.origin[axis] + (other.origin[axis] - self.origin[axis]) * share;
        Self::with_origin(self.screen, [0, 1].map(along), zoom)
    }

    /// With the cells moved by so many pixels, as a drag moves them.
    pub fn panned(self, pixels: [f64; 2]) -> Self {
        let centre = [0, 1].map(|axis| self.centre[axis] - pixels[axis] / self.zoom);
        Self::new(self.screen, centre, self.zoom)
    }

    /// With the same point in the middle.
    pub fn with_zoom(self, zoom: f64) -> Self {
        Self::new(self.screen, self.centre, zoom)
    }

    /// The same cells on a screen of another size.
    pub fn resized(self, screen: Size) -> Self {
        let [wider, higher] = [0, 1].map(|axis| screen.sides()[axis] / self.screen.sides()[axis]);
        Self::new(screen, self.centre, Self::resting_zoom(self.zoom * wider.min(higher)))
    }

    pub fn cell_at(&self, pixel: [f64; 2]) -> Cell {
        let along = |axis: usize| ((pixel[axis] - self.origin[axis]) / self.zoom).floor() as i64;
        Cell::new(along(0), along(1))
    }

    /// The top left of the cell.
    #[inline]
    pub fn pixel_of(&self, cell: Cell) -> [f64; 2] {
        [self.origin[0] + cell.x as f64 * self.zoom, self.origin[1] + cell.y as f64 * self.zoom]
    }

    /// The cells that have a pixel in `rect`.
    pub fn cells_in(&self, rect: Rect) -> Bounds {
        if rect.is_empty() {
            return Bounds::default();
        }
        let first = self.cell_at([rect.left.into(), rect.top.into()]);
        let end = |axis: usize, pixel: i32| {
            ((f64::from(pixel) - self.origin[axis]) / self.zoom).ceil() as i64
        };
        Bounds {
            left: first.x,
            top: first.y,
            right: end(0, rect.right),
            bottom: end(1, rect.bottom),
        }
    }

    pub fn visible(&self) -> Bounds {
        self.cells_in(self.screen.rect())
    }

    /// The pixels of `bounds`. What is very far off the screen is brought nearer, to fit an `i32`.
    #[inline]
    pub fn rect_of(&self, bounds: Bounds) -> Rect {
        let pixel = |cell: Cell| self.pixel_of(cell).map(|at| at.clamp(-5e8, 5e8));
        let [left, top] = pixel(bounds.corner()).map(floor);
        let [right, bottom] = pixel(Cell::new(bounds.right, bounds.bottom)).map(|at| -floor(-at));
        Rect { left, top, right, bottom }
    }
}

/// As `f64::floor`, which on the oldest x86-64 is a slow call.
#[inline]
pub fn floor(number: f64) -> i32 {
    number as i32 - i32::from(f64::from(number as i32) > number)
}
