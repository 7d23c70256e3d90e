//! A pattern as the library keeps it: packed to a byte or two a cell, so thousands cost little.

use crate::grid::{Bounds, Cell};
use crate::pattern::Pattern;
use crate::world::life::Life;
use rustc_hash::FxBuildHasher;
use std::hash::BuildHasher;
use std::path::Path;
use std::sync::Arc;

#[derive(Clone, Debug)]
pub struct Entry {
    /// Unique in the library: the pattern's own name, numbered if another has it too.
    pub name: String,
    /// None for a built-in pattern.
    pub file: Option<Arc<Path>>,
    /// Which of its file's sound patterns it is.
    pub(super) index: usize,
    /// The same pattern in other files, which is listed once.
    pub(super) twins: Vec<Entry>,
    pub(super) packed: Arc<Packed>,
}

#[derive(Debug)]
pub(super) struct Packed {
    /// Without its cells and comments.
    details: Pattern,
    bounds: Bounds,
    population: usize,
    /// The same for the same shape under the same rule, wherever it stands.
    pub fingerprint: u64,
    /// For each cell the step from the one before, as variable-length numbers.
    steps: Box<[u8]>,
}

impl Entry {
    pub fn new(mut pattern: Pattern, file: Option<Arc<Path>>) -> Self {
        let bounds = pattern.bounds();
        let cells = std::mem::take(&mut pattern.cells);
        let mut steps = Vec::with_capacity(cells.len());
        let mut previous = bounds.corner();
        for &cell in &cells {
            if cell.y != previous.y {
                push_number(&mut steps, (cell.y - previous.y) << 1 | 1);
                previous.x = bounds.left;
            }
            push_number(&mut steps, (cell.x - previous.x) << 1);
            previous = cell;
        }
        pattern.comments = Vec::new();
        let fingerprint = FxBuildHasher.hash_one((&steps, pattern.rule, pattern.board));
        let name = pattern.name.clone();
        let packed = Packed {
            details: pattern,
            bounds,
            population: cells.len(),
            fingerprint,
            steps: steps.into(),
        };
        Self { name, file, index: 0, twins: Vec::new(), packed: Arc::new(packed) }
    }

    pub fn pattern(&self) -> Pattern {
        let mut cells: Vec<Cell> = Vec::with_capacity(self.population());
        cells.extend(self.cells());
        Pattern { cells, ..self.packed.details.clone() }
    }

    /// The pattern under the name that the library lists it by.
    pub fn listed_pattern(&self) -> Pattern {
        Pattern { name: self.name.clone(), ..self.pattern() }
    }

    /// The pattern without its cells.
    pub fn details(&self) -> &Pattern {
        &self.packed.details
    }

    /// Made with no list of cells between, which would take 16 bytes for each.
    pub fn life(&self) -> Life {
        let Pattern { rule, board, offset, .. } = *self.details();
        Life::new(self.cells().map(|cell| cell.moved(offset.x, offset.y)), rule, board)
    }

    fn cells(&self) -> impl Iterator<Item = Cell> {
        let left = self.bounds().left;
        let mut at = self.bounds().corner();
        let (mut number, mut shift): (i64, u32) = (0, 0);
        self.packed.steps.iter().filter_map(move |&byte| {
            number |= i64::from(byte & 0x7f) << shift;
            shift += 7;
            if byte >= 0x80 {
                return None;
            }
            let (is_new_row, distance) = (number & 1 == 1, number >> 1);
            (number, shift) = (0, 0);
            at = if is_new_row { Cell::new(left, at.y + distance) } else { at.moved(distance, 0) };
            (!is_new_row).then_some(at)
        })
    }

    /// This entry and its twins, as far as they are in files.
    pub fn stored_copies(&self) -> impl Iterator<Item = &Self> {
        std::iter::once(self).chain(&self.twins).filter(|copy| copy.file.is_some())
    }

    /// About as much as it takes in a library, with the copies of its name in the indexes.
    pub(super) fn memory(&self) -> usize {
        self.packed.steps.len() + 8 * self.name.len() + self.credit().map_or(0, str::len) + 600
    }

    /// The pattern's own name, which others may have too.
    pub fn title(&self) -> &str {
        &self.packed.details.name
    }

    pub fn credit(&self) -> Option<&str> {
        self.packed.details.credit.as_deref()
    }

    pub fn fingerprint(&self) -> u64 {
        self.packed.fingerprint
    }

    pub fn population(&self) -> usize {
        self.packed.population
    }

    pub fn bounds(&self) -> Bounds {
        self.packed.bounds
    }

    pub fn source(&self) -> String {
        self.file.as_ref().map_or_else(|| "built-in".to_owned(), |file| file.display().to_string())
    }
}

fn push_number(bytes: &mut Vec<u8>, mut number: i64) {
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(200))]

        #[test]
        fn a_packed_pattern_comes_back_whole(cells in prop::collection::vec((any::<i32>(), any::<i32>(), 0..32_u32), 0..40)) {
            let cells = cells.into_iter().map(|(x, y, scale): (i32, i32, u32)| Cell::new((x >> scale).into(), (y >> scale).into()));
            let pattern = Pattern::new("any", cells.collect());
            prop_assert_eq!(Entry::new(pattern.clone(), None).pattern(), pattern);
        }
    }
}
