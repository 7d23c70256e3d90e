//! One generation of one tile, 256 cells at a time.
//!
//! A tile is 32 rows of 64 cells, a word for each row. The rows are dealt into eight vectors of
//! four lanes, so that vector `v` holds rows `v`, `v + 8`, `v + 16` and `v + 24`:
//!
//! ```text
//!            lane 0  lane 1  lane 2  lane 3
//! vector 0   row 0   row 8   row 16  row 24
//! vector 1   row 1   row 9   row 17  row 25
//! ...
//! vector 7   row 7   row 15  row 23  row 31
//! ```
//!
//! The rows above and below those of a vector are then simply the vectors before and after it,
//! and words change lanes only at the two ends. Neighbours are counted by an adder network in
//! which each binary digit of the count is a vector of its own. The sum of each three cells side
//! by side is made once, and serves both the row above and the row below.

use super::changes::Changes;
use super::lanes::{Count, Counts, Lanes, Logic, lanes_after, lanes_before};
use super::row::Row;
use crate::world::grid::TileMask;
use crate::world::rule::Rule;
use fearless_simd::prelude::*;

pub const VECTORS: usize = 8;

/// A tile's cells in the kernel's order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(64))]
pub struct Bits(pub [[u64; 4]; VECTORS]);

impl Bits {
    #[inline(always)]
    pub fn row(&self, y: usize) -> u64 {
        self.0[y % VECTORS][y / VECTORS]
    }

    #[inline(always)]
    pub fn row_mut(&mut self, y: usize) -> &mut u64 {
        &mut self.0[y % VECTORS][y / VECTORS]
    }

    #[inline(always)]
    pub fn words(&self) -> &[u64] {
        self.0.as_flattened()
    }

    pub fn is_empty(&self) -> bool {
        self.words().iter().fold(0, |any, word| any | word) == 0
    }

    /// Takes over the `cells` of `source`.
    pub fn write(&mut self, cells: TileMask, source: TileMask) {
        for (y, (cells, source)) in cells.0.into_iter().zip(source.0).enumerate() {
            *self.row_mut(y) = self.row(y) & !cells | source & cells;
        }
    }

    pub fn to_mask(self) -> TileMask {
        TileMask(std::array::from_fn(|y| self.row(y)))
    }
}

/// Three rows of three tiles, in reading order, around the one that is stepped.
pub type Neighbourhood<'a> = [&'a Bits; 9];

/// A way to step one tile in a rule of two states.
pub trait Kernel<S> {
    /// Writes the middle tile's next generation over `next`, and says where that changed `next`.
    fn step(&mut self, simd: S, tiles: Neighbourhood<'_>, next: &mut Bits) -> Changes;
}

/// The kernel for a totalistic rule.
pub struct Counting<C>(pub C);

impl<S: Simd, C: Circuit> Kernel<S> for Counting<C> {
    #[inline(always)]
    fn step(&mut self, simd: S, tiles: Neighbourhood<'_>, next: &mut Bits) -> Changes {
        step(simd, tiles, next, &self.0)
    }
}

/// A totalistic rule as a circuit.
pub trait Circuit {
    /// A cell has `low` neighbours, and twice `high` more.
    fn decide<S: Simd>(&self, alive: Lanes<S>, low: Counts<S>, high: Counts<S>) -> Lanes<S>;

    #[inline(always)]
    fn next<S: Simd>(
        &self,
        alive: Lanes<S>,
        above: Counts<S>,
        beside: Counts<S>,
        below: Counts<S>,
    ) -> Lanes<S> {
        let low = Logic::add(above.ones, below.ones, beside.ones);
        let high = Logic::add(above.twos, below.twos, beside.twos);
        self.decide(alive, low, high)
    }
}

pub struct Conway;

impl Circuit for Conway {
    #[inline(always)]
    fn decide<S: Simd>(&self, alive: Lanes<S>, low: Counts<S>, high: Counts<S>) -> Lanes<S> {
        let odd_twos = high.ones ^ low.twos;
        let two_or_three = odd_twos ^ odd_twos & high.twos;
        two_or_three & (low.ones | alive)
    }
}

/// Any totalistic rule, as a sum of products (over XOR and AND) of a cell's state and its count's digits.
pub struct AnyRule {
    /// Whether each product is in the sum; bit 0 of the index is the state, bits 1 to 3 the digits.
    products: [[u64; 4]; 16],
    /// What eight neighbours change, for a dead cell and for a live one. Their low digits are 0.
    eight: [[u64; 4]; 2],
}

impl AnyRule {
    pub fn new(rule: Rule) -> Self {
        let mut products: [bool; 16] =
            std::array::from_fn(|index| rule.lives(index & 1 == 1, index >> 1));
        for input in [1, 2, 4, 8] {
            for index in (0..16).filter(|index| index & input != 0) {
                products[index] ^= products[index ^ input];
            }
        }
        let [dead, live] = [false, true].map(|alive| rule.lives(alive, 8) != rule.lives(alive, 0));
        let everywhere = |set: bool| [if set { u64::MAX } else { 0 }; 4];
        Self { products: products.map(everywhere), eight: [dead, dead != live].map(everywhere) }
    }

