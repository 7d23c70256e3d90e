//! The afterglow of the cells that have just flipped.

use super::history::History;
use super::styles::{HUES, Styles};
use crate::paint::Afterglow;
use crate::world::grid::{Bounds, TILE_HEIGHT};
use std::time::Duration;

/// Adds the flips of the history's last update, which came `pause` after those before.
/// Small cells are added by the square.
pub fn add_flips(history: &History, styles: &Styles, pause: Duration, afterglow: &mut Afterglow) {
    // Where frames come quickly, their light would else pile up to a fog.
    let weight = (pause.as_secs_f32() / 0.25).clamp(0.05, 1.0).powf(0.8);
    let side = 1_usize << (afterglow.cells_in_a_sample() as i64).clamp(1, TILE_HEIGHT).ilog2();
    for (change, tile) in history.changes() {
        for (top, rows) in (0..).step_by(side).zip(change.glowing.0.chunks(side)) {
            let mut columns = rows.iter().fold(0, |any, row| any | row);
            while columns != 0 {
                let x = columns.trailing_zeros() as usize;
                let left = x - x % side;
                let square = u64::MAX >> (64 - side) << left;
                columns &= !square;
                let count: u32 = rows.iter().map(|row| (row & square).count_ones()).sum();
                let y = top + rows.iter().position(|row| row >> x & 1 == 1).unwrap_or(0);
                let light = styles.afterglows[usize::from(tile.record(x, y).hue) % HUES];
                let corner = change.id.corner().moved(left as i64, top as i64);
                let cells = Bounds::new(corner, side as i64, side as i64);
                afterglow.add(cells, light * (weight * count as f32));
            }
        }
    }
}
