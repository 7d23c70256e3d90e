//! The history of one tile's cells.

use super::dying::DyingCells;
use super::fade::TileFade;
use crate::paint::DissolveRange;
use crate::paint::life::styles::{CellStyle, DARK, FIRST_DYING, Hue, NEWBORN, Styles};
use crate::world::grid::{Bounds, Cell, TILE_HEIGHT, TILE_WIDTH, TileId, TileMask, set_bits};

/// What a cell keeps of its flips.
#[derive(Clone, Copy)]
pub struct Record {
    /// A mean of the hues that it has flipped in.
    pub hue: Hue,
    /// Its flips, but not those that only undo the one before, or blinkers would outshine all else.
    pub activity: u8,
}

impl Record {
    /// It moves by degrees, so that a brief visit does not undo the colour of a long stay.
    #[inline(always)]
    fn hue_after(self, now: Hue, is_counted: bool) -> Hue {
        let distance = now as i8 - self.hue as i8;
        let step = distance / 4 + distance.signum();
        if is_counted || distance.abs() > 8 { self.hue.wrapping_add_signed(step) } else { self.hue }
    }
}

pub type Records = [[Record; TILE_WIDTH as usize]; TILE_HEIGHT as usize];

#[derive(Default)]
pub struct TileHistory {
    pub live: TileMask,
    /// In the latest frame that had a new generation.
    pub last_flips: TileMask,
    /// The cells that have ever lived, in the themes that have footprints.
    pub visited: TileMask,
    /// Without these, all its cells have `hue`.
    pub records: Option<Box<Records>>,
    pub hue: Hue,
    /// Only while the theme needs ages or fades.
    pub fade: Option<Box<TileFade>>,
    /// Only in a rule with dying states.
    pub dying: Option<Box<DyingCells>>,
}

impl TileHistory {
    /// Alive or dying.
    pub fn occupied(&self) -> TileMask {
        self.dying.as_ref().map_or(self.live, |dying| self.live | dying.cells)
    }

    /// The cells in `bounds` and in `range` of which something is seen.
    pub fn lit(&self, id: TileId, bounds: Bounds, range: &DissolveRange) -> TileMask {
        let fading = self.fade.as_ref().map_or(TileMask::default(), |fade| fade.fading);
        let mut lit = (self.occupied() | self.visited | fading) & TileMask::within(id, bounds);
        if *range != DissolveRange::ALL {
            for (y, row) in (0..).zip(&mut lit.0) {
                let is_in_range = |x: usize| range.contains(id.corner().moved(x as i64, y));
                *row = set_bits(*row).fold(0, |kept, x| kept | u64::from(is_in_range(x)) << x);
            }
        }
        lit
    }

    #[inline(always)]
    pub fn record(&self, x: usize, y: usize) -> Record {
        self.records.as_ref().map_or(Record { hue: self.hue, activity: 4 }, |records| records[y][x])
    }

    #[inline(always)]
    pub fn look(&self, x: usize, y: usize, styles: &Styles) -> (CellStyle, Hue) {
        let dying_step = self.dying.as_ref().and_then(|dying| dying.step(x, y));
        let style = match &self.fade {
            _ if let Some(step) = dying_step => FIRST_DYING + step,
            Some(fade) => fade.style(x, y),
            None if self.live.has(x, y) => NEWBORN,
            None => DARK,
        };
        let Record { hue, activity } = self.record(x, y);
        (if style == DARK { styles.dead_styles[usize::from(activity)] } else { style }, hue)
    }

    /// Notes that these cells have flipped, in the hues that `hue_of` names. Those that are `counted`
    /// gain `activity`. Returns all whose hue changed.
    pub fn note_flips(
        &mut self,
        id: TileId,
        cells: TileMask,
        counted: TileMask,
        activity: u8,
        hue_of: impl Fn(Cell) -> Hue,
    ) -> TileMask {
        let mut changed = TileMask::default();
        let Some(records) = &mut self.records else {
            let old = std::mem::replace(&mut self.hue, hue_of(id.corner()));
            return if self.hue == old { changed } else { self.occupied() | self.visited };
        };
        for (x, y) in cells.places() {
            let record = &mut records[y][x];
            let now = hue_of(id.corner().moved(x as i64, y as i64));
            let hue =
                if self.visited.has(x, y) { record.hue_after(now, counted.has(x, y)) } else { now };
            changed.0[y] |= u64::from(record.hue != hue) << x;
            record.hue = hue;
            record.activity =
                record.activity.saturating_add(activity * u8::from(counted.has(x, y)));
        }
        changed
    }
}
