//! Drawing small square cells at a zoom that is not whole. A pixel then touches at most two cells
//! each way, so the cells are a small picture that is enlarged: first across, then down.

use super::density::{WINDOW, blend, channels, update_fours};
use super::shapes::inner_side_at;
use crate::paint::{Camera, Colour, Frame, Rect};
use crate::world::grid::{Bounds, Cell};
use std::ops::Range;
use wide::f32x4;

/// Below these, cells share pixels. Above them, cells have round corners and several sizes.
pub const ZOOMS: Range<f64> = 1.0..5.0;

const WIDTH: usize = WINDOW[0] as usize;
const HEIGHT: usize = WINDOW[1] as usize;
/// A window's edges may cut a cell, and the last pixel also looks at the cell after its own.
const EXTRA_CELLS: usize = 2;

/// Along one axis: the first of the two cells that a pixel may touch, and the weight of each.
#[derive(Clone, Copy, Default)]
struct Source {
    cell: u8,
    weights: [f32; 2],
}

/// The cells under one window.
pub struct CellPicture {
    bounds: Bounds,
    /// The `channels` of each. Those that are not lit are 0.
    cells: Vec<[f32x4; WIDTH + EXTRA_CELLS]>,
    has_cells: [bool; HEIGHT + EXTRA_CELLS],
}

impl Default for CellPicture {
    fn default() -> Self {
        Self {
            bounds: Bounds::default(),
            cells: vec![[f32x4::ZERO; _]; HEIGHT + EXTRA_CELLS],
            has_cells: [false; _],
        }
    }
}

impl CellPicture {
    /// `bounds` has the cells that touch a window.
    pub fn start(&mut self, bounds: Bounds) {
        let width = self.bounds.width() as usize;
        for (row, has_cells) in self.cells.iter_mut().zip(&mut self.has_cells) {
            if std::mem::take(has_cells) {
                row[..width].fill(f32x4::ZERO);
            }
        }
        self.bounds = bounds;
    }

    #[inline(always)]
    pub fn set(&mut self, cell: Cell, colour: Colour) {
        let row = (cell.y - self.bounds.top) as usize;
        self.cells[row][(cell.x - self.bounds.left) as usize] = channels(colour);
        self.has_cells[row] = true;
    }

    /// Blends the cells over what is in the frame.
    pub fn draw(&self, camera: &Camera, frame: &mut Frame, window: Rect) {
        if !self.has_cells.contains(&true) {
            return;
        }
        let mut columns = [Source::default(); WIDTH];
        for (column, source) in columns.iter_mut().zip(self.sources(camera, window, 0)) {
            *column = source;
        }
        let columns = &columns[..window.width() as usize];
        // Two neighbouring rows of cells, enlarged across. An even row is first.
        let mut wide_rows = [[f32x4::ZERO; WIDTH]; 2];
        let mut next_row: usize = 0;
        for (y, source) in (window.top..window.bottom).zip(self.sources(camera, window, 1)) {
            let upper = usize::from(source.cell);
            let lower = upper + 1;
            if !self.has_cells[upper] && !self.has_cells[lower] {
                continue;
            }
            for row in upper.max(next_row)..=lower {
                for (wide, column) in wide_rows[row % 2].iter_mut().zip(columns) {
                    let x = usize::from(column.cell);
                    *wide = self.cells[row][x] * column.weights[0]
                        + self.cells[row][x + 1] * column.weights[1];
                }
            }
            next_row = lower + 1;
            let [above, below] = [upper, lower].map(|row| wide_rows[row % 2].as_chunks::<4>().0);
            update_fours(frame.row_mut(window, y), |index, four| {
                let sum = |lane: usize| {
                    above[index][lane] * source.weights[0] + below[index][lane] * source.weights[1]
                };
                blend(four, [sum(0), sum(1), sum(2), sum(3)], 0.0)
            });
        }
    }

    /// For each pixel of the window along one axis.
    fn sources(&self, camera: &Camera, window: Rect, axis: usize) -> impl Iterator<Item = Source> {
        let side = inner_side_at(camera.zoom());
        let start = move |cell: u8, more: i64| {
            let offset = i64::from(cell) + more;
            camera.pixel_of(self.bounds.corner().moved(offset, offset))[axis]
        };
        let weight = |cover: f64| cover.clamp(0.0, 1.0) as f32;
        let pixels = if axis == 0 { window.left..window.right } else { window.top..window.bottom };
        let mut cell: u8 = 0;
        pixels.map(f64::from).map(move |pixel| {
            if start(cell, 1) <= pixel {
                cell = cell.saturating_add(1);
            }
            let first = weight(start(cell, 0) + side - pixel);
            let second = weight(pixel + 1.0 - start(cell, 1));
            Source { cell, weights: [first, second.min(1.0 - first)] }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    use crate::paint::{Image, Size};
    use proptest::prelude::*;

    fn colour_of(cell: Cell) -> Option<Colour> {
        let mixed = ((cell.x * 7_919 + cell.y * 104_729) as u32).wrapping_mul(0x9e37_79b1);
        let is_lit = mixed >> 30 != 0 && cell.y.rem_euclid(9) > 2;
        is_lit.then_some(Colour(mixed & 0xff_ff_ff))
    }

    /// One byte of a pixel, with each cell counted in linear light by the area that it covers.
    fn exact(camera: &Camera, pixel: [f64; 2], under: u32, shift: u32) -> f64 {
        let byte = |colour: u32| f64::from(colour >> shift & 0xff).powi(2);
        let side = inner_side_at(camera.zoom());
        let change = |cell: Cell| {
            let start = camera.pixel_of(cell);
            let cover = |axis: usize| {
                ((start[axis] + side).min(pixel[axis] + 1.0) - start[axis].max(pixel[axis]))
                    .max(0.0)
            };
            Some((byte(colour_of(cell)?.0) - byte(under)) * cover(0) * cover(1))
        };
        let cells = Bounds::new(camera.cell_at(pixel), 2, 2).cells();
        (byte(under) + cells.filter_map(change).sum::<f64>()).sqrt()
    }

    proptest! {
        #![proptest_config(crate::base::testing::seeded(40))]

        #[test]
        fn each_pixel_has_the_colours_of_its_cells_by_area(
            zoom in prop_oneof![ZOOMS, 1.0..1.01],
            centre in [-900.0..900.0, -900.0..900.0],
            under in 0..=0xff_ff_ff_u32,
            width in 255_u32..270,
        ) {
            let size = Size::new(width, 37);
            let camera = Camera::new(size, centre, zoom);
            let mut image = Image { size, pixels: vec![under; size.rect().area() as usize] };
            let mut picture = CellPicture::default();
            for window in size.rect().windows(WINDOW) {
                picture.start(camera.cells_in(window));
                for cell in camera.cells_in(window).cells() {
                    colour_of(cell).inspect(|&colour| picture.set(cell, colour));
                }
                picture.draw(&camera, &mut image.frame(), window);
            }
            for (index, pixel) in (0_u32..).zip(image.pixels) {
                let place = [index % width, index / width].map(f64::from);
                prop_assert_eq!(pixel >> 24, 0);
                for shift in [0, 8, 16] {
                    let error = f64::from(pixel >> shift & 0xff) - exact(&camera, place, under, shift);
                    prop_assert!(error.abs() < 1.0, "{error} at {place:?}");
                }
            }
        }
    }
}
