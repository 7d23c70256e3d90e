//! A pattern: its cells, its rule and its board, and what is said of it.

pub mod apgcode;
mod body;
mod cells;
pub mod limits;
mod note;

use super::grid::tree::{Leaf, Tree};
use super::grid::{ALIVE, Board, Bounds, Cell, Edges, State};
use super::rule::Rule;
use crate::base::problem::{Problem, Result};
use crate::base::text::letters;
use body::Body;
pub use body::Embedded;
use cells::PackedCells;
pub use limits::Limits;
pub use note::LONGEST_NOTE;
use rustc_hash::FxBuildHasher;
use std::hash::BuildHasher;
use std::sync::Arc;

/// A named arrangement of cells, which are alive or, in a Generations rule, dying.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Pattern {
    /// Empty if the file gave none.
    pub name: String,
    /// For a caption, where there is a better one than the name.
    pub title: Option<String>,
    pub body: Body,
    pub rule: Rule,
    pub board: Board,
    /// Where on its board the pattern's own `0,0` lies.
    pub offset: Cell,
    /// Who found it, and when.
    pub credit: Option<String>,
    /// What a caption or a list says of it. It is never written to a file: see `note_in_comments`.
    pub note: Option<String>,
    pub comments: Vec<String>,
}

impl Pattern {
    pub fn new(name: &str, cells: Vec<Cell>) -> Self {
        Self { name: name.to_owned(), ..Self::default() }.with_cells(cells)
    }

    /// The same in all else, with these cells as they stand on its board.
    pub fn with_cells(self, cells: Vec<Cell>) -> Self {
        Self { body: Body::Listed(PackedCells::new(cells)), offset: Cell::default(), ..self }
    }

    /// As `with_cells`. The rule must have the states.
    pub fn with_states(self, cells: Vec<(Cell, State)>) -> Self {
        Self {
            body: Body::Listed(PackedCells::with_states(cells)),
            offset: Cell::default(),
            ..self
        }
    }

    /// The same with its cells as they stand on its board.
    pub fn placed(self) -> Self {
        if self.has_dying_cells() {
            let cells = self.placed_states().collect();
            return self.with_states(cells);
        }
        let cells = self.placed_cells().collect();
        self.with_cells(cells)
    }

    /// The same with `0,0` at the corner of its bounds. It must be on the plane.
    pub fn counted_from_corner(self) -> Self {
        let corner = self.bounds().corner();
        Self { offset: Cell::new(-corner.x, -corner.y), ..self }.placed()
    }

    /// The same in another rule. Cells that are past that rule's last state are gone.
    pub fn under_rule(mut self, rule: Rule, limits: Limits) -> Result<Self> {
        if rule.at_start() == self.rule.at_start() {
            return Ok(self);
        }
        if !rule.suits_trees() {
            self = self.listed(limits)?;
        }
        if self.body.states().iter().any(|&state| state > rule.last_state()) {
            let cells =
                self.placed_states().filter(|&(_, state)| state <= rule.last_state()).collect();
            self = self.with_states(cells);
        }
        Ok(Self { rule, ..self })
    }

    /// The same in all else, with these cells on the plane.
    pub fn with_tree(self, tree: Arc<Tree>) -> Self {
        let body = Body::Tree { bounds: tree.bounds(), tree };
        Self { body, board: Board::PLANE, offset: Cell::default(), ..self }
    }

    pub fn embedded(name: &str, embedded: Embedded) -> Self {
        Self { name: name.to_owned(), body: Body::Embedded(embedded), ..Self::default() }
    }

    /// Whether it holds its cells as a tree, so that they may be too many to list.
    pub fn is_tree(&self) -> bool {
        !matches!(self.body, Body::Listed(_))
    }

    /// Its cells as they would stand on the plane.
    pub fn tree(&self) -> Arc<Tree> {
        self.body.tree()
    }

    /// The same with its cells in a list, if the limits allow.
    pub fn listed(self, limits: Limits) -> Result<Self> {
        if !self.is_tree() {
            return Ok(self);
        }
        limits.check_listable(&self)?;
        let cells = self.cells().collect();
        Ok(self.with_cells(cells))
    }

    /// The credit, without words that only say that nobody knows the author.
    pub fn known_credit(&self) -> Option<&str> {
        without_unknown(self.credit.as_deref()?)
    }

    pub fn named(self, name: &str) -> Self {
        Self { name: name.to_owned(), ..self }
    }

