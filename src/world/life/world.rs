//! Life as the show plays it: within a limit on memory.

use super::{Additions, Life, RecentFlips};
use crate::world::World;
use crate::world::grid::Bounds;

/// About 40 MB.
const TILES_FOR_ANY_PATTERN: usize = 64_000;

pub struct LifeWorld {
    pub life: Life,
    pub recent_flips: RecentFlips,
    pub additions: Additions,
    most_weight: usize,
}

impl LifeWorld {
    pub fn new(life: Life, additions: Additions) -> Self {
        let most_weight = TILES_FOR_ANY_PATTERN.max(life.weight() * 5 / 4);
        Self { life, recent_flips: RecentFlips::default(), additions, most_weight }
    }

    /// A full world stands still, as dropping some of its cells would make it wrong.
    fn is_full(&self) -> bool {
        self.life.weight() > self.most_weight
    }
}

impl World for LifeWorld {
    fn bounded_step(&mut self) -> u64 {
        let work_before = self.life.work();
        if !self.is_full() {
            self.additions.step(&mut self.life);
            self.recent_flips.add(&self.life);
        }
        self.life.work() - work_before
    }

    fn generation(&self) -> u64 {
        self.life.generation()
    }

    fn gather_flips(&mut self, area: Bounds) {
        self.recent_flips.restart(area);
    }

    fn is_still(&self) -> bool {
        let awaits_cells = self.additions.next_after(self.generation()).is_some();
        self.is_full() || (self.life.is_still() && !awaits_cells)
    }
}
