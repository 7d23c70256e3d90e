//! Pixels: rows of `0x00RRGGBB` words, from the top.

use super::{Colour, Rect, Size};

/// Pixels with an owner: a host's picture, or a small one that is copied into a frame.
#[derive(Clone, PartialEq, Eq)]
pub struct Image {
    pub size: Size,
    pub pixels: Vec<u32>,
}

impl Image {
    /// A black one, which takes no memory until it is painted.
    pub fn new(size: Size) -> Self {
        Self { size, pixels: vec![0; size.rect().area() as usize] }
    }

    pub fn frame(&mut self) -> Frame<'_> {
        Frame { size: self.size, pixels: &mut self.pixels }
    }
}

/// Pixels that their owner has lent to be painted.
pub struct Frame<'a> {
    pub size: Size,
    pub pixels: &'a mut [u32],
}

impl Frame<'_> {
    /// The same pixels, lent on for a while.
    pub fn reborrowed(&mut self) -> Frame<'_> {
        Frame { size: self.size, pixels: self.pixels }
    }

    /// The part of row `y` that `rect` spans.
    #[inline]
    pub fn row_mut(&mut self, rect: Rect, y: i32) -> &mut [u32] {
        let start = y as usize * self.size.width as usize;
        &mut self.pixels[start + rect.left as usize..start + rect.right as usize]
    }

    #[inline]
    pub fn fill(&mut self, rect: Rect, colour: Colour) {
        for span in self.size.spans(rect.intersection(self.size.rect())) {
            self.pixels[span].fill(colour.0);
        }
    }

    /// Copies the part within `clip` of an image whose top left goes to `corner`, and returns that
    /// part. `clip` must be within the frame.
    #[inline]
    pub fn paste(&mut self, image: &Image, [left, top]: [i32; 2], clip: Rect) -> Rect {
        let target = image.size.rect().moved(left, top).intersection(clip);
        let source = target.moved(-left, -top);
        for (to, from) in self.size.spans(target).zip(image.size.spans(source)) {
            self.pixels[to].copy_from_slice(&image.pixels[from]);
        }
        target
    }
}
