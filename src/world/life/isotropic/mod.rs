//! The kernel for rules that look at the shape of a cell's neighbours, and not only at their count.
//!
//! One circuit for all such rules would be slow, as it has 102 cases. So each rule is made into a
//! small decision tree over facts such as "two edges are opposite". The kernel works out the facts
//! that the tree asks for, and then follows the tree for a whole tile at once. A rule with
//! few letters then costs little more than one with none.

mod facts;
mod tree;

use super::changes::Changes;
use super::kernel::{Bits, Kernel, Neighbourhood, VECTORS};
use super::lanes::{Lanes, lanes_after, lanes_before};
use super::row::Row;
use fearless_simd::prelude::*;
pub use tree::DecisionTree;
use tree::{ALWAYS, FIRST_DIGIT, FIRST_SHAPE_FACT, IS_ALIVE, Operation, PLANES};

/// For `N` vectors, in which the rows above and below those of one are the vectors before and after.
pub struct Deciding<'a, S: Simd, const N: usize> {
    tree: &'a DecisionTree,
    planes: [[Lanes<S>; N]; PLANES],
}

impl<'a, S: Simd, const N: usize> Deciding<'a, S, N> {
    #[inline(always)]
    pub fn new(simd: S, tree: &'a DecisionTree) -> Self {
        let mut planes = [[Lanes::splat(simd, 0); N]; PLANES];
        planes[ALWAYS] = [Lanes::splat(simd, u64::MAX); N];
        Self { tree, planes }
    }

    /// The next generation of all of `rows` but the first and the last.
    #[inline(always)]
    pub fn next(&mut self, rows: &[Row<Lanes<S>>]) -> [Lanes<S>; N] {
        let planes = &mut self.planes;
        let (mut above, mut here) = (rows[0].sum(), rows[1].sum());
        for vector in 0..N {
            let below = rows[vector + 2].sum();
            let [ones, twos, fours] = facts::count(above, rows[vector + 1], below);
            (above, here) = (here, below);
            planes[IS_ALIVE][vector] = rows[vector + 1].middle;
            planes[FIRST_DIGIT][vector] = ones;
            planes[FIRST_DIGIT + 1][vector] = twos;
            planes[FIRST_DIGIT + 2][vector] = fours;
        }
        // Written out, so that each fact is compiled into a loop of its own.
        macro_rules! work_out {
            ($($index:literal)*) => {$(
                if self.tree.used >> (FIRST_SHAPE_FACT + $index) & 1 == 1 {
                    for vector in 0..N {
                        planes[FIRST_SHAPE_FACT + $index][vector] =
                            facts::shape_fact($index, rows[vector], rows[vector + 1], rows[vector + 2]);
                    }
                }
            )*};
        }
        work_out!(0 1 2 3 4 5 6 7 8);

        self.decide()
    }

    #[inline(always)]
    fn decide(&mut self) -> [Lanes<S>; N] {
        let mut answer = self.planes[ALWAYS];
        // Closures would not be compiled for the caller's instructions.
        macro_rules! update {
            ($cells:ident, $($plane:ident),* => $new:expr) => {
                for (vector, cells) in answer.iter_mut().enumerate() {
                    // The remainder spares a check of the bounds.
                    $(let $plane = self.planes[usize::from($plane) % PLANES][vector];)*
                    let $cells = *cells;
                    *cells = $new;
                }
            };
        }
        for &operation in &self.tree.operations {
            match operation {
                Operation::Load(plane) => update!(_cells, plane => plane),
                Operation::Store(plane) => self.planes[usize::from(plane) % PLANES] = answer,
                Operation::And(fact) => update!(cells, fact => cells & fact),
                Operation::AndNot(fact) => update!(cells, fact => cells & !fact),
                Operation::Or(fact) => update!(cells, fact => cells | fact),
                Operation::OrNot(fact) => update!(cells, fact => cells | !fact),
                Operation::ReplaceIf { fact, other } => {
                    update!(cells, fact, other => cells ^ (cells ^ other) & fact)
                }
                Operation::ReplaceUnless { fact, other } => {
                    update!(cells, fact, other => other ^ (cells ^ other) & fact)
                }
            }
        }
        answer
    }
}

impl<S: Simd> Kernel<S> for Deciding<'_, S, VECTORS> {
    #[inline(always)]
    fn step(&mut self, simd: S, tiles: Neighbourhood<'_>, next: &mut Bits) -> Changes {
        let outside: Row<Lanes<S>> = Row::outside(simd, tiles);
        let mut rows = [outside; VECTORS + 2];
        for vector in 0..VECTORS {
            rows[vector + 1] = Row::of(simd, tiles, vector);
        }
        let (first, last) = (rows[1], rows[VECTORS]);
        rows[0] = Row {
            west: lanes_before(last.west, outside.west),
            middle: lanes_before(last.middle, outside.middle),
            east: lanes_before(last.east, outside.east),
        };
        rows[VECTORS + 1] = Row {
            west: lanes_after(first.west, outside.west),
            middle: lanes_after(first.middle, outside.middle),
            east: lanes_after(first.east, outside.east),
        };

        let cells = self.next(&rows);
        let top = cells[0] ^ Lanes::load_array(simd, next.0[0]);
        let bottom = cells[VECTORS - 1] ^ Lanes::load_array(simd, next.0[VECTORS - 1]);
        let mut any = top;
        for (cells, next) in cells.iter().zip(&mut next.0) {
            any |= *cells ^ Lanes::load_array(simd, *next);
            *next = cells.to_array();
        }
        Changes::of_vectors(any, top, bottom)
    }
}
