//! Reading the lines that are squares.

use super::states::StateSquares;
use crate::base::problem::{Problem, Result, Source, quoted};
use crate::files::formats::rle::runs::{BOUNDARY_STATE, boundary_warning, within_rule};
use crate::files::formats::stated_rule::StatedRule;
use crate::world::grid::Cell;
use crate::world::grid::tree::{Leaf, NodeId, Tree, TreeBuilder};
use crate::world::rule::Marks;
use std::ops::Range;

/// Far above any real file's, and low enough that nothing that walks a tree runs out of stack.
const MOST_LEVEL: u64 = 200;
/// Of a line of dots and stars.
const PICTURE_LEVEL: u8 = 3;

/// What a line stands for. It is `bits`, a byte to a row, up to a picture's level, and else `id`.
#[derive(Clone, Copy, Default)]
struct Square {
    bits: u64,
    id: NodeId,
    level: u8,
    /// Whether a later line refers to it, or it is a frame of a timeline.
    is_used: bool,
}

#[derive(Default)]
pub struct Squares {
    squares: Vec<Square>,
    builder: TreeBuilder,
    last_line: Range<usize>,
    /// The first line with a boundary cell.
    boundary: Option<Range<usize>>,
    /// Only in a rule with dying states, in which the squares hold the cells that are not empty.
    pub states: StateSquares,
}

impl Squares {
    pub fn has_begun(&self) -> bool {
        !self.squares.is_empty()
    }

    pub fn read(&mut self, line: &str, rule: &StatedRule, span: Range<usize>) -> Result<()> {
        self.last_line = span;
        let (square, numbers) = if line.starts_with(['.', '*', '$']) {
            (picture(line)?, None)
        } else {
            let (square, numbers) = self.read_numbers(line, rule)?;
            (square, Some(numbers))
        };
        if rule.rule.has_dying_states() {
            self.states.numbers.push(numbers);
            self.states.root_level = square.level;
        }
        self.squares.push(square);
        Ok(())
    }

    /// A line such as `#FRAME 0 2` says that square 2 is a whole generation of a recording. As in
    /// Golly, the pattern is still the last square.
    pub fn note_frame(&mut self, line: &str) {
        let number = line.split_ascii_whitespace().nth(2).and_then(|word| word.parse().ok());
        let index = number.and_then(|number: usize| number.checked_sub(1));
        if let Some(square) = index.and_then(|index| self.squares.get_mut(index)) {
            square.is_used = true;
        }
    }

    fn read_numbers(&mut self, line: &str, rule: &StatedRule) -> Result<(Square, [u64; 4])> {
        let mut words = line.split_ascii_whitespace();
        let numbers = [(); 5].map(|()| words.next()?.parse::<u64>().ok());
        let ([Some(level), Some(a), Some(b), Some(c), Some(d)], None) = (numbers, words.next())
        else {
            let problem =
                Problem::new(format!("{} is not a square of a macrocell file", quoted(line)));
            return Err(problem.hint(
                "expected rows such as .*$..*$***$, or a level and four numbers such as 4 1 0 0 2",
            ));
        };
        if !(1..=MOST_LEVEL).contains(&level) {
            return Err(Problem::new(format!(
                "the level {level} is not between 1 and the limit of {MOST_LEVEL}"
            )));
        }
        let level = level as u8;
        let mut quarters = [Square::default(); 4];
        for (quarter, number) in quarters.iter_mut().zip([a, b, c, d]) {
            *quarter = if level == 1 {
                self.cell(number, rule)?
            } else {
                self.earlier(number, level - 1)?
            };
        }
        Ok((self.joined(quarters, level), [a, b, c, d]))
    }

