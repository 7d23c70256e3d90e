//! Sizes and rectangles in physical pixels.

use std::fmt;
use std::ops::Range;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Size {
    pub width: u32,
    pub height: u32,
}

impl Size {
    /// The longest side that X11 and most GPUs can draw.
    pub const MAX_SIDE: u32 = 16_384;

    /// A size that can be drawn: each side is at least one pixel.
    pub fn new(width: u32, height: u32) -> Self {
        Self { width: width.clamp(1, Self::MAX_SIDE), height: height.clamp(1, Self::MAX_SIDE) }
    }

    pub fn sides(self) -> [f64; 2] {
        [self.width.into(), self.height.into()]
    }

    /// A whole pixel.
    pub fn middle(self) -> [f64; 2] {
        [(self.width / 2).into(), (self.height / 2).into()]
    }

    pub fn short_side(self) -> u32 {
        self.width.min(self.height)
    }

    pub fn turned(self) -> Self {
        Self { width: self.height, height: self.width }
    }

    pub fn rect(self) -> Rect {
        Rect::new(0, 0, self.width as i32, self.height as i32)
    }

    /// How far ahead to prefetch, in pixels. Between two frames the pixels leave the processor's
    /// caches, and it cannot guess that a rectangle goes on in the next row.
    pub fn prefetch_distance(self) -> usize {
        3 * self.width as usize
    }

    /// Where each row of `rect` lies among pixels of this size. It must be within them.
    #[inline]
    pub fn spans(self, rect: Rect) -> impl Iterator<Item = Range<usize>> {
        let stride = self.width as usize;
        let rows = if rect.is_empty() { 0..0 } else { rect.top as usize..rect.bottom as usize };
        rows.map(move |y| y * stride + rect.left as usize..y * stride + rect.right as usize)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}x{}", self.width, self.height)
    }
}

/// The pixels from `left` and `top` up to, but not including, `right` and `bottom`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rect {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl Rect {
    pub const fn new(left: i32, top: i32, width: i32, height: i32) -> Self {
        Self { left, top, right: left + width, bottom: top + height }
    }

    pub const fn width(self) -> i32 {
        self.right - self.left
    }

    pub const fn height(self) -> i32 {
        self.bottom - self.top
    }

    pub const fn is_empty(self) -> bool {
        self.width() <= 0 || self.height() <= 0
    }

    pub const fn moved(self, dx: i32, dy: i32) -> Self {
        Self::new(self.left + dx, self.top + dy, self.width(), self.height())
    }

    pub const fn grown(self, margin: i32) -> Self {
        let moved = self.moved(-margin, -margin);
        Self { right: self.right + margin, bottom: self.bottom + margin, ..moved }
    }

    /// Its parts of at most this width and height, in reading order.
    pub fn windows(self, [width, height]: [i32; 2]) -> impl Iterator<Item = Self> {
        (self.top..self.bottom).step_by(height as usize).flat_map(move |top| {
            let lefts = (self.left..self.right).step_by(width as usize);
            lefts.map(move |left| Self::new(left, top, width, height).intersection(self))
        })
    }

    /// Visits rectangles that make up all of it that is in none of `holes`.
    pub fn each_part_outside(self, holes: &[Self], visit: &mut impl FnMut(Self)) {
        if self.is_empty() {
            return;
        }
        let Some(index) = holes.iter().position(|hole| !hole.intersection(self).is_empty()) else {
            return visit(self);
        };
        let hole = holes[index].intersection(self);
        let above = Self { bottom: hole.top, ..self };
        let before = Self { left: self.left, right: hole.left, ..hole };
        let after = Self { left: hole.right, right: self.right, ..hole };
        let below = Self { top: hole.bottom, ..self };
        for part in [above, before, after, below] {
            part.each_part_outside(&holes[index + 1..], visit);
        }
    }

    pub const fn area(self) -> u64 {
        if self.is_empty() { 0 } else { self.width() as u64 * self.height() as u64 }
    }

    #[inline]
    pub fn intersection(self, other: Self) -> Self {
        Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        }
    }

    #[inline]
    pub fn union(self, other: Self) -> Self {
        if self.is_empty() || other.is_empty() {
            return if self.is_empty() { other } else { self };
        }
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }
}
