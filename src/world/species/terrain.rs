//! The shape of the board, and who is whose neighbour on it.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Grid {
    /// Eight neighbours.
    #[default]
    Square,
    /// Four.
    Cross,
    /// Six, with odd rows shifted right.
    Hex,
}

impl Grid {
    pub fn offsets(self, is_odd_row: bool) -> &'static [(i32, i32)] {
        match self {
            Self::Square => &[(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)],
            Self::Cross => &[(0, -1), (-1, 0), (1, 0), (0, 1)],
            Self::Hex if is_odd_row => &[(0, -1), (1, -1), (-1, 0), (1, 0), (0, 1), (1, 1)],
            Self::Hex => &[(-1, -1), (0, -1), (-1, 0), (1, 0), (-1, 1), (0, 1)],
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Edges {
    #[default]
    Wrap,
    /// Left meets right.
    Cylinder,
    Walls,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Terrain {
    pub grid: Grid,
    pub edges: Edges,
    /// Whether a hex grid fills only a hexagon.
    pub is_hexagon: bool,
    pub width: u32,
    pub height: u32,
}

impl Terrain {
    pub const LONGEST_SIDE: u32 = 2_048;

    pub fn cells(&self) -> usize {
        self.width as usize * self.height as usize
    }

    /// Why there can be no such board.
    pub fn impossibility(&self) -> Option<&'static str> {
        match (self.grid, self.edges) {
            (Grid::Square | Grid::Cross, _) if self.is_hexagon => {
                Some("only a hex grid can fill a hexagon")
            }
            (_, Edges::Wrap | Edges::Cylinder) if self.is_hexagon => {
                Some("a hexagon cannot wrap, as its sides do not meet; its edges are walls")
            }
            (Grid::Hex, Edges::Wrap) if self.height % 2 == 1 => Some(
                "a hex torus needs an even number of rows, or two unshifted rows would meet at the seam",
            ),
            _ => None,
        }
    }

    pub fn neighbours(&self, index: usize) -> impl Iterator<Item = usize> + use<> {
        let width = self.width as i32;
        let height = self.height as i32;
        let edges = self.edges;
        let (x, y) = (index as i32 % width, index as i32 / width);
        let along = |at: i32, side: i32, wraps: bool| {
            if (0..side).contains(&at) { Some(at) } else { wraps.then(|| at.rem_euclid(side)) }
        };
        let neighbour = move |&(dx, dy): &(i32, i32)| {
            Some(
                along(y + dy, height, edges == Edges::Wrap)? * width
                    + along(x + dx, width, edges != Edges::Walls)?,
            )
        };
        self.grid.offsets(y % 2 == 1).iter().filter_map(neighbour).map(|index| index as usize)
    }

    /// Whether the cell is in the rectangle, but not in the hexagon.
    pub fn is_outside(&self, index: usize) -> bool {
        let (width, height) = (self.width as i32, self.height as i32);
        let radius = (width.min(height) - 1) / 2;
        // Axial coordinates, in which the rows lean and distance is simple.
        let axial = |x: i32, y: i32| (x - y / 2, y);
        let cell = axial(index as i32 % width, index as i32 / width);
        let centre = axial((width - 1) / 2, (height - 1) / 2);
        let (dq, dr) = (cell.0 - centre.0, cell.1 - centre.1);
        self.is_hexagon && dq.abs().max(dr.abs()).max((dq + dr).abs()) > radius
    }
}