    /// In a rule with marks, the odd states are alive.
    fn cell(&mut self, state: u64, rule: &StatedRule) -> Result<Square> {
        if rule.rule.has_dying_states() {
            let state = within_rule(state.try_into().unwrap_or(u32::MAX), rule.rule.last_state())?;
            return Ok(Square { bits: u64::from(state > 0), ..Square::default() });
        }
        if state > 1 && rule.marks == Marks::None {
            return Err(Problem::new(format!(
                "the rule has two states, and this square has state {state}"
            )));
        }
        if state == u64::from(BOUNDARY_STATE) {
            self.boundary.get_or_insert(self.last_line.clone());
        }
        Ok(Square { bits: state % 2, ..Square::default() })
    }

    fn earlier(&mut self, number: u64, level: u8) -> Result<Square> {
        let Some(index) = number.checked_sub(1) else { return Ok(Square::default()) };
        let count = self.squares.len();
        let Some(square) = self.squares.get_mut(index as usize) else {
            let problem = Problem::new(format!(
                "this refers forward to square {number}, and only {count} come before it"
            ));
            return Err(problem.hint("a square must come after its quarters"));
        };
        if square.level != level {
            let found = square.level;
            return Err(Problem::new(format!(
                "square {number} has level {found}, and a quarter of this one must have level {level}"
            )));
        }
        square.is_used = true;
        Ok(*square)
    }

    fn joined(&mut self, quarters: [Square; 4], level: u8) -> Square {
        let mut square = Square { level, ..Square::default() };
        if level <= PICTURE_LEVEL {
            let half = 1 << (level - 1);
            let shifted = (0..4)
                .map(|index| quarters[index].bits << (index % 2 * half + index / 2 * half * 8));
            square.bits = shifted.sum();
        } else if level == Leaf::LEVEL {
            let rows = quarters.map(|quarter| quarter.bits.to_le_bytes());
            let row =
                |y: usize| u16::from_le_bytes([rows[y / 8 * 2][y % 8], rows[y / 8 * 2 + 1][y % 8]]);
            square.id = self.builder.leaf(Leaf::from_rows(row));
        } else {
            square.id = self.builder.node(quarters.map(|quarter| quarter.id));
        }
        square
    }

    /// The last square is the root. There is a warning if it may not be what the author meant.
    pub fn finish(mut self, source: &Source<'_>) -> Result<(Tree, Option<Problem>)> {
        let root =
            self.squares.pop().unwrap_or(Square { level: Tree::LEAST_LEVEL, ..Square::default() });
        // The quarters of the true root would be left over, and would vanish without a word.
        if let Some(index) = self.squares.iter().position(|square| !square.is_used) {
            let message =
                format!("this is the last square, but it does not hold square {}", index + 1);
            return Err(source.fault(self.last_line, message).hint("the file may be cut short"));
        }
        let warning = self.boundary.map(|span| boundary_warning(source, span));
        if root.level >= Tree::LEAST_LEVEL {
            return Ok((self.builder.finish(root.id, root.level), warning));
        }
        let picture =
            Leaf::from_rows(|y| root.bits.to_le_bytes().get(y).map_or(0, |&row| row.into()));
        let leaf = if root.level == Leaf::LEVEL { self.builder.leaf_of(root.id) } else { picture };
        let half = 1 << (root.level - 1);
        let cells = leaf.places().map(|(x, y)| Cell::new(x as i64 - half, y as i64 - half));
        Ok((Tree::of_cells(cells), warning))
    }
}

fn picture(line: &str) -> Result<Square> {
    let mut bits: u64 = 0;
    let (mut x, mut y) = (0, 0);
    for character in line.chars() {
        match character {
            '$' => (x, y) = (0, y + 1),
            '.' | '*' if x >= 8 || y >= 8 => {
                return Err(Problem::new("this square has more than 8 rows of 8 cells"));
            }
            '.' | '*' => {
                bits |= u64::from(character == '*') << (y * 8 + x);
                x += 1;
            }
            _ => {
                let problem = Problem::new(format!(
                    "{} is not a cell of a macrocell file",
                    quoted(&character.to_string())
                ));
                return Err(
                    problem.hint("expected . for a dead cell, * for a live one or $ for a new row")
                );
            }
        }
    }
    Ok(Square { bits, level: PICTURE_LEVEL, ..Square::default() })
}
