//! HashLife on a thread of its own, which runs some frames ahead. Whoever draws gets each frame as
//! a tree, and never waits for a step.

use super::{HashLife, Stop};
use crate::world::World;
use crate::world::grid::tree::Tree;
use crate::world::life::Life;
use crate::world::pattern::Pattern;
use crate::world::rule::Rule;
use flume::{Receiver, Sender, TryRecvError};
use std::sync::Arc;

/// The frames that wait take about so many squares together, and are at most so many.
const WAITING_SQUARES: usize = 500_000;
const MOST_WAITING_FRAMES: usize = 24;
/// The thread looks whether it is still wanted after so much work: a few milliseconds.
const WORK_A_SLICE: u64 = 30_000;
/// The work that is reported is a mean over about so many frames, as those that wait even it out.
const EVENED_FRAMES: u64 = 16;

/// One generation.
#[derive(Clone, Debug)]
pub struct TreeLife {
    pub tree: Arc<Tree>,
    pub rule: Rule,
    pub generation: u64,
}

impl TreeLife {
    pub fn of_pattern(pattern: &Pattern) -> Self {
        Self { tree: pattern.tree(), rule: pattern.rule, generation: 0 }
    }

    /// They must be on the plane, and have two states.
    pub fn of_tiles(life: &Life) -> Self {
        Self { tree: Arc::new(life.tree()), rule: life.rule(), generation: life.generation() }
    }
}

/// Dropping it ends the thread, and frees the engine's memory.
pub struct TreeWorld {
    pub now: TreeLife,
    /// Whether `advance` waits for a frame that is late, as it may when time is not real.
    pub waits: bool,
    frames: Receiver<Frame>,
    next: Result<Frame, TryRecvError>,
    /// Generations that are due but have not been taken.
    owed: u64,
    mean_work: u64,
}

struct Frame {
    tree: Tree,
    stride: u64,
    work: u64,
}

impl TreeWorld {
    /// `engine` is called on the thread, and must give one that is at `now`. `stride` says how many
    /// generations the frame after a generation spans. A power of two is by far the cheapest.
    pub fn new(
        now: TreeLife,
        engine: impl FnOnce() -> HashLife + Send + 'static,
        stride: impl Fn(u64) -> u64 + Send + 'static,
    ) -> Self {
        let (sender, frames) =
            flume::bounded((WAITING_SQUARES / now.tree.size()).min(MOST_WAITING_FRAMES));
        crate::base::job::detach(move || make_frames(engine(), stride, &sender));
        Self { now, waits: false, frames, next: Err(TryRecvError::Empty), owed: 0, mean_work: 0 }
    }

    /// None if the next frame is not ready.
    fn next_stride(&mut self) -> Option<u64> {
        if self.next.is_err() {
            self.next = if self.waits {
                self.frames.recv().map_err(|_| TryRecvError::Disconnected)
            } else {
                self.frames.try_recv()
            };
        }
        self.next.as_ref().ok().map(|frame| frame.stride)
    }

    /// Moves on to the next frame, and says whether that was ready.
    pub fn take_frame(&mut self) -> bool {
        if self.next_stride().is_none() {
            return false;
        }
        if let Ok(Frame { tree, stride, work }) =
            std::mem::replace(&mut self.next, Err(TryRecvError::Empty))
        {
            self.now.tree = Arc::new(tree);
            self.now.generation += stride;
            self.mean_work = (self.mean_work * (EVENED_FRAMES - 1) + work) / EVENED_FRAMES;
        }
        true
    }
}

/// Ends when it is not wanted, or when the pattern has outgrown the memory or the coordinates.
fn make_frames(mut engine: HashLife, stride: impl Fn(u64) -> u64, frames: &Sender<Frame>) {
    loop {
        let work_before = engine.work();
        let stride = stride(engine.generation());
        let Some(generation) = engine.generation().checked_add(stride) else { return };
        while let Err(stop) = engine.advance_to(generation, WORK_A_SLICE) {
            if stop == Stop::OutOfMemory || frames.is_disconnected() {
                return;
            }
        }
        let tree = engine.tree();
        let work = engine.work() - work_before + tree.size() as u64 / 2;
        if tree.root_square().is_none() || frames.send(Frame { tree, stride, work }).is_err() {
            return;
        }
    }
}

impl World for TreeWorld {
    fn bounded_step(&mut self) -> u64 {
        if self.take_frame() { self.mean_work } else { 0 }
    }

    fn generation(&self) -> u64 {
        self.now.generation
    }

    fn is_still(&self) -> bool {
        matches!(self.next, Err(TryRecvError::Disconnected))
    }

    /// Its work is done on another thread, so it counts for less: a caller that rests in proportion
    /// keeps that thread under half a core.
    fn advance(&mut self, steps: u64, _budget: u64) -> u64 {
        self.owed += steps;
        let mut work: u64 = 0;
        loop {
            match self.next_stride() {
                Some(stride) if stride <= self.owed => self.owed -= stride,
                Some(_) => return work,
                // A late frame slows the scene down, and is not made up for in a rush.
                None => {
                    self.owed = 0;
                    return work;
                }
            }
            work += self.bounded_step();
            if self.owed == 0 {
                return work;
            }
        }
    }
}
