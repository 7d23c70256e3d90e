//! The picture of one cell of a grid.

use super::layout::CellShape;
use crate::paint::typeface::Lettering;
use crate::paint::{Colour, Frame, Image, Rect, Size, Theme, Weight};

/// A rounder cell has no room for a letter or a sign.
const MOST_ROUNDNESS: f32 = 0.5;

/// It covers only pixels that are no other cell's, so any order of painting gives the same frame.
pub struct Sprite {
    pub width: i32,
    image: Image,
    /// For each pixel, how far it is inside the nearest line that is halfway to a neighbour.
    depths: Vec<f32>,
    /// For each row, the pixels that are this cell's.
    rows: Vec<Rect>,
    roundness: f32,
}

impl Sprite {
    pub fn blank(shape: CellShape, theme: &Theme) -> Self {
        let size = Size::new(shape.width as u32, shape.height as u32);
        let (across, down) = (shape.width as f32, shape.pitch as f32);
        let neighbours = [[across, 0.0], [if shape.is_hex { across / 2.0 } else { 0.0 }, down]];
        let depth = |[x, y]: [f32; 2]| {
            let [beside, below] = neighbours
                .map(|[dx, dy]| dx.hypot(dy) / 2.0 - (x.abs() * dx + y.abs() * dy) / dx.hypot(dy));
            beside.min(below)
        };
        let depths: Vec<f32> = places_from_middle(size).map(depth).collect();
        let own_part = |(y, row): (i32, &[f32])| {
            let is_own = |depth: &&f32| **depth > 0.01;
            let left = row.iter().take_while(|depth| !is_own(depth)).count();
            Rect::new(left as i32, y, row.iter().filter(is_own).count() as i32, 1)
        };
        let rows = (0..).zip(depths.chunks(shape.width as usize)).map(own_part).collect();
        let image = Image { size, pixels: vec![theme.background.0; depths.len()] };
        // A hexagon is round enough as it is.
        let roundness = if shape.is_hex { 0.0 } else { theme.roundness.min(MOST_ROUNDNESS) };
        Self { width: shape.width, image, depths, rows, roundness }
    }

    /// Blends `colour` in by how much `cover` gives each pixel, from its place relative to the
    /// middle and its depth inside the cell.
    pub fn shade(&mut self, colour: Colour, cover: impl Fn([f32; 2], f32) -> f32) {
        let places = places_from_middle(self.image.size).zip(&self.depths);
        for (pixel, (place, &depth)) in self.image.pixels.iter_mut().zip(places) {
            let covered = cover(place, depth).clamp(0.0, 1.0);
            *pixel = Colour(*pixel).under(colour, (covered * 255.0) as u8).0;
        }
    }

    /// Fills the cell's shape, short of a hairline.
    pub fn fill(&mut self, colour: Colour) {
        let margin = if self.width < 5 { -1.0 } else { (self.width as f32 / 24.0).max(0.5) };
        let half = self.width as f32 / 2.0 - margin;
        let radius = half * self.roundness;
        self.shade(colour, |place, depth| {
            let [dx, dy] = place.map(|at| at.abs() - (half - radius));
            let is_in_corner = radius >= 1.5 && dx > 0.0 && dy > 0.0;
            0.5 + if is_in_corner { radius - dx.hypot(dy) } else { depth - margin }
        });
    }

    /// A letter of `em` pixels, `shift` to the right of the middle.
    pub fn write(&mut self, letter: char, em: f32, shift: f32, colour: Colour) {
        let lettering = Lettering::new(&letter.to_string(), Weight::Medium, em, f32::MAX);
        let left = (self.width as f32 - lettering.width) / 2.0 + shift;
        let baseline = self.image.size.height as f32 / 2.0 + em * 0.33;
        lettering.paint(&mut self.image, [left.round() as i32, baseline.round() as i32], colour);
    }

    /// Paints the part within `clip` of a sprite that stands at `rect`.
    pub fn paint(&self, frame: &mut Frame, rect: Rect, clip: Rect) {
        for row in &self.rows {
            let row = row.moved(rect.left, rect.top);
            frame.paste(&self.image, [rect.left, rect.top], row.intersection(clip));
        }
    }
}

/// Of the middle of each pixel, in reading order.
fn places_from_middle(size: Size) -> impl Iterator<Item = [f32; 2]> {
    let from_middle = |at: u32, side: u32| at as f32 + 0.5 - side as f32 / 2.0;
    (0..size.width * size.height).map(move |index| {
        [from_middle(index % size.width, size.width), from_middle(index / size.width, size.height)]
    })
}
