//! Cell coordinates, tiles, quadtrees and boards. X grows to the right and Y downward.

mod board;
mod bounds;
mod placement;
mod tile;
pub mod tree;

pub use board::{Board, Edges};
pub use bounds::Bounds;
pub use placement::Placement;
pub use tile::{TILE_HEIGHT, TILE_WIDTH, TileId, TileMask, set_bits};

/// What a cell holds: 0 if it is empty, 1 if it is alive, and more while it is dying.
pub type State = u8;
pub const ALIVE: State = 1;

/// A place on the grid. Cells sort in reading order: by row, then by column.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// The row, growing downward.
    pub y: i64,
    /// The column, growing to the right.
    pub x: i64,
}

impl Cell {
    /// The cell in column `x` of row `y`.
    pub const fn new(x: i64, y: i64) -> Self {
        Self { x, y }
    }

    pub(crate) const fn moved(self, dx: i64, dy: i64) -> Self {
        Self::new(self.x + dx, self.y + dy)
    }

    /// A right angle clockwise about `0,0`.
    pub(crate) const fn turned(self) -> Self {
        Self::new(-self.y, self.x)
    }
}

impl std::fmt::Display for Cell {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "{},{}", self.x, self.y)
    }
}

/// The live cells of a drawing whose rows may be indented, with `O` for a live cell.
pub fn picture(rows: &str) -> Vec<Cell> {
    let mut cells = Vec::new();
    for (y, row) in rows.split_whitespace().enumerate() {
        cells.extend(row.match_indices('O').map(|(x, _)| Cell::new(x as i64, y as i64)));
    }
    cells
}
