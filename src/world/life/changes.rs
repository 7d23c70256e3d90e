//! Where a tile has changed, and which tiles must be stepped because of that.

use super::lanes::Lanes;
use fearless_simd::prelude::*;

/// The position of a tile in its own neighbourhood.
pub const MIDDLE: usize = 4;

/// The changed cells of the top row, of all rows together in two parts, and of the bottom row. Only
/// the first bit of a word, its last, and whether it has any matter.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(32))]
pub struct Changes([u64; 4]);

/// Which tiles of a neighbourhood have a changed cell in or beside them: a bit for each, in
/// reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct WakeMask(pub u16);

/// From a bit for each word of `Changes` to the west column of a `WakeMask`.
const WEST_COLUMN: [u16; 16] = {
    let mut table: [u16; 16] = [0; 16];
    let mut words: u16 = 0;
    while words < 16 {
        table[words as usize] = words & 1 | ((words & 0b110 != 0) as u16) << 3 | words >> 3 << 6;
        words += 1;
    }
    table
};

impl Changes {
    /// From the changed cells of all vectors of a whole tile together, of the first, and of the last.
    #[inline(always)]
    pub fn of_vectors<S: Simd>(any: Lanes<S>, first: Lanes<S>, last: Lanes<S>) -> Self {
        let [a, b, c, d] = any.to_array();
        let [_, upper_half, lower_half, _] =
            (any | Lanes::load_array(any.simd, [b, a, d, c])).to_array();
        let rows = Lanes::load_array(any.simd, [first[0], upper_half, lower_half, last[3]]);
        Self(rows.to_array())
    }

    /// From the changed cells of all rows together, of the first row, and of the last.
    #[inline(always)]
    pub fn of_rows(any_row: u64, top: u64, bottom: u64, width: u8) -> Self {
        let widened = |row: u64| row | row >> (width - 1) << 63;
        Self([widened(top), widened(any_row), 0, widened(bottom)])
    }

    /// Adds a change that reaches no neighbour.
    #[inline(always)]
    pub fn add_inner_if(&mut self, condition: bool) {
        self.0[2] |= u64::from(condition) << 1;
    }

    #[inline(always)]
    pub fn wake_mask<S: Simd>(self, simd: S) -> WakeMask {
        let rows = Lanes::load_array(simd, self.0);
        let west = highest_bits(rows << 63);
        let middle = !rows.simd_eq(0).to_bitmask();
        let east = highest_bits(rows);
        let column = |words: u64| WEST_COLUMN[words as usize % 16];
        WakeMask(column(west) | column(middle) << 1 | column(east) << 2)
    }
}

/// One from each lane.
#[inline(always)]
fn highest_bits<S: Simd>(lanes: Lanes<S>) -> u64 {
    lanes.cast_signed().simd_lt(0).to_bitmask()
}

impl WakeMask {
    #[inline(always)]
    pub fn has_middle(self) -> bool {
        self.0 >> MIDDLE & 1 == 1
    }

    #[inline(always)]
    pub fn without_middle(self) -> Self {
        Self(self.0 & !(1 << MIDDLE))
    }
}
