//! Finding the nearest prey. It is sorted into squares, which are searched in widening rings.

use super::Spot;

const SQUARE: i32 = 4;

#[derive(Clone, Debug, Default)]
pub struct PreyMap {
    columns: i32,
    rows: i32,
    /// For each square, its stretch of `prey`.
    squares: Vec<std::ops::Range<u32>>,
    /// Each with its index among the creatures.
    prey: Vec<(Spot, u32)>,
    remaining: usize,
}

impl PreyMap {
    fn square_of(&self, spot: Spot) -> usize {
        (spot.y / SQUARE * self.columns + spot.x / SQUARE) as usize
    }

    pub fn fill(&mut self, size: Spot, prey: impl Iterator<Item = (Spot, u32)> + Clone) {
        self.columns = (size.x + SQUARE - 1) / SQUARE;
        self.rows = (size.y + SQUARE - 1) / SQUARE;
        self.squares.clear();
        self.squares.resize((self.columns * self.rows) as usize, 0..0);
        for (spot, _) in prey.clone() {
            let square = self.square_of(spot);
            self.squares[square].end += 1;
        }
        let mut total = 0;
        for square in &mut self.squares {
            let count = square.end;
            *square = total..total;
            total += count;
        }
        self.remaining = total as usize;
        self.prey.resize(self.remaining, Default::default());
        for one in prey {
            let square = self.square_of(one.0);
            self.prey[self.squares[square].end as usize] = one;
            self.squares[square].end += 1;
        }
    }

    /// The fewest steps away, then the nearest in a straight line, and then by `tie_breaker`.
    /// Adds the squares and the prey that it looked at to `effort`.
    pub fn nearest(&self, from: Spot, tie_breaker: u32, effort: &mut u64) -> Option<(Spot, u32)> {
        let rank = |&(spot, index): &(Spot, u32)| {
            let (dx, dy) = (i64::from(spot.x - from.x), i64::from(spot.y - from.y));
            (
                from.steps_to(spot),
                dx * dx + dy * dy,
                (index ^ tie_breaker).wrapping_mul(0x9e37_79b1),
            )
        };
        let (column, row) = (from.x / SQUARE, from.y / SQUARE);
        let mut best: Option<(Spot, u32)> = None;
        for ring in 0..if self.remaining == 0 { 0 } else { self.columns.max(self.rows) } {
            if best.is_some_and(|(spot, _)| from.steps_to(spot) <= (ring - 1) * SQUARE) {
                break;
            }
            for y in (row - ring).max(0)..=(row + ring).min(self.rows - 1) {
                let stride = if (y - row).abs() == ring { 1 } else { 2 * ring as usize };
                for x in (column - ring..=column + ring)
                    .step_by(stride)
                    .filter(|x| (0..self.columns).contains(x))
                {
                    let square = &self.squares[(y * self.columns + x) as usize];
                    *effort += 1 + square.len() as u64;
                    best = self.prey[square.start as usize..square.end as usize]
                        .iter()
                        .copied()
                        .chain(best)
                        .min_by_key(rank);
                }
            }
        }
        best
    }

    pub fn remove(&mut self, prey: (Spot, u32)) {
        let square = self.square_of(prey.0);
        let square = &mut self.squares[square];
        if let Some(at) = square.clone().find(|&at| self.prey[at as usize] == prey) {
            square.end -= 1;
            self.prey.swap(at as usize, square.end as usize);
            self.remaining -= 1;
        }
    }
}
