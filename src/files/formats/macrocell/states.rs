//! Macrocell files in a Generations rule. Their smallest squares are four states, and their cells
//! are always listed.

use crate::world::grid::{ALIVE, Bounds, Cell, State};
use rustc_hash::FxHashMap;
use std::fmt::Write;

/// Which quarter of a square of this level has the cell. The root's middle is `0,0`.
fn quarter_of(cell: Cell, level: u8, root_level: u8) -> usize {
    let half =
        |at: i64| if level == root_level { at >= 0 } else { at >> (level - 1).min(63) & 1 == 1 };
    usize::from(half(cell.x)) + 2 * usize::from(half(cell.y))
}

/// The four numbers of each line that is a square. A picture has none, and only live cells.
#[derive(Default)]
pub struct StateSquares {
    pub numbers: Vec<Option<[u64; 4]>>,
    pub root_level: u8,
}

impl StateSquares {
    /// The cell must not be empty.
    pub fn state(&self, cell: Cell) -> State {
        let mut number = self.numbers.len() as u64;
        for level in (1..=self.root_level).rev() {
            let Some(quarters) = self.numbers[number as usize - 1] else { return ALIVE };
            number = quarters[quarter_of(cell, level, self.root_level)];
        }
        number as State
    }
}

/// Adds the lines for these cells to `text`.
pub fn write(mut cells: Vec<(Cell, State)>, text: &mut String) {
    const LEAST_LEVEL: u8 = 2;
    let Bounds { left, top, right, bottom } = Bounds::around(cells.iter().map(|&(cell, _)| cell));
    let reach = [-left, -top, right, bottom].into_iter().fold(1, i64::max) as u64;
    let root_level = (reach.next_power_of_two().ilog2() as u8 + 1).max(LEAST_LEVEL);
    Writer { text, numbers: FxHashMap::default(), root_level }.square(&mut cells, root_level);
}

struct Writer<'a> {
    text: &'a mut String,
    /// Of each square that has a line, by its level and its quarters.
    numbers: FxHashMap<(u8, [usize; 4]), usize>,
    root_level: u8,
}

impl Writer<'_> {
    /// Returns its number, after writing it if it is new. That of one cell is its state.
    fn square(&mut self, cells: &mut [(Cell, State)], level: u8) -> usize {
        if cells.is_empty() || level == 0 {
            return cells.first().map_or(0, |&(_, state)| state.into());
        }
        let root_level = self.root_level;
        let quarter = |&(cell, _): &(Cell, State)| quarter_of(cell, level, root_level);
        cells.sort_unstable_by_key(quarter);
        let mut quarters = [0; 4];
        for part in cells.chunk_by_mut(|a, b| quarter(a) == quarter(b)) {
            let index = quarter(&part[0]);
            quarters[index] = self.square(part, level - 1);
        }
        let next_number = self.numbers.len() + 1;
        *self.numbers.entry((level, quarters)).or_insert_with(|| {
            let [a, b, c, d] = quarters;
            _ = writeln!(self.text, "{level} {a} {b} {c} {d}");
            next_number
        })
    }
}
