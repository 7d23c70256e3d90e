//! Life: sparse, tiled and bit-parallel.

pub mod classify;
pub(crate) mod hashlife;
pub(crate) mod jump;
mod kernel;
mod lanes;
mod partial_tile;
mod recent_flips;
pub(crate) mod soup;
mod step;
#[cfg(test)]
pub mod tests;
mod tiles;
pub(crate) mod universe;
mod world;

use crate::grid::tree::{Leaf, Tree};
use crate::grid::{Board, Bounds, Cell, TileId, TileMask};
use crate::pattern::{Pattern, Rule};
use hashlife::TreeLife;
use kernel::WakeMask;
use lanes::Instructions;
pub(crate) use recent_flips::RecentFlips;
pub(crate) use step::Census;
use step::{CensusJob, Scratch, StepJob};
use tiles::{NO_TILE, Slot, Tiles};
pub(crate) use world::LifeWorld;

/// A world of Life. A step costs time only where something is changing.
///
/// ```
/// use lifescreen::{Board, Cell, Life, Rule};
///
/// let blinker = [Cell::new(-1, 0), Cell::new(0, 0), Cell::new(1, 0)];
/// let mut life = Life::new(blinker, Rule::CONWAY, Board::PLANE);
/// life.step();
/// assert_eq!(life.cells(), [Cell::new(0, -1), Cell::new(0, 0), Cell::new(0, 1)]);
/// assert_eq!(life.flips().len(), 4);
/// ```
#[derive(Clone, Debug)]
pub struct Life {
    tiles: Tiles,
    rule: Rule,
    instructions: Instructions,
    scratch: Scratch,
    /// Tiles whose cells did not come from a step, and so must be computed twice before they sleep.
    edited: Vec<Slot>,
    generation: u64,
    work: u64,
}

impl Life {
    /// A world at generation 0. Cells off the board are carried round a torus, and lost at a wall.
    pub fn new(cells: impl IntoIterator<Item = Cell>, rule: Rule, board: Board) -> Self {
        let mut life = Self {
            tiles: Tiles::new(board),
            rule,
            instructions: Instructions::best(),
            scratch: Scratch::default(),
            edited: Vec::new(),
            generation: 0,
            work: 0,
        };
        for cell in cells {
            life.set(cell, true);
        }
        life
    }

    pub(crate) fn of(pattern: &Pattern) -> Self {
        if !pattern.is_tree() {
            return Self::new(pattern.placed_cells(), pattern.rule, pattern.board);
        }
        let whole = TreeLife { tree: pattern.tree(), rule: pattern.rule, generation: 0 };
        Self::of_tree(&whole, pattern.bounds())
    }

    /// The leaves that hold some of `region`, on the plane.
    pub(crate) fn of_tree(source: &TreeLife, region: Bounds) -> Self {
        let mut life = Self::new([], source.rule, Board::PLANE);
        life.generation = source.generation;
        source.tree.each_square(Leaf::LEVEL, region, &mut |square| {
            let id = TileId::of(square.corner);
            let slot = life.tiles.slot_or_new(id);
            let (left, top) =
                (square.corner.x - id.corner().x, (square.corner.y - id.corner().y) as usize);
            let cells = &mut life.tiles.now[slot as usize];
            for y in 0..Leaf::SIDE {
                *cells.row_mut(top + y) |= u64::from(source.tree.leaf(square.id).row(y)) << left;
            }
            if life.edited.last() != Some(&slot) {
                life.edited.push(slot);
            }
        });
        for &slot in &life.edited {
            let mask = life.tiles.now[slot as usize].to_mask();
            life.tiles.wake(slot, WakeMask::of_changes(mask.columns(), mask.0[0], mask.0[31], 63));
        }
        life
    }

    /// It must be on the plane.
    pub(crate) fn tree(&self) -> Tree {
        Tree::of_tiles(self.tile_ids().map(|id| (id, self.live(id))))
    }

    pub(crate) fn set(&mut self, cell: Cell, alive: bool) {
        let Some(cell) = self.tiles.board().place(cell) else { return };
        let id = TileId::of(cell);
        let slot = self.tiles.slot_or_new(id);
        let (x, y) = ((cell.x - id.corner().x) as usize, (cell.y - id.corner().y) as usize);
        let row = self.tiles.now[slot as usize].row_mut(y);
        *row = *row & !(1 << x) | u64::from(alive) << x;
        self.tiles.wake(slot, self.tiles.links[slot as usize].extent.wake_mask_of(x, y));
        if self.edited.last() != Some(&slot) {
            self.edited.push(slot);
        }
    }

