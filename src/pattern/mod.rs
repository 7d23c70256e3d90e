//! Patterns and their file formats: bytes in, patterns or located problems out.

mod cells;
mod coordinates;
mod detect;
pub mod gzip;
pub mod junk;
pub mod life_1;
pub mod limits;
mod lines;
pub mod naming;
#[cfg(test)]
mod pasted_tests;
pub mod plaintext;
pub mod plist;
mod reading;
pub mod rewrite;
pub mod rle;
pub mod rule;
mod section;
mod split;
mod stated_rule;
mod table;
#[cfg(test)]
mod tests;
pub mod title;
mod wrappers;

use crate::grid::{Board, Bounds, Cell, Edges};
use crate::problem::{Problem, Result};
use cells::PackedCells;
pub use limits::Limits;
pub use reading::{read, read_within};
pub use rule::Rule;
use rustc_hash::FxBuildHasher;
use std::hash::BuildHasher;

const KNOWN_FORMATS: &str = "expected a plist, RLE, plaintext (.cells) or Life 1.05 or 1.06";

/// A named arrangement of live cells.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Pattern {
    /// Empty if the file gave none.
    pub name: String,
    /// For a caption, where there is a better one than the name.
    pub title: Option<String>,
    cells: PackedCells,
    pub rule: Rule,
    pub board: Board,
    /// Where on its board the pattern's own `0,0` lies.
    pub offset: Cell,
    /// Who found it, and when.
    pub credit: Option<String>,
    /// Why it matters, in one line.
    pub note: Option<String>,
    pub comments: Vec<String>,
}

impl Pattern {
    pub fn new(name: &str, cells: Vec<Cell>) -> Self {
        Self { name: name.to_owned(), ..Self::default() }.with_cells(cells)
    }

    /// The same in all else, with these cells as they stand on its board.
    pub fn with_cells(self, cells: Vec<Cell>) -> Self {
        Self { cells: PackedCells::new(cells), offset: Cell::default(), ..self }
    }

    pub fn named(self, name: &str) -> Self {
        Self { name: name.to_owned(), ..self }
    }

    pub fn with_rule(self, rule: Rule, board: Board) -> Self {
        Self { rule, board, ..self }
    }

    pub fn bounds(&self) -> Bounds {
        self.cells.bounds
    }

    pub fn population(&self) -> usize {
        self.cells.count
    }

    pub fn is_empty(&self) -> bool {
        self.cells.count == 0
    }

    /// In reading order, each once.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.cells.iter()
    }

    #[cfg(test)]
    pub fn cell_list(&self) -> Vec<Cell> {
        self.cells().collect()
    }

    /// The cells as they stand on the board.
    pub fn placed_cells(&self) -> impl Iterator<Item = Cell> {
        self.cells().filter_map(|cell| self.board.place(cell.moved(self.offset.x, self.offset.y)))
    }

    /// The same for the same shape under the same rule, wherever it stands.
    pub fn fingerprint(&self) -> u64 {
        FxBuildHasher.hash_one((&self.cells.bytes, self.rule, self.board))
    }

    /// The memory that its cells take.
    pub fn cell_bytes(&self) -> usize {
        self.cells.bytes.len()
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
        let [width, height] =
            [self.board.width, self.board.height].map(|side| side.map_or(0, u32::from));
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Plist,
    Rle,
    Plaintext,
    Life105,
    Life106,
}

/// What a file holds: its sound patterns, and a problem for each of the others.
#[derive(Clone, Debug)]
pub struct Contents {
    pub format: Format,
    pub patterns: Vec<Pattern>,
    pub problems: Vec<Problem>,
    /// Where a pattern was read, but may not be what its author meant.
    pub warnings: Vec<Problem>,
}

impl Contents {
    fn empty(format: Format) -> Self {
        Self { format, patterns: Vec::new(), problems: Vec::new(), warnings: Vec::new() }
    }
}

/// The pattern as a file.
pub fn write(pattern: &Pattern, format: Format) -> Result<String> {
    match format {
        Format::Plist => Ok(plist::write(pattern)),
        Format::Rle => Ok(rle::write(pattern)),
        Format::Plaintext => plaintext::write(pattern),
        Format::Life105 => Ok(life_1::write_blocks(pattern)),
        Format::Life106 => Ok(life_1::write_list(pattern)),
    }
}
