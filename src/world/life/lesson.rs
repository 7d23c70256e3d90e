//! Life in slow motion, to show its rules. Each generation is seen, then counted, then judged.

use super::Life;
use crate::world::World;
use crate::world::grid::{Board, Bounds, Cell};
use crate::world::rule::Rule;

/// Of the board, whose edges meet.
pub const SIDE: u32 = 7;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Cells,
    Counts,
    Fates,
}

/// One for each step of the world.
const PHASES: [Phase; 4] = [Phase::Cells, Phase::Counts, Phase::Fates, Phase::Fates];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Square {
    pub is_alive: bool,
    pub neighbours: u8,
    pub will_live: bool,
}

pub struct Lesson {
    now: Life,
    next: Life,
    steps: u64,
}

impl Lesson {
    /// `cells` start at `0,0`.
    pub fn new(cells: impl Iterator<Item = Cell>) -> Self {
        let now =
            Life::new(cells.map(|cell| cell.moved(1, 1)), Rule::CONWAY, Board::torus(SIDE, SIDE));
        let mut next = now.clone();
        next.step();
        Self { now, next, steps: 0 }
    }

    pub fn phase(&self) -> Phase {
        PHASES[self.steps as usize % PHASES.len()]
    }

    /// In reading order.
    pub fn squares(&self) -> impl Iterator<Item = Square> {
        let is_alive = |life: &Life, cell: Cell| {
            life.board().place(cell).is_some_and(|cell| life.is_alive(cell))
        };
        Bounds::new(Cell::default(), SIDE.into(), SIDE.into()).cells().map(move |cell| {
            let around = Bounds::new(cell, 1, 1).grown(1).cells();
            let neighbours =
                around.filter(|&near| near != cell && is_alive(&self.now, near)).count() as u8;
            Square {
                is_alive: is_alive(&self.now, cell),
                neighbours,
                will_live: is_alive(&self.next, cell),
            }
        })
    }
}

impl World for Lesson {
    fn bounded_step(&mut self) -> u64 {
        self.steps += 1;
        if self.phase() == Phase::Cells {
            self.now.step();
            self.next.step();
        }
        1
    }

    fn generation(&self) -> u64 {
        self.steps
    }

    fn is_still(&self) -> bool {
        false
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::grid::picture;

    #[test]
    fn each_fate_follows_from_the_count_that_is_shown_also_across_the_edges() {
        let mut lesson = Lesson::new(picture(".O. ..O OOO").into_iter());
        for _ in 0..200 {
            assert_eq!(lesson.squares().filter(|square| square.is_alive).count(), 5);
            for Square { is_alive, neighbours, will_live } in lesson.squares() {
                assert_eq!(will_live, neighbours == 3 || (is_alive && neighbours == 2));
            }
            lesson.bounded_step();
        }
    }
}
