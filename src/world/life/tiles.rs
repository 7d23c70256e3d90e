//! The tiles that exist, their links to each other, and which of them are awake.

use super::changes::{Changes, MIDDLE};
use super::dying::Dying;
use super::kernel::Bits;
use super::partial_tile::TileExtent;
use crate::base::simd::with_vectors;
use crate::world::grid::{Board, TileId, set_bits};
use crate::world::rule::Rule;
use rustc_hash::FxHashMap;
use std::collections::VecDeque;
use std::mem;

/// A tile's place in the arrays.
pub type Slot = u32;

/// The slot of an ever empty tile, which stands in for each missing neighbour.
pub const NO_TILE: Slot = 0;

#[derive(Clone, Copy, Debug)]
pub struct Links {
    pub neighbourhood: [Slot; 9],
    pub extent: TileExtent,
    /// Whether the extent is, which is quicker to ask.
    pub is_whole: bool,
}

impl Links {
    const NONE: Self =
        Self { neighbourhood: [NO_TILE; 9], extent: TileExtent::WHOLE, is_whole: true };
}

/// A set of slots that is walked in the order of memory.
#[derive(Clone, Debug, Default)]
pub struct SlotSet(pub Vec<u64>);

impl SlotSet {
    #[inline(always)]
    pub fn add(&mut self, slot: Slot) {
        self.0[slot as usize / 64] |= 1 << (slot % 64);
    }

    pub fn has(&self, slot: Slot) -> bool {
        self.0[slot as usize / 64] >> (slot % 64) & 1 == 1
    }
}

#[derive(Clone, Debug)]
pub struct Tiles {
    board: Board,
    pub slots: FxHashMap<TileId, Slot>,
    ids: Vec<TileId>,
    pub links: Vec<Links>,
    /// This generation's cells, by slot.
    pub now: Vec<Bits>,
    /// The generation before's.
    pub before: Vec<Bits>,
    /// Those before that, the latest first. The next generation overwrites the oldest that is kept.
    pub older: VecDeque<Vec<Bits>>,
    pub dying: Dying,
    /// The tiles that the next step must compute.
    pub awake: SlotSet,
    vacant: Vec<Slot>,
    /// The number of tiles at which the empty ones are next freed.
    free_empty_at: usize,
}

impl Tiles {
    pub fn new(board: Board, rule: Rule) -> Self {
        Self {
            board,
            slots: FxHashMap::default(),
            ids: vec![TileId::default()],
            links: vec![Links::NONE],
            now: vec![Bits::default()],
            before: vec![Bits::default()],
            older: vec![vec![Bits::default()]; rule.kept_generations() - 2].into(),
            dying: Dying::new(rule),
            awake: SlotSet(vec![0]),
            vacant: Vec::new(),
            free_empty_at: 0,
        }
    }

    pub fn board(&self) -> Board {
        self.board
    }

    pub fn slot(&self, id: TileId) -> Slot {
        self.slots.get(&id).copied().unwrap_or(NO_TILE)
    }

    /// Each with its slot.
    pub fn awake_tiles(&self) -> impl Iterator<Item = (TileId, usize)> {
        let words = self.awake.0.iter().enumerate();
        let slots =
            words.flat_map(|(index, &word)| set_bits(word).map(move |bit| index * 64 + bit));
        slots.map(|slot| (self.ids[slot], slot))
    }

    pub fn slot_or_new(&mut self, id: TileId) -> Slot {
        match self.slot(id) {
            NO_TILE => self.create(id),
            slot => slot,
        }
    }

    fn create(&mut self, id: TileId) -> Slot {
        let slot = self.vacant.pop().unwrap_or_else(|| {
            self.ids.push(id);
            self.links.push(Links::NONE);
            self.now.push(Bits::default());
            self.before.push(Bits::default());
            self.older.iter_mut().for_each(|cells| cells.push(Bits::default()));
            self.dying.add_slot();
            self.awake.0.resize(self.ids.len().div_ceil(64), 0);
            (self.ids.len() - 1) as Slot
        });
        self.ids[slot as usize] = id;
        self.slots.insert(id, slot);
        let extent = TileExtent::of(id, self.board);
        self.links[slot as usize] =
            Links { extent, is_whole: extent == TileExtent::WHOLE, ..Links::NONE };
        for position in 0..9 {
            if let Some(neighbour) =
                extent.neighbour(id, position, self.board).map(|id| self.slot(id))
            {
                self.link(slot, position, neighbour);
                self.link(neighbour, 8 - position, slot);
            }
        }
        slot
    }

    fn link(&mut self, from: Slot, position: usize, to: Slot) {
        if from != NO_TILE {
            self.links[from as usize].neighbourhood[position] = to;
        }
    }

    /// Wakes the tiles that the changes in `slot` reach.
    pub fn wake(&mut self, slot: Slot, changes: Changes) {
        let mask = with_vectors!(simd => changes.wake_mask(simd));
        for position in set_bits(mask.0.into()) {
            self.wake_neighbour(slot, position);
        }
    }

    /// Makes it, if it does not exist.
    #[inline(always)]
    pub fn wake_neighbour(&mut self, slot: Slot, position: usize) {
        match self.links[slot as usize].neighbourhood[position] {
            NO_TILE => self.create_neighbour(slot, position),
            neighbour => self.awake.add(neighbour),
        }
    }

    #[cold]
    fn create_neighbour(&mut self, slot: Slot, position: usize) {
        let extent = self.links[slot as usize].extent;
        if let Some(id) = extent.neighbour(self.ids[slot as usize], position, self.board) {
            let neighbour = self.create(id);
            self.awake.add(neighbour);
        }
    }

    pub fn kept_generations(&self) -> u64 {
        self.older.len() as u64 + 2
    }

    /// Makes the oldest generation, which a step has overwritten, the present one.
    pub fn rotate(&mut self) {
        if let Some(newest) = self.older.pop_back() {
            self.older.push_front(mem::replace(&mut self.before, newest));
        }
        mem::swap(&mut self.now, &mut self.before);
    }

    /// In all the generations that are kept.
    fn is_empty(&self, slot: usize) -> bool {
        let mut kept = [&self.now, &self.before].into_iter().chain(&self.older);
        kept.all(|cells| cells[slot].is_empty()) && self.dying.is_clear(slot)
    }

    /// Frees the tiles that are empty and asleep, once enough have been made to pay for the search.
    pub fn free_empty(&mut self) {
        if self.slots.len() < self.free_empty_at {
            return;
        }
        for slot in 1..self.links.len() {
            let neighbourhood = self.links[slot].neighbourhood;
            let is_idle = neighbourhood[MIDDLE] != NO_TILE && !self.awake.has(slot as Slot);
            if is_idle && self.is_empty(slot) {
                for (position, neighbour) in neighbourhood.into_iter().enumerate() {
                    self.link(neighbour, 8 - position, NO_TILE);
                }
                self.links[slot] = Links::NONE;
                self.slots.remove(&self.ids[slot]);
                self.vacant.push(slot as Slot);
            }
        }
        self.free_empty_at = (self.slots.len() * 3 / 2 + 16).max(self.links.len() - 1);
    }
}
