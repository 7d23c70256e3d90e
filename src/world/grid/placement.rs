//! Turning, mirroring and moving cells.

use super::{Bounds, Cell};

/// Takes each cell to another, and keeps all distances.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placement {
    /// What a step to the right becomes, and a step down.
    across: Cell,
    down: Cell,
    /// Where `0,0` goes.
    pub origin: Cell,
}

impl Placement {
    pub const SAME: Self = Self::about_origin([1, 0], [0, 1]);
    /// Left becomes right.
    pub const MIRRORED: Self = Self::about_origin([-1, 0], [0, 1]);
    /// Clockwise, so that the top becomes the right side.
    pub const QUARTER_TURN: Self = Self::about_origin([0, 1], [-1, 0]);
    pub const HALF_TURN: Self = Self::about_origin([-1, 0], [0, -1]);

    const fn about_origin([across_x, across_y]: [i64; 2], [down_x, down_y]: [i64; 2]) -> Self {
        Self {
            across: Cell::new(across_x, across_y),
            down: Cell::new(down_x, down_y),
            origin: Cell::new(0, 0),
        }
    }

    /// The eight that leave `0,0` where it is. `SAME` is the first.
    pub fn orientations() -> impl Iterator<Item = Self> {
        let turns = [Self::SAME, Self::QUARTER_TURN, Self::HALF_TURN, Self::QUARTER_TURN.inverse()];
        turns.into_iter().flat_map(|turn| [turn, Self::MIRRORED.then(turn)])
    }

    /// What a step of so many cells becomes.
    pub fn of_step(self, step: Cell) -> Cell {
        let Self { across, down, .. } = self;
        Cell::new(across.x * step.x + down.x * step.y, across.y * step.x + down.y * step.y)
    }

    pub fn of(self, cell: Cell) -> Cell {
        self.of_step(cell).moved(self.origin.x, self.origin.y)
    }

    pub fn of_bounds(self, bounds: Bounds) -> Bounds {
        let last = Cell::new(bounds.right - 1, bounds.bottom - 1);
        Bounds::around([self.of(bounds.corner()), self.of(last)])
    }

    pub fn moved(self, dx: i64, dy: i64) -> Self {
        Self { origin: self.origin.moved(dx, dy), ..self }
    }

    pub fn then(self, next: Self) -> Self {
        Self {
            across: next.of_step(self.across),
            down: next.of_step(self.down),
            origin: next.of(self.origin),
        }
    }

    pub fn inverse(self) -> Self {
        let back = Self::about_origin([self.across.x, self.down.x], [self.across.y, self.down.y]);
        let origin = back.of(self.origin);
        back.moved(-origin.x, -origin.y)
    }

    pub fn is_mirror(self) -> bool {
        self.across.x * self.down.y < self.across.y * self.down.x
    }

    /// Whether rows become columns.
    pub fn swaps_axes(self) -> bool {
        self.across.x == 0
    }

    /// All that leave these cells, which are in reading order, as they are. `SAME` is the first.
    pub fn symmetries_of(cells: &[Cell]) -> Vec<Self> {
        let bounds = Bounds::around(cells.iter().copied());
        let in_place = |orientation: Self| {
            let image = orientation.of_bounds(bounds);
            orientation.moved(bounds.left - image.left, bounds.top - image.top)
        };
        let keeps_all = |placement: &Self| {
            cells.iter().all(|&cell| cells.binary_search(&placement.of(cell)).is_ok())
        };
        Self::orientations().map(in_place).filter(keeps_all).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::grid::picture;

    #[test]
    fn an_inverse_undoes_each_placement() {
        for placement in Placement::orientations().map(|turn| turn.moved(3, -8)) {
            assert_eq!(placement.then(placement.inverse()), Placement::SAME);
        }
    }

    #[test]
    fn symmetries_and_those_of_them_that_mirror_are_counted() {
        for (rows, all, mirrors) in [
            ("OO OO", 8, 4),
            (".OO. O..O .OO.", 4, 2),
            (".O.. .OOO OOO. ..O.", 4, 0),
            ("OO. O.O .O.", 2, 1),
            (".OOO OOO.", 2, 0),
            (".O. ..O OOO", 1, 0),
        ] {
            let found = Placement::symmetries_of(&picture(rows));
            let mirroring = found.iter().filter(|placement| placement.is_mirror()).count();
            assert_eq!((found.len(), mirroring), (all, mirrors), "{rows}");
        }
    }
}
