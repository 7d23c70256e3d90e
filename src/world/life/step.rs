//! One generation of all the tiles that are awake.
//!
//! A tile's two buffers take turns, so a step overwrites the cells of two generations ago. Where
//! it writes the same again, in the tile and along its neighbours' borders, the buffer after that
//! is already right too, and the tile sleeps. Still lifes and blinkers therefore cost nothing.
//!
//! A rule with letters has twelve buffers, so that more periods sleep. With dying states nothing
//! can have period 2, so there a tile sleeps once nothing in it changes. The buffers are even in number,
//! so all this holds too where two rules take turns.

use super::isotropic::{Deciding, DecisionTree};
use super::kernel::{AnyRule, Bits, Conway, Counting, Kernel, Neighbourhood, VECTORS};
use super::method::Method;
use super::tiles::{Links, Slot, Tiles};
use super::wake_list::{WakeBuffers, WakeList};
use crate::base::simd::with_vectors;
use crate::world::grid::set_bits;
use crate::world::rule::Rule;
use fearless_simd::Simd;

/// Returns the number of tiles computed.
pub fn step(tiles: &mut Tiles, buffers: &mut WakeBuffers, method: &Method) -> u64 {
    match method {
        Method::Conway => step_with(tiles, buffers, Conway),
        Method::Totalistic(rule) => step_with(tiles, buffers, *rule),
        Method::Isotropic(tree) => step_with(tiles, buffers, &**tree),
    }
}

/// Each case is compiled by itself, so that no kernel takes registers from another.
fn step_with(tiles: &mut Tiles, buffers: &mut WakeBuffers, rule: impl KernelSource) -> u64 {
    if tiles.dying.has_states() {
        with_vectors!(simd => step_awake::<_, true>(simd, tiles, buffers, &mut rule.kernel(simd)))
    } else {
        with_vectors!(simd => step_awake::<_, false>(simd, tiles, buffers, &mut rule.kernel(simd)))
    }
}

/// What a kernel is made from, once it is known for which vectors.
trait KernelSource {
    fn kernel<S: Simd>(self, simd: S) -> impl Kernel<S>;
}

impl KernelSource for Conway {
    #[inline(always)]
    fn kernel<S: Simd>(self, _: S) -> impl Kernel<S> {
        Counting(self)
    }
}

impl KernelSource for Rule {
    #[inline(always)]
    fn kernel<S: Simd>(self, _: S) -> impl Kernel<S> {
        Counting(AnyRule::new(self))
    }
}

impl KernelSource for &DecisionTree {
    #[inline(always)]
    fn kernel<S: Simd>(self, simd: S) -> impl Kernel<S> {
        Deciding::<S, VECTORS>::new(simd, self)
    }
}

#[inline(always)]
fn step_awake<S: Simd, const HAS_DYING: bool>(
    simd: S,
    tiles: &mut Tiles,
    buffers: &mut WakeBuffers,
    kernel: &mut impl Kernel<S>,
) -> u64 {
    let now = tiles.now.as_slice();
    let next = &mut tiles.older.back_mut().unwrap_or(&mut tiles.before)[..now.len()];
    let all_links = &tiles.links[..now.len()];
    let mut wake_list = WakeList::new(buffers, now.len());
    let mut computed: u64 = 0;
    for (index, awake) in tiles.awake.0.iter_mut().enumerate() {
        if *awake == 0 {
            continue;
        }
        computed += u64::from(awake.count_ones());
        let mut still_awake: u64 = 0;
        for bit in set_bits(*awake) {
            let slot = index * 64 + bit;
            let (links, next) = (&all_links[slot], &mut next[slot]);
            // Each branch makes its own mask, so that the changes stay in their register.
            let mut wake_mask = if links.is_whole {
                kernel.step(simd, neighbourhood(now, slot, links), next).wake_mask(simd)
            } else {
                links
                    .extent
                    .step(simd, neighbourhood(now, slot, links), next, kernel)
                    .wake_mask(simd)
            };
            if HAS_DYING {
                let has_dying = tiles.dying.step(simd, slot, &now[slot], next);
                let mut changes = links.extent.changes_between(&now[slot], next);
                changes.add_inner_if(has_dying);
                wake_mask = changes.wake_mask(simd);
            }
            still_awake |= u64::from(wake_mask.has_middle()) << bit;
            wake_list.add(slot as Slot, wake_mask.without_middle());
        }
        *awake = still_awake;
    }
    tiles.rotate();
    wake_list.wake_all(tiles);
    computed
}

#[inline(always)]
fn neighbourhood<'a>(cells: &'a [Bits], slot: usize, links: &Links) -> Neighbourhood<'a> {
    let at = |position: usize| &cells[links.neighbourhood[position] as usize];
    [at(0), at(1), at(2), at(3), &cells[slot], at(5), at(6), at(7), at(8)]
}
