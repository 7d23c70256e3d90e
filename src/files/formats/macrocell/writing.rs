//! Writing a macrocell file.

use super::{GOLLYS_FIRST_ROW, states};
use crate::files::formats::rle;
use crate::world::grid::tree::{NodeId, Tree};
use crate::world::grid::{Board, Cell, State};
use crate::world::pattern::Pattern;
use crate::world::rule;
use rustc_hash::FxHashMap;
use std::fmt::Write;
use std::sync::Arc;

struct Writer {
    tree: Arc<Tree>,
    text: String,
    /// The number of each square that has a line. A picture is known by its cells.
    numbers: FxHashMap<NodeId, usize>,
    pictures: FxHashMap<[u8; 8], usize>,
}

pub fn write(pattern: &Pattern) -> String {
    let rule = rule::spell_with_board(pattern.rule, pattern.board);
    let generation = if pattern.rule.is_at_odd_generation() { "#G 1\n" } else { "" };
    let notes = rle::write_notes(pattern);
    let mut text = format!("[M2] (lifescreen)\n#R {rule}\n{generation}{notes}");
    if pattern.rule.has_dying_states() {
        states::write(centred_cells(pattern).collect(), &mut text);
        return text;
    }
    let tree = if pattern.board == Board::PLANE {
        pattern.tree()
    } else {
        Arc::new(Tree::of_cells(centred_cells(pattern).map(|(cell, _)| cell)))
    };
    let (root, level) = tree.root();
    let mut writer =
        Writer { tree, text, numbers: FxHashMap::default(), pictures: FxHashMap::default() };
    writer.square(root, level);
    writer.text
}

/// With the middle of the board where Golly has it.
fn centred_cells(pattern: &Pattern) -> impl Iterator<Item = (Cell, State)> {
    let [dx, dy] = pattern.board.centred_corner();
    let dy = if pattern.board.height.is_some() { dy - GOLLYS_FIRST_ROW } else { 0 };
    pattern.placed_states().map(move |(cell, state)| (cell.moved(dx, dy), state))
}

impl Writer {
    fn line_count(&self) -> usize {
        self.numbers.len() + self.pictures.len()
    }

    /// Returns its number, after writing it if it is new.
    fn square(&mut self, id: NodeId, level: u8) -> usize {
        if id == NodeId::EMPTY {
            return 0;
        }
        if let Some(&number) = self.numbers.get(&id) {
            return number;
        }
        let [a, b, c, d] = if id.is_leaf() {
            let leaf = *self.tree.leaf(id);
            [0, 1, 2, 3].map(|index| {
                self.picture(std::array::from_fn(|y| {
                    leaf.row(index / 2 * 8 + y).to_le_bytes()[index % 2]
                }))
            })
        } else {
            self.tree.children(id).map(|child| self.square(child, level - 1))
        };
        _ = writeln!(self.text, "{level} {a} {b} {c} {d}");
        self.numbers.insert(id, self.line_count() + 1);
        self.line_count()
    }

    fn picture(&mut self, rows: [u8; 8]) -> usize {
        let Some(last) = rows.iter().rposition(|&row| row != 0) else { return 0 };
        if let Some(&number) = self.pictures.get(&rows) {
            return number;
        }
        for row in &rows[..=last] {
            let cells = (0..u8::BITS - row.leading_zeros())
                .map(|x| if row >> x & 1 == 1 { '*' } else { '.' });
            self.text.extend(cells.chain(['$']));
        }
        self.text.push('\n');
        self.pictures.insert(rows, self.line_count() + 1);
        self.line_count()
    }
}
