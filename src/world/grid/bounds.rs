//! Rectangles of cells.

use super::Cell;

/// The cells from `left` and `top` up to, but not including, `right` and `bottom`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bounds {
    pub left: i64,
    pub top: i64,
    pub right: i64,
    pub bottom: i64,
}

impl Bounds {
    pub const fn new(corner: Cell, width: i64, height: i64) -> Self {
        Self { left: corner.x, top: corner.y, right: corner.x + width, bottom: corner.y + height }
    }

    /// The smallest rectangle that holds the cells; empty if there are none.
    pub fn around(cells: impl IntoIterator<Item = Cell>) -> Self {
        cells.into_iter().map(|cell| Self::new(cell, 1, 1)).fold(Self::default(), Self::union)
    }

    pub const fn corner(self) -> Cell {
        Cell::new(self.left, self.top)
    }

    pub const fn width(self) -> i64 {
        self.right - self.left
    }

    pub const fn height(self) -> i64 {
        self.bottom - self.top
    }

    /// In cells, along X and Y.
    pub fn middle(self) -> [f64; 2] {
        [(self.left + self.right) as f64 / 2.0, (self.top + self.bottom) as f64 / 2.0]
    }

    pub fn long_side(self) -> i64 {
        self.width().max(self.height())
    }

    pub fn short_side(self) -> i64 {
        self.width().min(self.height())
    }

    pub fn encloses(self, other: Self) -> bool {
        self.union(other) == self
    }

    pub const fn is_empty(self) -> bool {
        self.width() <= 0 || self.height() <= 0
    }

    pub const fn contains(self, cell: Cell) -> bool {
        self.left <= cell.x && cell.x < self.right && self.top <= cell.y && cell.y < self.bottom
    }

    /// Every cell, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (self.top..self.bottom)
            .flat_map(move |y| (self.left..self.right).map(move |x| Cell::new(x, y)))
    }

    pub const fn moved(self, dx: i64, dy: i64) -> Self {
        Self::new(self.corner().moved(dx, dy), self.width(), self.height())
    }

    pub const fn grown(self, margin: i64) -> Self {
        Self::new(
            self.corner().moved(-margin, -margin),
            self.width() + 2 * margin,
            self.height() + 2 * margin,
        )
    }

    pub fn union(self, other: Self) -> Self {
        if self.is_empty() {
            return other;
        }
        if other.is_empty() {
            return self;
        }
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    pub fn intersection(self, other: Self) -> Self {
        Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        }
    }
}