    #[inline(always)]
    fn four_products<S: Simd>(&self, first: usize, alive: Lanes<S>, ones: Lanes<S>) -> Lanes<S> {
        let products = &self.products[first..];
        two_products(products, alive) ^ two_products(&products[2..], alive) & ones
    }
}

#[inline(always)]
fn two_products<S: Simd>(products: &[[u64; 4]], alive: Lanes<S>) -> Lanes<S> {
    Lanes::load_array(alive.simd, products[0]) ^ Lanes::load_array(alive.simd, products[1]) & alive
}

impl Circuit for AnyRule {
    #[inline(always)]
    fn decide<S: Simd>(&self, alive: Lanes<S>, low: Counts<S>, high: Counts<S>) -> Lanes<S> {
        let (twos, carry) = (high.ones ^ low.twos, high.ones & low.twos);
        let (fours, eights) = (high.twos ^ carry, high.twos & carry);
        let under_four =
            self.four_products(0, alive, low.ones) ^ self.four_products(4, alive, low.ones) & twos;
        let over_four =
            self.four_products(8, alive, low.ones) ^ self.four_products(12, alive, low.ones) & twos;
        under_four ^ over_four & fours ^ two_products(&self.eight, alive) & eights
    }
}

/// One vector of rows: its cells, and their counts without and with the cell in the middle.
#[derive(Clone, Copy)]
struct Rows<S: Simd> {
    alive: Lanes<S>,
    beside: Counts<S>,
    across: Counts<S>,
}

#[inline(always)]
fn rows<S: Simd>(simd: S, tiles: Neighbourhood<'_>, vector: usize) -> Rows<S> {
    let row: Row<Lanes<S>> = Row::of(simd, tiles, vector);
    let beside = Count { ones: row.west ^ row.east, twos: row.west & row.east };
    Rows { alive: row.middle, beside, across: row.sum() }
}

#[inline(always)]
fn step<S: Simd>(
    simd: S,
    tiles: Neighbourhood<'_>,
    next: &mut Bits,
    circuit: &impl Circuit,
) -> Changes {
    let (first, last) = (rows(simd, tiles, 0), rows(simd, tiles, VECTORS - 1));
    let outside: Counts<S> = Row::outside(simd, tiles).sum();
    let mut above = Count {
        ones: lanes_before(last.across.ones, outside.ones),
        twos: lanes_before(last.across.twos, outside.twos),
    };
    let end = Count {
        ones: lanes_after(first.across.ones, outside.ones),
        twos: lanes_after(first.across.twos, outside.twos),
    };

    // Written out, because as a loop the compiler keeps the rows on the stack.
    let mut here = first;
    macro_rules! advance {
        ($vector:expr, $following:expr) => {{
            let following: Rows<S> = $following;
            let cells = circuit.next(here.alive, above, here.beside, following.across);
            let changed = cells ^ Lanes::load_array(simd, next.0[$vector]);
            next.0[$vector] = cells.to_array();
            (above, here) = (here.across, following);
            changed
        }};
    }
    let top = advance!(0, rows(simd, tiles, 1));
    let any = top
        | advance!(1, rows(simd, tiles, 2))
        | advance!(2, rows(simd, tiles, 3))
        | advance!(3, rows(simd, tiles, 4));
    let any = any
        | advance!(4, rows(simd, tiles, 5))
        | advance!(5, rows(simd, tiles, 6))
        | advance!(6, last);
    let cells = circuit.next(here.alive, above, here.beside, end);
    let bottom = cells ^ Lanes::load_array(simd, next.0[VECTORS - 1]);
    next.0[VECTORS - 1] = cells.to_array();

    Changes::of_vectors(any | bottom, top, bottom)
}
