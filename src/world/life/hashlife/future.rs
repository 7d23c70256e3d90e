//! HashLife's one recursion: what becomes of the middle of a square.
//!
//! Nothing moves faster than a cell a generation, so a square of side 4n decides its middle half
//! for n generations. That follows from nine overlapping squares of side 2n, whose middles make
//! four more, whose middles make the answer. Each answer is kept with its square, and a square that
//! comes again, anywhere and at any time, costs one look.

use super::kernel::{LeafRule, middle_after};
use super::store::{Future, Store};
use crate::world::grid::tree::{Children, Leaf, NodeId, Tree};
use crate::world::rule::Rule;

/// The memory is checked once in so much work.
const CHECK_INTERVAL: u64 = 64;

pub struct Solver {
    pub store: Store,
    rule: LeafRule,
    /// The squares worked out so far: a measure of effort that is the same on every machine.
    pub work: u64,
    /// It gives up at so much work, or once the store has so many bytes.
    pub most_work: u64,
    pub most_bytes: usize,
    pub next_check: u64,
    /// The squares that it was working on when it gave up. If they are kept, it carries on from there.
    pub unfinished: Vec<NodeId>,
}

impl Solver {
    pub fn new(rule: Rule, most_bytes: usize) -> Self {
        Self {
            store: Store::new(),
            rule: LeafRule::of(rule),
            work: 0,
            most_work: 0,
            most_bytes,
            next_check: 0,
            unfinished: Vec::new(),
        }
    }

    /// The middle of the node after 2^step generations, or after a quarter of its side if that is
    /// less. None if it gave up.
    #[inline(always)]
    pub fn future(&mut self, id: NodeId, level: u8, step: u8) -> Option<NodeId> {
        let step = step.min(level - 2);
        let known = self.store.nodes.items[id.0 as usize].future.after(step);
        if known.is_some() || id == NodeId::EMPTY {
            return Some(known.unwrap_or_default());
        }
        self.work += 1;
        let future = if level == Tree::LEAST_LEVEL {
            self.of_leaves(id, step)
        } else {
            self.of_nodes(id, level, step)?
        };
        self.store.nodes.items[id.0 as usize].future = Future::new(future, step);
        Some(future)
    }

    #[inline(never)]
    fn of_leaves(&mut self, id: NodeId, step: u8) -> NodeId {
        let leaves = self.store.leaves_of(self.store.children(id));
        let leaf = middle_after(leaves, 1 << step, &self.rule);
        self.store.leaf(leaf)
    }

    #[inline(never)]
    fn of_nodes(&mut self, id: NodeId, level: u8, step: u8) -> Option<NodeId> {
        if self.work >= self.next_check {
            if self.work >= self.most_work || self.store.bytes() >= self.most_bytes {
                return None;
            }
            self.next_check = self.work + CHECK_INTERVAL;
        }
        let corners = self.store.children(id);
        // These are written out, as the compiler does not always inline an array's `map`.
        let [a, b] = [self.store.children(corners[0]), self.store.children(corners[1])];
        let [c, d] = [self.store.children(corners[2]), self.store.children(corners[3])];
        let [north, west, middle, east, south] = self.store.several_nodes([
            [a[1], b[0], a[3], b[2]],
            [a[2], a[3], c[0], c[1]],
            [a[3], b[2], c[1], d[0]],
            [b[2], b[3], d[0], d[1]],
            [c[1], d[0], c[3], d[2]],
        ]);
        let nine =
            [corners[0], north, corners[1], west, middle, east, corners[2], south, corners[3]];
        let middles = self.futures(nine, level - 1, step)?;
        let four = |first: usize| {
            [middles[first], middles[first + 1], middles[first + 3], middles[first + 4]]
        };
        let fours = [four(0), four(1), four(3), four(4)];
        if step < level - 2 {
            // The nine have already gone all the way.
            let quarters = self.middles_of(fours, level - 2);
            return Some(self.store.node(quarters));
        }
        let four = self.store.several_nodes(fours);
        let Some(quarters) = self.futures(four, level - 1, step) else {
            self.unfinished.extend(nine.into_iter().chain(middles));
            return None;
        };
        Some(self.store.node(quarters))
    }

    #[inline(always)]
    fn futures<const COUNT: usize>(
        &mut self,
        ids: [NodeId; COUNT],
        level: u8,
        step: u8,
    ) -> Option<[NodeId; COUNT]> {
        let mut futures = [NodeId::EMPTY; COUNT];
        for index in 0..COUNT {
            let Some(future) = self.future(ids[index], level, step) else {
                self.unfinished.extend(ids.into_iter().chain(futures));
                return None;
            };
            futures[index] = future;
        }
        Some(futures)
    }

    /// The middle of each four squares of this level, as it is.
    #[inline(always)]
    fn middles_of(&mut self, fours: [Children; 4], level: u8) -> Children {
        if level == Leaf::LEVEL {
            return fours.map(|four| self.store.leaf(Leaf::middle_of(self.store.leaves_of(four))));
        }
        let mut middles = fours;
        for four in &mut middles {
            for (index, square) in four.iter_mut().enumerate() {
                *square = self.store.children(*square)[3 - index];
            }
        }
        self.store.several_nodes(middles)
    }
}
