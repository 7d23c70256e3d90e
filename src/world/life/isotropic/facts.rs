//! Facts about a cell's neighbours that stay true when those are turned or mirrored. Together they
//! tell all 51 shapes apart.

use crate::world::life::lanes::{Count, Logic};
use crate::world::life::row::Row;

/// The binary digits of the count of neighbours, in which eight is 0.
#[inline(always)]
pub fn count<V: Logic>(above: Count<V>, beside: Row<V>, below: Count<V>) -> [V; 3] {
    let low = V::add(above.ones, below.ones, beside.west ^ beside.east);
    let high = V::add(above.twos, below.twos, beside.west & beside.east);
    [low.ones, high.ones ^ low.twos, high.twos ^ high.ones & low.twos]
}

/// The facts beyond the count.
pub const SHAPE_FACTS: usize = 9;

/// The one of those with this index. An edge is a neighbour that is no corner. The cheapest are first.
#[inline(always)]
pub fn shape_fact<V: Logic>(index: usize, above: Row<V>, beside: Row<V>, below: Row<V>) -> V {
    let Row { west: nw, middle: n, east: ne } = above;
    let Row { west: w, east: e, .. } = beside;
    let Row { west: sw, middle: s, east: se } = below;
    match index {
        // An odd number of edges.
        0 => n ^ s ^ e ^ w,
        // Two edges that are opposite.
        1 => n & s | e & w,
        // Just two edges, which are not opposite.
        2 => (n ^ s) & (e ^ w),
        // All four edges.
        3 => n & s & e & w,
        // Two corners that are opposite.
        4 => ne & sw | nw & se,
        // Just two corners, which are not opposite.
        5 => (ne ^ sw) & (nw ^ se),
        // An odd number of pairs of an edge and a corner beside it.
        6 => (n ^ e) & ne ^ (s ^ e) & se ^ (s ^ w) & sw ^ (n ^ w) & nw,
        // A corner between two edges.
        7 => n & (e & ne | w & nw) | s & (e & se | w & sw),
        // An edge between two corners.
        _ => ne & (n & nw | e & se) | sw & (s & se | w & nw),
    }
}