    /// Moves on by one generation.
    pub fn step(&mut self) {
        let step = StepJob { tiles: &mut self.tiles, scratch: &mut self.scratch, rule: self.rule };
        self.work += self.instructions.run(step);
        for slot in std::mem::take(&mut self.edited) {
            self.tiles.awake.add_if(slot, 1);
        }
        self.tiles.free_empty();
        self.generation += 1;
    }

    /// Moves on by so many generations.
    pub fn advance(&mut self, generations: u64) {
        for done in 0..generations {
            let work = self.work;
            self.step();
            if self.work == work {
                // With every tile asleep the two buffers only take turns.
                let remaining = generations - done - 1;
                self.generation += remaining & !1;
                return self.advance(remaining & 1);
            }
        }
    }

    /// The number of steps taken.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// The number of live cells.
    pub fn population(&self) -> u64 {
        self.census().population
    }

    /// The live cells, in reading order.
    pub fn cells(&self) -> Vec<Cell> {
        self.cells_of(Self::live)
    }

    /// The cells that were born or died in the last step, in reading order.
    pub fn flips(&self) -> Vec<Cell> {
        self.cells_of(Self::flipped)
    }

    /// The live cells in no order, with no list of them in memory.
    pub(crate) fn each_cell(&self) -> impl Iterator<Item = Cell> {
        self.tile_ids().flat_map(|id| self.live(id).cells(id))
    }

    fn cells_of(&self, mask: fn(&Self, TileId) -> TileMask) -> Vec<Cell> {
        let mut cells: Vec<Cell> =
            self.tile_ids().flat_map(|id| mask(self, id).cells(id)).collect();
        cells.sort_unstable();
        cells
    }

    /// The live cells in a rectangle of no more than a few screens, tile by tile.
    pub(crate) fn cells_within(&self, bounds: Bounds) -> impl Iterator<Item = Cell> {
        TileId::covering(bounds)
            .flat_map(move |id| (self.live(id) & TileMask::within(id, bounds)).cells(id))
    }

    pub(crate) fn population_within(&self, bounds: Bounds) -> u64 {
        self.tiles_within(bounds)
            .map(|id| (self.live(id) & TileMask::within(id, bounds)).count())
            .sum()
    }

    pub(crate) fn is_alive(&self, cell: Cell) -> bool {
        self.cells_within(Bounds::new(cell, 1, 1)).next().is_some()
    }

    pub(crate) fn rule(&self) -> Rule {
        self.rule
    }

    pub(crate) fn board(&self) -> Board {
        self.tiles.board()
    }

    pub(crate) fn census(&self) -> Census {
        self.instructions.run(CensusJob(&self.tiles))
    }

    /// Every tile that has a live cell or a flip, and some more, in no order.
    pub(crate) fn tile_ids(&self) -> impl ExactSizeIterator<Item = TileId> {
        self.tiles.slots.keys().copied()
    }

    /// Those of `tile_ids` that hold some of `bounds`.
    pub(crate) fn tiles_within(&self, bounds: Bounds) -> impl Iterator<Item = TileId> {
        self.tile_ids().filter(move |id| !id.bounds().intersection(bounds).is_empty())
    }

    /// Whether a copy of `first` that is run ahead has taken all the memory that it may.
    pub(crate) fn has_outgrown(&self, first: &Self) -> bool {
        const TILES_FOR_ANY_PATTERN: usize = 20_000;
        self.tile_ids().len() > TILES_FOR_ANY_PATTERN.max(first.tile_ids().len() * 3 / 2)
    }

    pub(crate) fn has_tile(&self, id: TileId) -> bool {
        self.tiles.slot(id) != NO_TILE
    }

    pub(crate) fn live(&self, id: TileId) -> TileMask {
        self.tiles.now[self.tiles.slot(id) as usize].to_mask()
    }

    pub(crate) fn flipped(&self, id: TileId) -> TileMask {
        let slot = self.tiles.slot(id) as usize;
        self.tiles.now[slot].to_mask() ^ self.tiles.before[slot].to_mask()
    }

    pub(crate) fn bounds(&self) -> Bounds {
        self.tile_ids().map(|id| self.live(id).bounds(id)).fold(Bounds::default(), Bounds::union)
    }

    /// Whether no cell will ever flip again.
    pub(crate) fn is_still(&self) -> bool {
        self.edited.is_empty() && self.tiles.now == self.tiles.before
    }

    /// The tiles computed so far: a measure of effort that is the same on every machine.
    pub(crate) fn work(&self) -> u64 {
        self.work
    }
}
