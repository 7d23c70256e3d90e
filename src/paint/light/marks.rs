//! Which places of a grid need work, with a bit for each.

use crate::paint::Rect;
use crate::world::grid::set_bits;

pub struct Marks {
    /// Row by row. A row ends with a bit that is never set.
    words: Vec<u64>,
    words_a_row: usize,
    is_empty: bool,
}

impl Marks {
    pub fn new(grid: Rect) -> Self {
        let words_a_row = grid.width() as usize / 64 + 1;
        Self { words: vec![0; words_a_row * grid.height() as usize], words_a_row, is_empty: true }
    }

    pub fn is_empty(&self) -> bool {
        self.is_empty
    }

    /// `rect` is within the grid, and not empty.
    #[inline]
    pub fn add(&mut self, rect: Rect) {
        let [first, last] = [rect.left as usize, rect.right as usize - 1];
        for word in first / 64..last / 64 + 1 {
            let from_first = u64::MAX << first.saturating_sub(64 * word);
            let to_last = u64::MAX >> (64 * word + 63).saturating_sub(last);
            for y in rect.top as usize..rect.bottom as usize {
                self.words[y * self.words_a_row + word] |= from_first & to_last;
            }
        }
        self.is_empty = false;
    }

    /// Clears it, and makes `runs` the parts of rows that were marked.
    pub fn take_runs(&mut self, runs: &mut Vec<Rect>) {
        runs.clear();
        for (y, row) in (0..).zip(self.words.chunks_mut(self.words_a_row)) {
            let mut left: Option<i32> = None;
            for (start, word) in (0..).step_by(64).zip(row) {
                let edges = *word ^ (*word << 1 | u64::from(left.is_some()));
                for x in set_bits(edges).map(|bit| start + bit as i32) {
                    match left.take() {
                        Some(left) => runs.push(Rect::new(left, y, x - left, 1)),
                        None => left = Some(x),
                    }
                }
                *word = 0;
            }
        }
        self.is_empty = true;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn runs_join_what_touches_and_go_on_from_word_to_word() {
        let mut marks = Marks::new(Rect::new(0, 0, 192, 3));
        for rect in [Rect::new(3, 0, 61, 2), Rect::new(64, 1, 70, 1), Rect::new(191, 1, 1, 1)] {
            marks.add(rect);
        }
        let mut runs = Vec::new();
        marks.take_runs(&mut runs);
        assert_eq!(
            runs,
            [Rect::new(3, 0, 61, 1), Rect::new(3, 1, 131, 1), Rect::new(191, 1, 1, 1)]
        );
        marks.take_runs(&mut runs);
        assert!(runs.is_empty() && marks.is_empty());
    }
}
