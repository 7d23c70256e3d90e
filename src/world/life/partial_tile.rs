//! Tiles at the edge of a board whose sides are no multiple of a tile's.
//!
//! The cells of the neighbours are copied to where whole tiles would have them, so that the one
//! kernel serves every board.

use super::changes::Changes;
use super::kernel::{Bits, Kernel, Neighbourhood};
use crate::world::grid::{Board, Edges, TILE_HEIGHT, TILE_WIDTH, TileId};
use fearless_simd::Simd;
use std::num::NonZeroU32;

const WIDTH: u8 = TILE_WIDTH as u8;
const HEIGHT: u8 = TILE_HEIGHT as u8;

/// How much of a tile, and of those before it, is on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TileExtent {
    width: u8,
    height: u8,
    west_width: u8,
    north_height: u8,
}

impl TileExtent {
    pub const WHOLE: Self =
        Self { width: WIDTH, height: HEIGHT, west_width: WIDTH, north_height: HEIGHT };

    pub fn of(tile: TileId, board: Board) -> Self {
        let sides = |index: i64, board_side: Option<NonZeroU32>, whole: i64| {
            let Some(board_side) = board_side.map(|side| i64::from(side.get())) else {
                return (whole as u8, whole as u8);
            };
            let follows_last = index == 0 && board.edges == Edges::Wrap;
            let before = if follows_last { (board_side - 1) % whole + 1 } else { whole };
            ((board_side - index * whole).min(whole) as u8, before as u8)
        };
        let (width, west_width) = sides(tile.x, board.width, TILE_WIDTH);
        let (height, north_height) = sides(tile.y, board.height, TILE_HEIGHT);
        Self { width, height, west_width, north_height }
    }

    /// The tile at `position` of the neighbourhood of `tile`, unless a wall is in the way.
    pub fn neighbour(self, tile: TileId, position: usize, board: Board) -> Option<TileId> {
        let dx = [-1, 0, i64::from(self.width)][position % 3];
        let dy = [-1, 0, i64::from(self.height)][position / 3];
        board.place(tile.corner().moved(dx, dy)).map(TileId::of)
    }

    pub fn change_at(self, x: usize, y: usize) -> Changes {
        let in_row = |row: u8| u64::from(y == usize::from(row)) << x;
        Changes::of_rows(1 << x, in_row(0), in_row(self.height - 1), self.width)
    }

    #[inline(always)]
    pub fn changes_between(self, old: &Bits, new: &Bits) -> Changes {
        let mut any_row = 0;
        for (old, new) in old.words().iter().zip(new.words()) {
            any_row |= old ^ new;
        }
        let last = usize::from(self.height) - 1;
        let (top, bottom) = (old.row(0) ^ new.row(0), old.row(last) ^ new.row(last));
        Changes::of_rows(any_row, top, bottom, self.width)
    }

    /// As `Kernel::step`, for a tile of any extent.
    #[inline(always)]
    pub fn step<S: Simd>(
        self,
        simd: S,
        tiles: Neighbourhood<'_>,
        next: &mut Bits,
        kernel: &mut impl Kernel<S>,
    ) -> Changes {
        let mut cells = Bits::default();
        let mut copies: [Option<[Bits; 3]>; 3] = [None, None, None];
        let mut whole = tiles;
        let is_narrow = self.width < WIDTH || self.west_width < WIDTH;
        let is_ragged = [self.north_height < HEIGHT, self.height < HEIGHT, false];
        for (band, copy) in
            copies.iter_mut().enumerate().filter(|(band, _)| is_narrow || is_ragged[*band])
        {
            let copy = copy.insert([*tiles[3 * band], *tiles[3 * band + 1], *tiles[3 * band + 2]]);
            self.close_gaps(copy, band, &tiles[6..]);
            whole[3 * band..][..3].copy_from_slice(&copy.each_ref());
        }
        kernel.step(simd, whole, &mut cells);

        for y in usize::from(self.height)..usize::from(HEIGHT) {
            *cells.row_mut(y) = 0;
        }
        for word in cells.0.as_flattened_mut() {
            *word &= u64::MAX >> (WIDTH - self.width);
        }
        let changes = self.changes_between(next, &cells);
        *next = cells;
        changes
    }

    /// `tiles` are the three of one band of the neighbourhood: north, middle or south.
    #[inline(always)]
    fn close_gaps(self, tiles: &mut [Bits; 3], band: usize, south: &[&Bits]) {
        for (tile, south) in tiles.iter_mut().zip(south) {
            if band == 0 {
                *tile.row_mut(usize::from(HEIGHT) - 1) =
                    tile.row(usize::from(self.north_height) - 1);
            } else if band == 1 && self.height < HEIGHT {
                *tile.row_mut(usize::from(self.height)) = south.row(0);
            }
        }
        let [west, middle, east] = tiles;
        if self.west_width < WIDTH {
            for word in west.0.as_flattened_mut() {
                *word <<= WIDTH - self.west_width;
            }
        }
        if self.width < WIDTH {
            for (word, beyond) in middle.0.as_flattened_mut().iter_mut().zip(east.words()) {
                *word |= (beyond & 1) << self.width;
            }
        }
    }
}
