//! Patterns and their file formats: bytes in, patterns or located problems out.

mod coordinates;
mod detect;
pub mod junk;
pub mod life_1;
pub mod limits;
pub mod naming;
#[cfg(test)]
mod pasted_tests;
pub mod plaintext;
pub mod plist;
mod reading;
pub mod rewrite;
pub mod rle;
pub mod rule;
mod sections;
mod stated_rule;
mod table;
#[cfg(test)]
mod tests;
mod wrappers;

use crate::grid::{Board, Bounds, Cell, Edges};
use crate::problem::{Problem, Result};
pub use limits::Limits;
pub use reading::{read, read_within};
pub use rule::Rule;

/// A named arrangement of live cells.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Pattern {
    /// Empty if the file gave none.
    pub name: String,
    /// In reading order, each once.
    pub cells: Vec<Cell>,
    pub rule: Rule,
    pub board: Board,
    /// Where on its board the pattern's own `0,0` lies.
    pub offset: Cell,
    /// Who found it, and when.
    pub credit: Option<String>,
    pub comments: Vec<String>,
}

impl Pattern {
    pub fn new(name: &str, cells: Vec<Cell>) -> Self {
        Self { name: name.to_owned(), ..Self::default() }.with_cells(cells)
    }

    /// The same in all else, with these cells as they stand on its board.
    pub fn with_cells(self, mut cells: Vec<Cell>) -> Self {
        cells.sort_unstable();
        cells.dedup();
        Self { cells, offset: Cell::default(), ..self }
    }

    pub fn bounds(&self) -> Bounds {
        Bounds::around(self.cells.iter().copied())
    }

    /// The cells as they stand on the board.
    pub fn placed_cells(&self) -> impl Iterator<Item = Cell> {
        self.cells
            .iter()
            .filter_map(|cell| self.board.place(cell.moved(self.offset.x, self.offset.y)))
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
