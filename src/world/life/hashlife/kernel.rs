//! The middle leaf of four, some generations on.
//!
//! The four leaves are 32 rows of 32 cells, which fill four vectors of eight rows. Vector `v` holds
//! rows `v`, `v + 4` and so on, so the rows above and below are the vectors before and after it, as
//! in the tiles' kernel. What lies beyond the square is unknown, and the error that this makes
//! moves in by a cell in each generation. After eight, the middle 16 by 16 is still right.

use crate::base::simd::with_vectors;
use crate::world::grid::tree::Leaf;
use crate::world::life::isotropic::{Deciding, DecisionTree};
use crate::world::life::kernel::{AnyRule, Circuit, Conway};
use crate::world::life::lanes::{Count, Counts, Lanes, Logic};
use crate::world::life::method::Method;
use crate::world::life::row::Row;
use crate::world::rule::Rule;
use bytemuck::cast;
use fearless_simd::prelude::*;
use fearless_simd::{u16x8, u32x8};
use std::sync::Arc;

/// A rule of two states, made ready once for millions of leaves.
pub enum LeafRule {
    Conway,
    Totalistic(Box<AnyRule>),
    Isotropic(Arc<DecisionTree>),
}

impl LeafRule {
    pub fn of(rule: Rule) -> Self {
        let [method, _] = Method::pair(rule);
        match method {
            Method::Conway => Self::Conway,
            Method::Totalistic(rule) => Self::Totalistic(Box::new(AnyRule::new(rule))),
            Method::Isotropic(tree) => Self::Isotropic(tree),
        }
    }
}

/// `leaves` are in reading order, and `generations` up to eight.
pub fn middle_after(leaves: [&Leaf; 4], generations: u32, rule: &LeafRule) -> Leaf {
    with_vectors!(simd => {
        let rows = [
            vector_of(simd, leaves, 0),
            vector_of(simd, leaves, 1),
            vector_of(simd, leaves, 2),
            vector_of(simd, leaves, 3),
        ];
        middle_of(match rule {
            LeafRule::Conway => advance(rows, generations, &Conway),
            LeafRule::Totalistic(rule) => advance(rows, generations, &**rule),
            LeafRule::Isotropic(tree) => advance_isotropic(rows, generations, tree),
        })
    })
}

#[inline(always)]
fn vector_of<S: Simd>(simd: S, leaves: [&Leaf; 4], index: usize) -> Lanes<S> {
    let [north_west, north_east, south_west, south_east] = leaves;
    let west = u16x8::load_array(simd, cast([north_west.0[index], south_west.0[index]]));
    let east = u16x8::load_array(simd, cast([north_east.0[index], south_east.0[index]]));
    let (north, south) = west.interleave(east);
    north.combine(south).bitcast()
}

/// For each of eight rows, the one before it. The first gets the last.
#[inline(always)]
fn rows_before<S: Simd>(rows: Lanes<S>) -> Lanes<S> {
    rows.bitcast::<u32x8<S>>().rotate_elements_right::<1>().bitcast()
}

#[inline(always)]
fn rows_after<S: Simd>(rows: Lanes<S>) -> Lanes<S> {
    rows.bitcast::<u32x8<S>>().rotate_elements_left::<1>().bitcast()
}

#[inline(always)]
fn middle_of<S: Simd>(rows: [Lanes<S>; 4]) -> Leaf {
    let middle = |index: usize| {
        let rows: [u32; 8] = cast(rows[index].to_array());
        [(rows[2] >> 8) as u16, (rows[3] >> 8) as u16, (rows[4] >> 8) as u16, (rows[5] >> 8) as u16]
    };
    Leaf([middle(0), middle(1), middle(2), middle(3)])
}

#[inline(always)]
fn advance<S: Simd>(
    mut rows: [Lanes<S>; 4],
    generations: u32,
    circuit: &impl Circuit,
) -> [Lanes<S>; 4] {
    for _ in 0..generations {
        rows = step(rows, circuit);
    }
    rows
}

#[inline(always)]
fn advance_isotropic<S: Simd>(
    mut rows: [Lanes<S>; 4],
    generations: u32,
    tree: &DecisionTree,
) -> [Lanes<S>; 4] {
    #[inline(always)]
    fn row<S: Simd>(middle: Lanes<S>) -> Row<Lanes<S>> {
        Row { west: middle << 1, middle, east: middle >> 1 }
    }
    let mut deciding = Deciding::new(rows[0].simd, tree);
    for _ in 0..generations {
        let [a, b, c, d] = rows;
        rows = deciding.next(&[
            row(rows_before(d)),
            row(a),
            row(b),
            row(c),
            row(d),
            row(rows_after(a)),
        ]);
    }
    rows
}

/// Each cell's count of the two beside it, and of those and itself.
#[inline(always)]
fn counts<S: Simd>(alive: Lanes<S>) -> (Counts<S>, Counts<S>) {
    let (west, east) = (alive << 1, alive >> 1);
    let beside = Count { ones: west ^ east, twos: west & east };
    (beside, Logic::add(west, east, alive))
}

#[inline(always)]
fn step<S: Simd>(rows: [Lanes<S>; 4], circuit: &impl Circuit) -> [Lanes<S>; 4] {
    let (beside_0, across_0) = counts(rows[0]);
    let (beside_1, across_1) = counts(rows[1]);
    let (beside_2, across_2) = counts(rows[2]);
    let (beside_3, across_3) = counts(rows[3]);
    let above = Count { ones: rows_before(across_3.ones), twos: rows_before(across_3.twos) };
    let below = Count { ones: rows_after(across_0.ones), twos: rows_after(across_0.twos) };
    [
        circuit.next(rows[0], above, beside_0, across_1),
        circuit.next(rows[1], across_0, beside_1, across_2),
        circuit.next(rows[2], across_1, beside_2, across_3),
        circuit.next(rows[3], across_2, beside_3, below),
    ]
}
