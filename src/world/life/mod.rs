//! Life: sparse, tiled and bit-parallel.

mod additions;
mod cells;
mod census;
mod changes;
pub mod classify;
mod dying;
mod editing;
pub(crate) mod hashlife;
mod isotropic;
pub(crate) mod jump;
mod kernel;
mod lanes;
pub mod lesson;
mod method;
mod partial_tile;
mod recent_flips;
mod row;
pub(crate) mod soup;
mod step;
#[cfg(test)]
pub mod tests;
mod tiles;
pub(crate) mod universe;
mod wake_list;
mod world;

use super::grid::tree::{Leaf, Tree};
use super::grid::{ALIVE, Board, Bounds, Cell, State, TileId};
use super::pattern::Pattern;
use super::rule::Rule;
pub(crate) use additions::Additions;
pub(crate) use census::Census;
use hashlife::TreeLife;
use kernel::Bits;
use method::Method;
use partial_tile::TileExtent;
pub(crate) use recent_flips::RecentFlips;
use tiles::{NO_TILE, Slot, Tiles};
use wake_list::WakeBuffers;
pub(crate) use world::LifeWorld;

/// A world of Life. A step costs time only where something is changing.
///
/// In a Generations rule, a dying cell counts among the cells and in the population, as in Golly.
/// [`Life::state`] tells it from a live one.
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
    /// As it is at this generation.
    rule: Rule,
    /// For even generations and for odd ones.
    methods: [Method; 2],
    wake_buffers: WakeBuffers,
    /// Tiles whose cells did not come from a step, and so must be computed until a step has
    /// overwritten those cells. That is after `steps_since_edit` reaches the generations that are kept.
    edited: Vec<Slot>,
    steps_since_edit: u64,
    generation: u64,
    work: u64,
}

impl Life {
    /// A world at generation 0. Cells off the board are carried round a torus, and lost at a wall.
    pub fn new(cells: impl IntoIterator<Item = Cell>, rule: Rule, board: Board) -> Self {
        let mut life = Self {
            tiles: Tiles::new(board, rule),
            rule,
            methods: Method::pair(rule),
            wake_buffers: WakeBuffers::default(),
            edited: Vec::new(),
            steps_since_edit: 0,
            generation: 0,
            work: 0,
        };
        for cell in cells {
            life.set(cell, ALIVE);
        }
        life
    }

    pub(crate) fn of_states(
        cells: impl IntoIterator<Item = (Cell, State)>,
        rule: Rule,
        board: Board,
    ) -> Self {
        let mut life = Self::new([], rule, board);
        for (cell, state) in cells {
            life.set(cell, state);
        }
        life
    }

    /// A world at generation 0 on `board`, with each cell where `place` puts it.
    pub(crate) fn rearranged(&self, board: Board, place: impl Fn(Cell) -> Cell) -> Self {
        Self::of_states(
            self.each_state().map(|(cell, state)| (place(cell), state)),
            self.rule,
            board,
        )
    }

    pub(crate) fn of(pattern: &Pattern) -> Self {
        if !pattern.is_tree() {
            return Self::of_states(pattern.placed_states(), pattern.rule, pattern.board);
        }
        Self::of_tree(&TreeLife::of_pattern(pattern), pattern.bounds())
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
            life.note_edit(slot);
        });
        for &slot in &life.edited {
            let cells = life.tiles.now[slot as usize];
            life.tiles.wake(slot, TileExtent::WHOLE.changes_between(&Bits::default(), &cells));
        }
        life
    }

    /// It must be on the plane, and have two states.
    pub(crate) fn tree(&self) -> Tree {
        Tree::of_tiles(self.tile_ids().map(|id| (id, self.live(id))))
    }

    /// The rule must have the state.
    pub(crate) fn set(&mut self, cell: Cell, state: State) {
        let Some(cell) = self.tiles.board().place(cell) else { return };
        let id = TileId::of(cell);
        let slot = self.tiles.slot_or_new(id);
        let (x, y) = ((cell.x - id.corner().x) as usize, (cell.y - id.corner().y) as usize);
        let row = self.tiles.now[slot as usize].row_mut(y);
        *row = *row & !(1 << x) | u64::from(state == ALIVE) << x;
        self.tiles.dying.set(slot as usize, x, y, state);
        self.tiles.wake(slot, self.tiles.links[slot as usize].extent.change_at(x, y));
        self.note_edit(slot);
    }

    fn note_edit(&mut self, slot: Slot) {
        self.steps_since_edit = 0;
        if self.edited.last() != Some(&slot) {
            self.edited.push(slot);
        }
    }

    /// Moves on by one generation.
    pub fn step(&mut self) {
        let method = &self.methods[usize::from(self.rule.is_at_odd_generation())];
        let computed = step::step(&mut self.tiles, &mut self.wake_buffers, method);
        self.work += computed * (method.work_a_tile() + u64::from(self.rule.has_dying_states()));
        if !self.edited.is_empty() {
            self.keep_edited_awake();
        }
        self.tiles.free_empty();
        self.generation += 1;
        self.rule = self.rule.after(1);
    }

    fn keep_edited_awake(&mut self) {
        for &slot in &self.edited {
            self.tiles.awake.add(slot);
        }
        self.steps_since_edit += 1;
        if self.steps_since_edit + 1 == self.tiles.kept_generations() {
            self.edited = Vec::new();
        } else {
            self.edited.sort_unstable();
            self.edited.dedup();
        }
    }

    /// Moves on by so many generations.
    pub fn advance(&mut self, generations: u64) {
        for done in 0..generations {
            let work = self.work;
            self.step();
            if self.work == work {
                // With every tile asleep the buffers only take turns.
                let remaining = generations - done - 1;
                (0..remaining % self.tiles.kept_generations()).for_each(|_| self.tiles.rotate());
                self.generation += remaining;
                self.rule = self.rule.after(remaining);
                return;
            }
        }
    }

    /// The number of steps taken.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    pub(crate) fn rule(&self) -> Rule {
        self.rule
    }

    pub(crate) fn board(&self) -> Board {
        self.tiles.board()
    }

    pub(crate) fn census(&self) -> Census {
        Census::of(&self.tiles)
    }

    /// Every tile that has a cell or a flip, and some more, in no order.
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
        self.weight() > TILES_FOR_ANY_PATTERN.max(first.weight() * 3 / 2)
    }

    /// The memory that it takes, in tiles of two states.
    pub(crate) fn weight(&self) -> usize {
        self.tile_ids().len() * self.rule.tile_weight()
    }

    pub(crate) fn has_tile(&self, id: TileId) -> bool {
        self.tiles.slot(id) != NO_TILE
    }

    /// Whether no cell will ever flip again.
    pub(crate) fn is_still(&self) -> bool {
        // What one of two rules leaves alone, the other may change.
        let may_change = self.rule.alternates() && self.tiles.awake_tiles().next().is_some();
        !may_change
            && self.edited.is_empty()
            && self.tiles.now == self.tiles.before
            && self.tiles.dying.is_all_clear()
    }

    /// The tiles computed so far, of which those of a dearer rule count for more. It is a measure of
    /// effort that is the same on every machine.
    pub(crate) fn work(&self) -> u64 {
        self.work
    }
}
