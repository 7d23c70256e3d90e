//! What the show asks of a world on the screen.

use super::{Damage, Frame, Rect, Size, Theme};
use crate::grid::Cell;
use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

/// A world and its picture.
pub trait Layer: Send {
    /// Moves the world on by one generation, and returns the effort in tiles of Life.
    /// A generation that is much work takes several calls.
    fn step(&mut self) -> u64;

    fn generation(&self) -> u64;

    /// Whether no step will ever change its picture again.
    fn is_still(&self) -> bool;

    /// Whether nothing alive was on the screen when it was last painted.
    fn is_deserted(&self) -> bool;

    /// Whether time alone will change its picture.
    fn is_fading(&self) -> bool {
        false
    }

    fn theme(&self) -> &Arc<Theme>;

    /// Paints the cells whose look has changed since the last call, which was `elapsed` ago.
    fn paint_changes(
        &mut self,
        frame: &mut Frame,
        damage: &mut Damage,
        elapsed: Duration,
    ) -> Painted;

    /// Draws those cells within `clip` whose lot is in `lots`, as they were last painted, over
    /// the background.
    fn draw(&self, frame: &mut Frame, clip: Rect, lots: &Lots);

    /// Marks the cells that `draw` would draw for these lots.
    fn damage_lots(&self, lots: &Lots, damage: &mut Damage);

    /// Fits the picture to another screen or theme, in which nothing has been painted yet.
    fn refit(&mut self, screen: Size, theme: Arc<Theme>);
}

/// Each cell draws a lot, which gives its turn in a dissolve.
pub type Lots = Range<u16>;
pub const ALL_LOTS: Lots = 0..256;

#[inline]
pub fn has_lot(cell: Cell, lots: &Lots) -> bool {
    let mixed =
        (cell.x as u32).wrapping_mul(0x9e37_79b1) ^ (cell.y as u32).wrapping_mul(0x85eb_ca77);
    *lots == ALL_LOTS
        || lots.contains(&(((mixed ^ mixed >> 15).wrapping_mul(0xc2b2_ae3d) >> 24) as u16))
}

/// Counts of the cells on the screen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Painted {
    pub flipped: u64,
    pub painted: u64,
}
