//! Which cells are on the screen, and where.

use super::{Rect, Size};
use crate::grid::{Bounds, Cell};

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
        // At a whole number of pixels a cell, or of cells a pixel, this keeps the cells crisp.
        let is_whole = zoom.max(1.0 / zoom).fract() == 0.0;
        Self {
            screen,
            centre,
            zoom,
            origin: if is_whole { origin.map(f64::round) } else { origin },
        }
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

    /// With the cells moved by so many pixels, as a drag moves them.
    pub fn panned(self, pixels: [f64; 2]) -> Self {
        let centre = [0, 1].map(|axis| self.centre[axis] - pixels[axis] / self.zoom);
        Self::new(self.screen, centre, self.zoom)
    }

    /// The same cells on a screen of another size.
    pub fn resized(self, screen: Size) -> Self {
        let [wider, higher] = [0, 1].map(|axis| screen.sides()[axis] / self.screen.sides()[axis]);
        let zoom = (self.zoom * wider.min(higher)).floor().clamp(1.0, Self::MAX_CELL_SIZE.into());
        Self::new(screen, self.centre, zoom)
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
        let corners = [[rect.left, rect.top], [rect.right - 1, rect.bottom - 1]];
        Bounds::around(corners.map(|pixel| self.cell_at(pixel.map(f64::from))))
    }

    pub fn visible(&self) -> Bounds {
        self.cells_in(self.screen.rect())
    }

    /// The pixels of `bounds`. What is very far off the screen is brought nearer, to fit an `i32`.
    #[inline]
    pub fn rect_of(&self, bounds: Bounds) -> Rect {
        let pixel = |cell: Cell| self.pixel_of(cell).map(|at| at.clamp(-5e8, 5e8) as i32);
        let [left, top] = pixel(bounds.corner());
        let [right, bottom] = pixel(Cell::new(bounds.right, bounds.bottom));
        Rect { left, top, right, bottom }
    }
}
