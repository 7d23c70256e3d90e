//! Which hue a cell takes when it flips.

use super::styles::{HUES, Hue};
use crate::paint::Palette;
use crate::world::grid::{Bounds, Cell};

/// How one scene is coloured, in the themes that have hues.
#[derive(Clone, Copy, Debug)]
pub struct Colouring {
    pub palette: Palette,
    /// All that the scene's camera will see. Footprints are kept there, also while out of view.
    pub area: Bounds,
    /// The hue also moves on from this point outward, so that what repeats is not all one colour.
    pub centre: [f64; 2],
    /// In cells.
    pub radius: f32,
    /// The share of the palette that goes to the radius. The rest goes to the scene's time.
    pub spread: f32,
    /// Footprints fade away as the zoom falls to this, for a picture that has none from afar.
    pub footprints_end_at: f64,
    /// How far footprints give way to the background, from 0 to 1, where they would cover all of it.
    pub footprint_dimming: f32,
    /// The activity of a cell that has been very busy by the end of the scene.
    pub busy: f32,
    /// A factor on the glow. Small dots that stand far apart need more, to run together into letters.
    pub glow: f32,
}

impl Default for Colouring {
    fn default() -> Self {
        Self {
            palette: Palette::default(),
            area: Bounds::default(),
            centre: [0.0; 2],
            radius: 0.0,
            spread: 0.0,
            footprints_end_at: 0.0,
            footprint_dimming: 0.0,
            busy: 30.0,
            glow: 1.0,
        }
    }
}

/// What a flip adds to its cell's activity, in a frame that spans so many generations. There, one
/// flip stands for several that were not seen.
pub fn activity_of_flip(generations: u64) -> u8 {
    generations.div_ceil(2).clamp(1, 4) as u8
}

impl Colouring {
    #[inline]
    pub fn hue(&self, cell: Cell, progress: f32) -> Hue {
        // Time moves in whole steps, so that all cells change hue in the same frames.
        let by_time = (progress * (1.0 - self.spread) * HUES as f32) as Hue;
        if self.spread == 0.0 {
            return by_time.min(HUES as Hue - 1);
        }
        let dx = (cell.x as f64 + 0.5 - self.centre[0]) as f32;
        let dy = (cell.y as f64 + 0.5 - self.centre[1]) as f32;
        let outward = ((dx * dx + dy * dy).sqrt() / self.radius).min(1.0);
        (by_time + (outward * self.spread * HUES as f32) as Hue).min(HUES as Hue - 1)
    }
}
