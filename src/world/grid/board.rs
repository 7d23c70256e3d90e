//! The extent of a world and what happens at its edges.

use super::{Bounds, Cell};
use std::num::NonZeroU32;

/// What a cell at the edge of a board has for neighbours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Edges {
    /// There is no edge.
    #[default]
    Open,
    /// Opposite edges meet.
    Wrap,
    /// Everything beyond is dead.
    Walls,
}

/// Where cells may live: the endless plane, or a rectangle with `0,0` at its top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Board {
    pub(crate) edges: Edges,
    pub(crate) width: Option<NonZeroU32>,
    pub(crate) height: Option<NonZeroU32>,
}

impl Board {
    /// The endless plane.
    pub const PLANE: Self = Self { edges: Edges::Open, width: None, height: None };

    /// A board whose opposite edges meet. A side of 0 is endless.
    pub fn torus(width: u32, height: u32) -> Self {
        Self::new(Edges::Wrap, width, height)
    }

    /// A board beyond which every cell is dead. A side of 0 is endless.
    pub fn walled(width: u32, height: u32) -> Self {
        Self::new(Edges::Walls, width, height)
    }

    pub(crate) fn new(edges: Edges, width: u32, height: u32) -> Self {
        if edges == Edges::Open || (width, height) == (0, 0) {
            return Self::PLANE;
        }
        Self { edges, width: NonZeroU32::new(width), height: NonZeroU32::new(height) }
    }

    /// The width and the height, of which 0 is endless.
    pub(crate) fn sides(self) -> [u32; 2] {
        [self.width, self.height].map(|side| side.map_or(0, u32::from))
    }

    /// Where Golly has its top left cell. It is 0 along an endless side.
    pub(crate) fn centred_corner(self) -> [i64; 2] {
        self.sides().map(|side| -i64::from(side / 2))
    }

    /// None unless both sides have an end.
    pub(crate) fn bounds(self) -> Option<Bounds> {
        Some(Bounds::new(Cell::default(), self.width?.get().into(), self.height?.get().into()))
    }

    /// Where `cell` is on this board: carried round a torus, and nowhere if beyond a wall.
    pub(crate) fn place(self, cell: Cell) -> Option<Cell> {
        let along = |at: i64, side: Option<NonZeroU32>| match side.map(|side| i64::from(side.get()))
        {
            Some(side) if !(0..side).contains(&at) => {
                (self.edges == Edges::Wrap).then(|| at.rem_euclid(side))
            }
            _ => Some(at),
        };
        Some(Cell::new(along(cell.x, self.width)?, along(cell.y, self.height)?))
    }
}
