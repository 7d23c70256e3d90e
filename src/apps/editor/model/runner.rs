//! Running the board, on whichever engine keeps up.
//!
//! Tiles are stepped here. A tree is stepped by HashLife on its own thread, so a step may come late.
//! When the tiles fall behind at top speed, HashLife starts from the same generation, and takes over
//! if it overtakes them.

use crate::world::World;
use crate::world::life::Life;
use crate::world::life::hashlife::{HashLife, TreeLife, TreeWorld};
use crate::world::life::universe::Universe;

/// Tiles stepped between two looks at the input: a few milliseconds' worth.
const WORK_A_FRAME: u64 = 150_000;
const MOST_BYTES: usize = 256 << 20;
/// At top speed, a frame of a tree spans this share of its side in generations, within these bounds.
const SIDE_A_STRIDE: i64 = 8;
const STRIDES: [u64; 2] = [32, 4_096];
/// The ticks that HashLife gets to overtake in. After each failure, the wait for the next try doubles.
const TRIAL_TICKS: u64 = 80;

#[derive(Default)]
pub struct Runner {
    ahead: Option<Ahead>,
    /// The ticks in which the tiles fell behind, and that count at the next trial.
    late_ticks: u64,
    next_trial: u64,
}

struct Ahead {
    world: TreeWorld,
    is_at_top_speed: bool,
}

impl Ahead {
    fn new(now: TreeLife, is_at_top_speed: bool) -> Self {
        let [least, most] = STRIDES;
        let top_stride = ((now.tree.bounds().long_side() / SIDE_A_STRIDE) as u64)
            .next_power_of_two()
            .clamp(least, most);
        let stride = if is_at_top_speed { top_stride } else { 1 };
        let (tree, rule) = (now.tree.clone(), now.rule);
        let world =
            TreeWorld::new(now, move || HashLife::new(&tree, rule, MOST_BYTES), move |_| stride);
        Self { world, is_at_top_speed }
    }
}

impl Runner {
    /// Must be called when the board is changed in any other way than by `tick`.
    pub fn restart(&mut self) {
        *self = Self::default();
    }

    /// Moves on by so many generations, which for a tree is one or else top speed. False if the
    /// generation is not ready, and must be asked for again.
    pub fn tick(&mut self, universe: &mut Universe, generations: u64) -> bool {
        let is_at_top_speed = generations > 1;
        if self.ahead.as_ref().is_some_and(|ahead| ahead.is_at_top_speed != is_at_top_speed) {
            self.restart();
        }
        if !is_at_top_speed && self.ahead.is_none() {
            universe.unpack_if_small();
        }
        match universe {
            Universe::Tiles(life) => {
                if let Some(overtaken) = self.tick_tiles(life, generations) {
                    *universe = Universe::Tree(overtaken);
                }
                true
            }
            Universe::Tree(now) => {
                let world = &mut self
                    .ahead
                    .get_or_insert_with(|| Ahead::new(now.clone(), is_at_top_speed))
                    .world;
                let is_ready = world.take_frame();
                *now = world.now.clone();
                is_ready || world.is_still()
            }
        }
    }

    /// Returns HashLife's generation, if that has overtaken.
    fn tick_tiles(&mut self, life: &mut Life, generations: u64) -> Option<TreeLife> {
        let (work, end) = (life.work(), life.generation() + generations);
        while life.generation() < end && life.work() - work < WORK_A_FRAME {
            life.step();
        }
        if life.generation() == end || !HashLife::can_step(life.rule(), life.board()) {
            self.ahead = None;
            return None;
        }
        self.late_ticks += 1;
        if self.ahead.is_none() && self.late_ticks > self.next_trial {
            self.ahead = Some(Ahead::new(TreeLife::of_tiles(life), true));
            self.next_trial = self.late_ticks;
            return None;
        }
        let world = &mut self.ahead.as_mut()?.world;
        while world.generation() <= life.generation() && world.take_frame() {}
        // One frame may be a long way ahead however long it took, so the next must be ready too.
        if world.generation() > life.generation() && world.take_frame() {
            return Some(world.now.clone());
        }
        if self.late_ticks - self.next_trial > TRIAL_TICKS {
            self.ahead = None;
            self.next_trial = self.late_ticks * 2;
        }
        None
    }
}