    pub fn with_rule(self, rule: Rule, board: Board) -> Self {
        Self { rule, board, ..self }
    }

    pub fn bounds(&self) -> Bounds {
        self.body.bounds()
    }

    pub fn population(&self) -> usize {
        self.body.population()
    }

    pub fn is_empty(&self) -> bool {
        self.population() == 0
    }

    /// In reading order, each once. For a tree, `Limits::check_listable` must hold.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.body.cells()
    }

    /// As `cells`, each with its state.
    pub fn states(&self) -> impl Iterator<Item = (Cell, State)> {
        self.cells().zip(self.body.states().iter().copied().chain(std::iter::repeat(ALIVE)))
    }

    pub fn has_dying_cells(&self) -> bool {
        !self.body.states().is_empty()
    }

    /// Enough live cells to draw it with a dot for each square of this side, however many it has.
    pub fn sketch(&self, side: i64) -> Vec<Cell> {
        let level = (side as u64 / 2).max(1).ilog2() as u8;
        if !self.is_tree() || level < Leaf::LEVEL {
            return self.cells().collect();
        }
        let bounds = self.bounds();
        let mut cells: Vec<Cell> = Vec::new();
        self.tree().each_square(level, bounds, &mut |square| {
            cells.push(square.bounds().intersection(bounds).corner())
        });
        cells
    }

    #[cfg(test)]
    pub fn cell_list(&self) -> Vec<Cell> {
        self.cells().collect()
    }

    /// The cells as they stand on the board.
    pub fn placed_cells(&self) -> impl Iterator<Item = Cell> {
        self.placed_states().map(|(cell, _)| cell)
    }

    pub fn placed_states(&self) -> impl Iterator<Item = (Cell, State)> {
        let Cell { x, y } = self.offset;
        self.states()
            .filter_map(move |(cell, state)| Some((self.board.place(cell.moved(x, y))?, state)))
    }

    /// The same for the same shape under the same rule, wherever it stands.
    pub fn fingerprint(&self) -> u64 {
        FxBuildHasher.hash_one((self.body.checksum(FxBuildHasher), self.rule, self.board))
    }

    /// The memory that its cells take.
    pub fn cell_bytes(&self) -> usize {
        self.body.bytes()
    }

    /// Puts `frame` in the middle of the board, as Golly does.
    pub fn centre(&mut self, frame: Bounds) {
        let along = |side: Option<std::num::NonZeroU32>, start: i64, length: i64| {
            side.map_or(0, |side| i64::from(side.get()) / 2 - length / 2 - start)
        };
        self.offset = Cell::new(
            along(self.board.width, frame.left, frame.width()),
            along(self.board.height, frame.top, frame.height()),
        );
    }

    /// Fails if a wall would cut cells off, or a torus fold them onto each other.
    pub fn check_fit(&self) -> Result<()> {
        let bounds = self.bounds();
        let fits = |side: Option<std::num::NonZeroU32>, start: i64, length: i64| {
            side.map(|side| i64::from(side.get())).is_none_or(|side| match self.board.edges {
                Edges::Walls => start >= 0 && start + length <= side,
                _ => length <= side,
            })
        };
        let corner = bounds.corner().moved(self.offset.x, self.offset.y);
        if fits(self.board.width, corner.x, bounds.width())
            && fits(self.board.height, corner.y, bounds.height())
        {
            return Ok(());
        }
        let [width, height] = self.board.sides();
        let far = corner.moved(bounds.width() - 1, bounds.height() - 1);
        Err(Problem::new(format!(
            "the pattern, from {corner} to {far}, does not fit its {width}x{height} board"
        )))
    }

    /// Whether a format that holds only cells can hold all that matters of it.
    pub fn is_plain_life(&self) -> bool {
        self.rule == Rule::CONWAY && self.board == Board::PLANE
    }
}

/// Of "Unknown, 1970" the year is left, and of "Unknown" nothing.
fn without_unknown(credit: &str) -> Option<&str> {
    const NOBODY: [&str; 8] =
        ["", "unknown", "authorunknown", "unknownauthor", "anonymous", "anon", "na", "none"];
    let (who, when) = credit.split_once([',', ';']).unwrap_or((credit, ""));
    let known = if NOBODY.contains(&letters(who).as_str()) { when.trim() } else { credit };
    Some(known).filter(|known| !NOBODY.contains(&letters(known).as_str()))
}
