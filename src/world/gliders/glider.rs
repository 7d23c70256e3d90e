//! One glider, at any generation.

use crate::world::grid::{Bounds, Cell, Placement};

/// Of the glider that flies down and to the right. After these four it is one cell farther.
const PHASES: [[(i64, i64); 5]; 4] = [
    [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)],
    [(0, 1), (2, 1), (1, 2), (2, 2), (1, 3)],
    [(2, 1), (0, 2), (2, 2), (1, 3), (2, 3)],
    [(1, 1), (2, 2), (3, 2), (1, 3), (2, 3)],
];
pub const GENERATIONS_A_CELL: i64 = 4;

/// In generation `start`, it is the first of the phases under its `placement`.
#[derive(Clone, Copy, Debug)]
pub struct Glider {
    pub placement: Placement,
    pub start: i64,
}

impl Glider {
    /// If nothing is in its way.
    pub fn cells_at(self, generation: i64) -> [Cell; 5] {
        let age = generation - self.start;
        let flown = age.div_euclid(GENERATIONS_A_CELL);
        let phase = PHASES[age.rem_euclid(GENERATIONS_A_CELL) as usize];
        phase.map(|(x, y)| self.placement.of(Cell::new(x + flown, y + flown)))
    }

    pub fn bounds_at(self, generation: i64) -> Bounds {
        Bounds::around(self.cells_at(generation))
    }

    pub fn placed(self, placement: Placement) -> Self {
        Self { placement: self.placement.then(placement), ..self }
    }

    /// A generation shortly before it flies into `area`, which it is in at its start.
    pub fn last_outside(self, area: Bounds) -> i64 {
        const OWN_SIZE: i64 = 4;
        let area = self.placement.inverse().of_bounds(area);
        let flown_within = -area.left.max(area.top);
        self.start - GENERATIONS_A_CELL * (flown_within + OWN_SIZE)
    }
}
