//! One generation of Life, as tiles or as a tree.

use super::Life;
use super::hashlife::TreeLife;
use crate::base::problem::{Problem, Result};
use crate::world::grid::tree::Tree;
use crate::world::grid::{Board, Bounds, Cell, State};
use crate::world::pattern::{Limits, Pattern};
use crate::world::rule::Rule;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::Arc;

/// A tree that would take more tiles than this stays a tree.
const MOST_UNPACKED_TILES: f64 = 30_000.0;
/// A part of a tree that is no wider or higher is always few enough tiles.
const LONGEST_SMALL_PART: i64 = 8_192;
/// A tile takes as much memory as so many squares of a tree.
const SQUARES_A_TILE: usize = 20;

#[derive(Clone, Debug)]
pub enum Universe {
    Tiles(Box<Life>),
    Tree(TreeLife),
}

impl From<Life> for Universe {
    fn from(life: Life) -> Self {
        Self::Tiles(Box::new(life))
    }
}

impl Universe {
    pub fn of(pattern: &Pattern) -> Self {
        if !pattern.is_tree() {
            return Life::of(pattern).into();
        }
        let mut universe = Self::Tree(TreeLife::of_pattern(pattern));
        universe.unpack_if_small();
        universe
    }

    pub fn unpack_if_small(&mut self) {
        if let Self::Tree(life) = self
            && life.tree.tile_count() <= MOST_UNPACKED_TILES
        {
            *self = Life::of_tree(life, life.tree.bounds()).into();
        }
    }

    /// As tiles, if the limits allow.
    pub fn tiles(&mut self) -> Result<&mut Life> {
        if let Self::Tree(life) = self {
            if life.tree.tile_count() > Limits::COMMANDS.tiles as f64 {
                return Err(Problem::new("this pattern is too large to be taken apart"));
            }
            *self = Life::of_tree(life, life.tree.bounds()).into();
        }
        match self {
            Self::Tiles(life) => Ok(life),
            Self::Tree(_) => unreachable!("it has just been unpacked"),
        }
    }

    /// As `Life::part`, if the limits allow.
    pub fn part(&self, bounds: Bounds) -> Result<Life> {
        match self {
            Self::Tiles(life) => Ok(life.part(bounds)),
            Self::Tree(life) if bounds.long_side() <= LONGEST_SMALL_PART => {
                Ok(Life::of_tree(life, bounds).part(bounds))
            }
            Self::Tree(_) => Ok(self.clone().tiles()?.part(bounds)),
        }
    }

    /// `details` with these cells, this rule and this board.
    pub fn pattern(&self, details: Pattern) -> Pattern {
        let details = details.with_rule(self.rule(), self.board());
        match self {
            Self::Tiles(life) => life.pattern(details),
            Self::Tree(life) => details.with_tree(life.tree.clone()),
        }
    }

    pub fn rule(&self) -> Rule {
        match self {
            Self::Tiles(life) => life.rule(),
            Self::Tree(life) => life.rule,
        }
    }

    pub fn board(&self) -> Board {
        match self {
            Self::Tiles(life) => life.board(),
            Self::Tree(_) => Board::PLANE,
        }
    }

    pub fn generation(&self) -> u64 {
        match self {
            Self::Tiles(life) => life.generation(),
            Self::Tree(life) => life.generation,
        }
    }

    pub fn population(&self) -> u64 {
        match self {
            Self::Tiles(life) => life.population(),
            Self::Tree(life) => life.tree.population(),
        }
    }

    pub fn bounds(&self) -> Bounds {
        match self {
            Self::Tiles(life) => life.bounds(),
            Self::Tree(life) => life.tree.bounds(),
        }
    }

    /// Its board, or on an endless one the bounds of its cells.
    pub fn extent(&self) -> Bounds {
        self.board().bounds().unwrap_or_else(|| self.bounds())
    }

    pub fn state(&self, cell: Cell) -> State {
        match self {
            Self::Tiles(life) => life.state(cell),
            Self::Tree(life) => life.tree.is_alive(cell).into(),
        }
    }

    pub fn set(&mut self, cell: Cell, is_alive: bool) {
        match self {
            Self::Tiles(life) => life.set(cell, is_alive.into()),
            Self::Tree(life) => {
                life.tree = Arc::new(Tree::clone(&life.tree).with_cell(cell, is_alive))
            }
        }
    }

    /// The memory that it takes, in tiles.
    pub fn weight(&self) -> usize {
        match self {
            Self::Tiles(life) => life.weight(),
            Self::Tree(life) => life.tree.size() / SQUARES_A_TILE,
        }
    }

    /// The same for the same cells in the same form.
    pub fn checksum(&self) -> u64 {
        match self {
            Self::Tiles(life) => {
                let hasher = BuildHasherDefault::<DefaultHasher>::default();
                let planes = life
                    .tile_ids()
                    .flat_map(|id| (0_u8..).zip(life.planes(id)).map(move |plane| (id, plane)));
                let sums = planes
                    .filter(|(_, (_, cells))| !cells.is_empty())
                    .map(|plane| hasher.hash_one(plane));
                sums.fold(hasher.hash_one(life.board()), u64::wrapping_add)
            }
            Self::Tree(life) => life.tree.checksum(),
        }
    }

    #[cfg(test)]
    pub fn cells(&self) -> Vec<Cell> {
        self.pattern(Pattern::default()).cell_list()
    }
}
