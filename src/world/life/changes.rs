//! Where a tile has changed, and which tiles must be stepped because of that.

use super::lanes::Lanes;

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
    pub fn of_vectors<V: Lanes>(any: V, first: V, last: V) -> Self {
        let [a, b, c, d] = any.to_words();
        let [_, upper_half, lower_half, _] = (any | V::from_words([b, a, d, c])).to_words();
        let rows = V::from_words([first.to_words()[0], upper_half, lower_half, last.to_words()[3]]);
        Self(rows.to_words())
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
    pub fn wake_mask<V: Lanes>(self) -> WakeMask {
        let rows = V::from_words(self.0);
        let west = V::from_words([0; 4]).east_cells(rows).highest_bits();
        let middle = !rows.empty_lanes().highest_bits();
        let east = rows.highest_bits();
        let column = |words: u8| WEST_COLUMN[usize::from(words) % 16];
        WakeMask(column(west) | column(middle) << 1 | column(east) << 2)
    }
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
