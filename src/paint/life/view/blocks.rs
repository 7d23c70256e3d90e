//! A tree as a grid of square blocks, each with a shade for how many of its cells live.

use crate::world::grid::tree::{Leaf, NodeId, Square, Tree};
use crate::world::grid::{Bounds, Cell};
use rustc_hash::FxHashMap;

/// Blocks are worked out for a square of the tree at a time, so that a square that comes again is
/// only copied. Such a patch has 2^this blocks to a side.
const PATCH_LEVELS: u8 = 4;
const PATCH: usize = 1 << PATCH_LEVELS;
/// The shade of a block with a single cell, however large, so that what is sparse still shows.
const FAINTEST: f32 = 0.4;

type Patch<T> = [[T; PATCH]; PATCH];

/// How blocks of one level are shaded.
#[derive(Clone, Copy)]
pub struct Shading {
    /// A block has 2^this cells to a side.
    pub level: u8,
    /// The population at which a block of this level, and one of the next, has its full shade.
    pub full: [f32; 2],
    /// How much of a block's shade is that of the larger one that it is in. As that nears 1, the
    /// next level can take over unseen.
    pub coarseness: f32,
}

#[derive(Default)]
pub struct Blocks {
    /// In blocks, and made of whole patches.
    pub region: Bounds,
    pub shades: Vec<u8>,
    /// The cells in the region.
    pub population: u64,
    patches: FxHashMap<NodeId, Patch<u8>>,
}

impl Blocks {
    pub fn fill(&mut self, tree: &Tree, visible: Bounds, shading: Shading) {
        let patch_level = shading.level + PATCH_LEVELS;
        let round_down = |at: i64| at >> patch_level << PATCH_LEVELS;
        self.region = Bounds {
            left: round_down(visible.left),
            top: round_down(visible.top),
            right: round_down(visible.right) + PATCH as i64,
            bottom: round_down(visible.bottom) + PATCH as i64,
        };
        let width = self.region.width() as usize;
        self.shades.clear();
        // With a row to spare, as each pixel looks at the next block too.
        self.shades.resize(width * (self.region.height() as usize + 1) + 1, 0);
        self.patches.clear();
        self.population = 0;
        tree.each_square(patch_level, visible, &mut |square| {
            // A smaller square is a quarter of the root, and lies in another corner of each patch.
            if square.level < patch_level {
                self.patches.clear();
            }
            let patch =
                self.patches.entry(square.id).or_insert_with(|| patch_of(tree, square, shading));
            let left = (round_down(square.corner.x) - self.region.left) as usize;
            let top = (round_down(square.corner.y) - self.region.top) as usize;
            for (y, row) in patch.iter().enumerate() {
                self.shades[(top + y) * width + left..][..PATCH].copy_from_slice(row);
            }
            self.population = self.population.saturating_add(tree.population_of(square.id));
        });
    }

    pub fn row(&self, y: i64) -> &[u8] {
        let width = self.region.width() as usize;
        &self.shades[(y - self.region.top) as usize * width..][..=width]
    }
}

fn patch_of(tree: &Tree, square: Square, shading: Shading) -> Patch<u8> {
    let mut counts: Patch<f32> = Patch::default();
    count(tree, square, shading.level, &mut counts);
    let shade = |count: f32, full: f32| {
        if count == 0.0 { 0.0 } else { (count / full).sqrt().clamp(FAINTEST, 1.0) * 255.0 }
    };
    let mut patch = Patch::default();
    for y in (0..PATCH).step_by(2) {
        for x in (0..PATCH).step_by(2) {
            let four = [(x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)];
            let sum: f32 = four.iter().map(|&(x, y)| counts[y][x]).sum();
            if sum == 0.0 {
                continue;
            }
            let coarse = shade(sum, shading.full[1]) * shading.coarseness;
            for (x, y) in four {
                patch[y][x] = (coarse
                    + shade(counts[y][x], shading.full[0]) * (1.0 - shading.coarseness))
                    as u8;
            }
        }
    }
    patch
}

fn count(tree: &Tree, square: Square, level: u8, counts: &mut Patch<f32>) {
    let mut add = |cell: Cell, count: f32| {
        counts[(cell.y >> level) as usize % PATCH][(cell.x >> level) as usize % PATCH] += count
    };
    if square.level <= level {
        add(square.corner, tree.population_of(square.id) as f32);
    } else if square.level == Leaf::LEVEL {
        for (x, y) in tree.leaf(square.id).places() {
            add(square.corner.moved(x as i64, y as i64), 1.0);
        }
    } else {
        for quarter in tree.quarters(square) {
            count(tree, quarter, level, counts);
        }
    }
}
