//! What the show asks of each world's painter.

use super::{Afterglow, Camera, Damage, Frame, Rect, Size, Theme};
use crate::world::grid::{Bounds, Cell};
use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

/// Paints a world of type `W`. It finds what changed by comparing with what it last painted.
pub trait Painter<W>: Picture {
    /// Paints the cells that look different from the last call.
    fn paint_changes(
        &mut self,
        world: &W,
        frame: &mut Frame,
        damage: &mut Damage,
        moment: Moment,
    ) -> Painted;

    /// Where it needs to know the flips of the generations between two frames.
    fn flip_area(&self) -> Bounds {
        Bounds::default()
    }
}

/// When a frame is painted.
#[derive(Clone, Copy, Debug, Default)]
pub struct Moment {
    /// What the afterglow has faded until, on any clock that does not go back.
    pub glow_time: Duration,
    /// Between two frames that have new generations.
    pub tick: Duration,
    /// Since the frame before.
    pub elapsed: Duration,
    /// The time between generations, which a birth or a death must fit in.
    pub interval: Duration,
    /// How far the scene has come, from 0 to 1.
    pub progress: f32,
}

/// What a painter last painted, which it can draw again without its world.
pub trait Picture: Send {
    fn theme(&self) -> &Arc<Theme>;

    fn camera(&self) -> Camera;

    /// How much light it gives off, as the `glow` of a theme does.
    fn glow(&self) -> f32 {
        self.theme().glow
    }

    fn afterglow(&self) -> Option<&Afterglow> {
        None
    }

    /// After this, all of the picture must be drawn again.
    fn set_view(&mut self, camera: Camera, theme: Arc<Theme>);

    /// The camera that shows what this one does, on a screen of another size.
    fn resized_camera(&self, camera: Camera, screen: Size) -> Camera {
        camera.resized(screen)
    }

    /// False if cells share pixels. `paint_changes` then only notes the damage, and `draw` fills it.
    fn is_crisp(&self) -> bool {
        true
    }

    /// Draws the cells that are within `clip` and in `range`, over the background.
    fn draw(&self, frame: &mut Frame, clip: Rect, range: &DissolveRange);

    /// Adds all that `draw` would draw for this range.
    fn add_damage(&self, range: &DissolveRange, damage: &mut Damage);
}

/// What a call of `paint_changes` did and found, on the screen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Painted {
    /// Counts of cells.
    pub flipped: u64,
    pub painted: u64,
    pub has_life: bool,
    /// Whether time alone will change its cells.
    pub is_fading: bool,
    /// Whether another generation will change it, even if no cell flips.
    pub is_ageing: bool,
}

/// Some of the 256 steps of a dissolve. A hash of a cell's position decides which is its step.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DissolveRange(pub Range<u16>);

impl DissolveRange {
    pub const STEPS: u16 = 256;
    pub const ALL: Self = Self(0..Self::STEPS);

    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        let (x, y) = (cell.x as u32, cell.y as u32);
        let mixed = x.wrapping_mul(0x9e37_79b1) ^ y.wrapping_mul(0x85eb_ca77);
        let step = (mixed ^ mixed >> 15).wrapping_mul(0xc2b2_ae3d) >> 24;
        // One comparison, as a branch on a hash is guessed wrongly half the time.
        (step as u16).wrapping_sub(self.0.start) < self.0.len() as u16
    }
}
